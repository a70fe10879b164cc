"""The subcommands of `event`. Each module has a `register`, and is listed in commands/event.py."""
