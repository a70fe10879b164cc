"""The `brawlboard` command, which manage.py also runs."""

import os


def main() -> None:
    # Not setdefault: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "brawlboard.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line()
