"""The `brawlboard` command, which manage.py also runs."""

import atexit
import gc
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
    "salvage",
    "series",
    "simulate",
}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(release())
        return
    is_quick = not COMMANDS_WITHOUT_PAGES.isdisjoint(sys.argv[1:2]) and "publish" not in sys.argv
    if is_quick:
        _spare_the_collector()
    # Not setdefault: the shell may be set up for some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = (
        "brawlboard.settings_quick" if is_quick else "brawlboard.settings"
    )
    from django.core.management import execute_from_command_line

    execute_from_command_line()


def release() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("brawlboard")
    except PackageNotFoundError:
        return "A checkout that is not installed. Its release is in pyproject.toml."


def _spare_the_collector() -> None:
    """Imports leave no garbage, yet a small command spent much of its time looking for some."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python looks through everything again on its way out.
