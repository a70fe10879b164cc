"""The `brawlboard` command, which manage.py also runs."""

import os


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brawlboard.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
