"""What the subcommands of `event` and `series` share."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.files.reading import Layout, read_rows
from tournaments.files.rows import Row
from tournaments.models import Event, Series
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.series import find_series


class Reply:
    """What a subcommand has to say: `text` or `table` for people, and `data` for --json."""

    def __init__(
        self, text: str = "", data: Any = None, *, table: list[dict[str, Any]] | None = None
    ) -> None:
        self.text = text
        self.data = {"detail": text} if data is None else data
        self.table = table


class Subcommands:
    def __init__(self, parsers: _SubParsersAction) -> None:
        self._parsers = parsers

    def add(self, name: str, run: Callable[[Namespace], Reply], help: str) -> ArgumentParser:
        parser: ArgumentParser = self._parsers.add_parser(name, help=help, description=help)
        parser.add_argument("--json", action="store_true", help="Print JSON alone.")
        parser.set_defaults(run=run)
        return parser

    def add_for_event(
        self, name: str, run: Callable[[Event, Namespace], Reply], help: str
    ) -> ArgumentParser:
        """A subcommand whose first argument is an event that exists."""
        parser = self.add(name, lambda options: run(find_event(options.slug), options), help)
        parser.add_argument("slug", metavar="SLUG")
        return parser

    def add_for_series(
        self, name: str, run: Callable[[Series, Namespace], Reply], help: str
    ) -> ArgumentParser:
        parser = self.add(name, lambda options: run(find_series(options.slug), options), help)
        parser.add_argument("slug", metavar="SLUG")
        return parser


def rows_from(options: Namespace, layout: Layout) -> list[Row]:
    with options.file.open("rb") as file:
        return read_rows(file, layout, encoding=options.encoding)


def add_set_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")


def read_pairs(pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise Refused(_('Write a setting as KEY=VALUE, not "%s".') % pair[:60])
    return {key.strip(): value for key, value in (pair.split("=", 1) for pair in pairs)}
