from argparse import ArgumentParser, Namespace
from typing import Any

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.storage.database import prepare_database
from tournaments.display import commands as display
from tournaments.display import sharing_commands as sharing
from tournaments.events import commands as events
from tournaments.paper import commands as paper
from tournaments.players import commands as players
from tournaments.results import commands as results
from tournaments.rounds import commands as rounds
from tournaments.shared.commands import Reply, Subcommands
from tournaments.shared.consequences import noting
from tournaments.transfer import commands as transfer

GROUPS = [events, players, rounds, results, display, sharing, paper, transfer]


class Command(BrawlboardCommand):
    help = "Create and run an event."
    groups = GROUPS

    def add_arguments(self, parser: ArgumentParser) -> None:
        commands = Subcommands(parser.add_subparsers(metavar="COMMAND", required=True))
        for group in self.groups:
            group.register(commands)

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        with noting() as consequences:
            reply: Reply = options["run"](Namespace(**options))
        if options["json"]:
            self.print_json(
                reply.data | {"consequences": consequences} if consequences else reply.data
            )
            return
        if reply.text:
            self.stdout.write(reply.text)
        if reply.table:
            self.print_table(reply.table)
        for line in consequences:
            self.stdout.write(line)

    def print_table(self, rows: list[dict[str, Any]]) -> None:
        from rich import box  # Slow to import, and scripts ask for JSON.
        from rich.table import Table
        from rich.text import Text

        from brawlboard.management.terminal import drawn

        columns = [key for key in rows[0] if any(row[key] is not None for row in rows)]
        table = Table(*columns, box=box.SIMPLE_HEAD)
        for row in rows:
            table.add_row(*(Text(_as_text(row[key])) for key in columns))  # Text: never markup.
        self.stdout.write(drawn(table, width=None if self.stdout.isatty() else 200))


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(_as_text(item) or "?" for item in value)
    return "" if value is None else str(value)
