"""The `brawlboard` command, which manage.py also runs."""

import os
import sys

COMMANDS_WITHOUT_PAGES = {
    "backup",
    "event",
    "housekeep",
    "lab",
    "odds",
    "organizer",
    "referee",
    "restore",
    "simulate",
}


def main() -> None:
    is_quick = not COMMANDS_WITHOUT_PAGES.isdisjoint(sys.argv[1:2])
    # Not setdefault: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = (
        "brawlboard.settings_quick" if is_quick else "brawlboard.settings"
    )
    from django.core.management import execute_from_command_line

    execute_from_command_line()
