"""Arguments that the commands about games share."""

from argparse import ArgumentParser


def add_list(parser: ArgumentParser, flag: str, metavar: str, about: str) -> None:
    """A flag that may be repeated, and may take several values each time."""
    parser.add_argument(flag, action="extend", nargs="+", default=[], metavar=metavar, help=about)
