import json
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.commands import BrawlboardCommand
from games.engine import PositionReport, Unreadable, Verdict, referee_game, referee_position
from games.engine.jsonlines import parse_line, read_lines
from games.engine.reading import Json


class Command(BrawlboardCommand):
    help = "Referee a JSON Lines file of positions or game records, printing one line for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["positions", "games"])
        parser.add_argument("file", help="Plain or gzipped, or - for standard input.")

    def handle(self, *args: Any, kind: str, file: str, **options: Any) -> None:
        source: Any = nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb")  # noqa: SIM115
        with source as stream:
            for number, line in read_lines(stream):
                self.stdout.write(json.dumps(_answer(kind, number, line)))
                if file == "-":
                    self.stdout.flush()  # The other end of a pipe may wait for each answer.


def _answer(kind: str, number: int, line: str) -> Json:
    identity = None
    answer: Verdict | PositionReport
    try:
        written = parse_line(line)
    except Unreadable as refusal:
        reason = _("Line %(number)d: %(cause)s") % {"number": number, "cause": refusal}
        answer = (Verdict if kind == "games" else PositionReport)(valid=False, reason=reason)
    else:
        identity = written.get("id") if isinstance(written, dict) else None
        answer = referee_game(written) if kind == "games" else referee_position(written)
    return {"id": identity, **answer.as_json(), **({} if answer.valid else {"line": number})}
