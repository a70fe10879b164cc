"""What the `odds` and `lab` commands share: options, a progress bar and tables."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.errors import Refused
from brawlboard.management.terminal import drawn
from games.bots.registry import BOTS
from games.engine.reading import Json
from games.lab.runner import MOST_PROCESSES, processes_for, run_study
from games.lab.study import DEFAULT_PLAYER, Study
from games.lab.wording import speed_advice


class StudyCommand(BrawlboardCommand):
    def add_study_arguments(self, parser: ArgumentParser, *, of_matches: bool = True) -> None:
        if of_matches:
            parser.add_argument("--matches", "--games", dest="trials", type=int, metavar="N")
            parser.add_argument("--wins-needed", type=int, default=3, metavar="N")
        else:
            parser.add_argument("--rounds", dest="trials", type=int, metavar="N")
        parser.add_argument("--player", default=DEFAULT_PLAYER, metavar="BOT", help=", ".join(BOTS))
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument(
            "--processes", type=int, metavar="N", help="Default: one for each core, in a long run."
        )
        parser.add_argument("--json", action="store_true")

    def settings_in(self, options: dict[str, Any]) -> dict[str, Any]:
        keys = ("player", "trials", "seed", "wins_needed")
        return {key: options[key] for key in keys if key in options}

    def carry_out(self, study: Study, options: dict[str, Any]) -> Json:
        processes = options["processes"]
        if processes is None:
            processes = processes_for(study)
        elif not 1 <= processes <= MOST_PROCESSES:
            message = _("--processes must be from 1 to %(most)d, not %(processes)d.")
            raise Refused(message % {"most": MOST_PROCESSES, "processes": processes})
        console = Console(stderr=True)
        if console.is_terminal and (advice := speed_advice()):
            console.print(advice)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(_("Playing"), total=1)
            return run_study(
                study,
                processes=0 if processes == 1 else processes,
                progress=lambda done: bar.update(task, completed=done),
            )

    def print_table(self, headings: list[str], rows: list[list[str | Text]]) -> None:
        """Plain cells stay plain: a name is never read as markup."""
        table = Table(*headings, box=None, pad_edge=False, collapse_padding=len(headings) > 8)
        for row in rows:
            table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
        # Too wide is better than cut short, since every column holds figures.
        self.stdout.write(drawn(table, width=10_000))
