import gzip
import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from brawlboard.core import figures
from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.errors import Refused
from brawlboard.management.terminal import drawn
from brawlboard.storage.disk import replacing
from games.bots.registry import BOTS, seat_bots
from games.bots.simulation import Totals, fighter_from, play_games
from games.bots.wargame.simulation import add_wargame_arguments, asks_for_wargame, play_wargames
from games.engine import OPTIONS, VARIANTS
from games.engine.reading import Json
from games.management.arguments import add_list


class Command(BrawlboardCommand):
    help = "Have bots play games between the same fighters, and count the wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", default="duel", choices=[*VARIANTS, "wargame"])
        add_list(parser, "--fighter", "NAME_OR_RECIPE", "Once for each seat.")
        add_list(
            parser, "--player", "BOT", f"Once for each seat, or once for all: {', '.join(BOTS)}."
        )
        add_list(parser, "--option", "KEY", ", ".join(OPTIONS))
        parser.add_argument("--games", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--wins-needed", type=int, default=3)
        parser.add_argument("--record", metavar="FILE", help="Write each game's record here.")
        parser.add_argument("--json", action="store_true")
        add_wargame_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["games"] < 1:
            raise Refused(_("--games must be at least 1, not %(games)d.") % options)
        fighters, records = _games(options)
        if options["record"]:
            records = _written_to(Path(options["record"]), records)

        totals = Totals(wins=[0] * len(fighters))
        progress = Console(stderr=True)
        for record in track(
            records,
            _("Playing"),
            total=options["games"],
            console=progress,
            transient=True,
            disable=not progress.is_terminal,
        ):
            totals.count(record)
        if options["json"]:
            self.print_json(asdict(totals))
        else:
            self._print_table(totals, fighters, options["player"])

    def _print_table(
        self, totals: Totals, fighters: Sequence[tuple[str, str]], players: Sequence[str]
    ) -> None:
        table = Table(_("Seat"), _("Fighter"), _("Player"), _("Wins"), _("Share"))
        for seat, bot in enumerate(seat_bots(players, len(fighters))):
            wins = totals.wins[seat]
            name = Text(fighters[seat][0])
            table.add_row(
                str(seat + 1), name, bot.id, str(wins), figures.percent(wins / totals.games, 1)
            )
        self.stdout.write(drawn(table))
        summary = _(
            "Games: %(games)d (%(shared)d shared, %(cancelled)d cancelled). "
            "Rounds: %(rounds)d. Moves: %(moves)d."
        )
        self.stdout.write(summary % asdict(totals))


def _games(options: Json) -> tuple[list[tuple[str, str]], Iterator[Json]]:
    if asks_for_wargame(options):
        return [(squad, "") for squad in options["fighter"]], play_wargames(options)
    fighters = [fighter_from(text) for text in options["fighter"]]
    records = play_games(
        fighters,
        games=options["games"],
        seed=options["seed"],
        variant=options["variant"],
        wins_needed=options["wins_needed"],
        options=options["option"],
        players=options["player"],
    )
    return fighters, records


def _written_to(path: Path, records: Iterator[Json]) -> Iterator[Json]:
    """A run that is refused part way leaves a file as it was. A pipe or link is written through."""
    is_plain_file = not path.is_symlink() and (path.is_file() or not path.exists())
    opener = gzip.open if path.suffix == ".gz" else open
    with (
        replacing(path) if is_plain_file else nullcontext(path) as draft,
        opener(draft, "wt", encoding="utf-8", newline="\n") as file,
    ):
        for record in records:
            file.write(json.dumps(record, separators=(",", ":")) + "\n")
            yield record
