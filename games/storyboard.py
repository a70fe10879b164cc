"""Lays out one round of a game record as steps, each a picture of the table and a few sentences."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import ngettext
from games.engine import Event, Side, Verdict, describe, replay_game
from games.engine.moves import PICKPOCKET, Move, read_move
from games.engine.reading import Json, as_number, as_object

# A longer round is shown by its two ends, so that no record makes a page too large to open.
MOST_STEPS = 200
_LONGEST_NAME = 80


class SeatView(NamedTuple):
    name: str
    side: Side
    attackers: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()


class Step(NamedTuple):
    lines: list[str]
    seats: list[SeatView]
    event: Event | None = None
    is_fault: bool = False
    scene: Json | None = None  # A wargame's map and scores.


class RoundTab(NamedTuple):
    number: int
    scores: tuple[object, ...]  # Empty for a round that the record does not finish.
    title: str = ""  # For a part of a round.


@dataclass(frozen=True, slots=True)
class Storyboard:
    verdict: Verdict
    summary: str
    rounds: list[RoundTab]
    number: int
    steps: list[Step]
    is_unfinished: bool = False  # Legal as far as it goes, and with no claim to be over.
    # Where a round comes in parts: its steps before these, and all its steps.
    skipped: int = 0
    total: int = 0

    @property
    def step_count(self) -> int:
        return self.total or len(self.steps)


def storyboard(record: object, number: int | None = None, names: Sequence[str] = ()) -> Storyboard:
    """Round `number`, from 1. By default it is the first, or the one that breaks a rule."""
    verdict, events = replay_game(record)
    if not events:
        return Storyboard(verdict, _fault(verdict), [], 0, [])
    assert isinstance(record, dict)  # It has events, so the engine has read its players.
    names = names or record_names(record, "fighter")
    is_unfinished = not verdict.valid and _stops_early(record, verdict, events[-1])
    last = max(events[-1].round_index, verdict.round or 0) + 1
    if number is None or not 1 <= number <= last:
        number = 1 if verdict.valid else last
    scores = {event.round_index: event.result.scores for event in events if event.result}
    steps = _steps([event for event in events if event.round_index == number - 1], names)
    if verdict.valid:
        summary = " ".join(describe(events[-1], names))
    elif is_unfinished:
        summary = _("Every move so far follows the rules.")
    else:
        fault = _fault_step(record, verdict, events[-1], names)
        summary = " ".join(fault.lines)
        if number == last:
            steps.append(fault)
    rounds = [RoundTab(index + 1, scores.get(index, ())) for index in range(last)]
    return Storyboard(verdict, summary, rounds, number, steps, is_unfinished)


def _stops_early(record: Json, verdict: Verdict, last: Event) -> bool:
    if record.get("claim") is not None or last.kind == "game":
        return False
    if verdict.round is None:
        return True
    if verdict.move is None:
        return False
    written = record["rounds"][verdict.round]
    is_last_round = verdict.round == len(record["rounds"]) - 1
    return is_last_round and verdict.move == len(written["moves"]) and not written.get("claim")


def _fault_step(record: Json, verdict: Verdict, last: Event, names: Sequence[str]) -> Step:
    """What the referee refused, on the table as it then stood."""
    lines = [_fault(verdict)]
    if verdict.round is None or verdict.move is None:
        return Step(lines, [], is_fault=True)
    moves = record["rounds"][verdict.round]["moves"]
    seat, move = None, None
    with suppress(Refused, IndexError):  # As much of it as can be read.
        written = as_object(moves[verdict.move], "moves")
        seat = as_number(written.get("player"), "player")
        move = read_move(written)
    if seat is None or not 0 <= seat < len(names):
        return Step(lines, _seats(last.after, names), is_fault=True)
    mover = last.seat if last.kind == "roll" else last.next_seat
    if mover in (seat, None):
        blame = _("The move is %(name)s's.") % {"name": names[seat]}
    else:
        details = {"name": names[seat], "mover": names[mover]}
        blame = _("%(name)s moved, but it was %(mover)s's turn.") % details
    return Step([*lines, blame], _seats(last.after, names, seat, move), is_fault=True)


def _steps(events: list[Event], names: Sequence[str]) -> list[Step]:
    if len(events) <= MOST_STEPS:
        return [_step(event, names) for event in events]
    half = MOST_STEPS // 2
    extra = len(events) - MOST_STEPS
    gap = ngettext("%d step is left out here.", "%d steps are left out here.", extra) % extra
    return [*_steps(events[:half], names), Step([gap], []), *_steps(events[-half:], names)]


def _step(event: Event, names: Sequence[str]) -> Step:
    """A move is pictured as it is declared, so that its dice are still there to be pointed at."""
    table = event.before if event.move else event.after
    return Step(describe(event, names), _seats(table, names, event.seat, event.move), event)


def _seats(
    table: Sequence[Side], names: Sequence[str], mover: int | None = None, move: Move | None = None
) -> list[SeatView]:
    seats = [SeatView(name, side) for name, side in zip(names, table, strict=False)]
    if move and move.attackers and mover is not None:
        seats[mover] = seats[mover]._replace(attackers=move.attackers)
        if move.type != PICKPOCKET and 0 <= move.defender < len(seats):
            seats[move.defender] = seats[move.defender]._replace(targets=move.targets)
    return seats


def _fault(verdict: Verdict) -> str:
    words = {
        "round": (verdict.round or 0) + 1,
        "move": (verdict.move or 0) + 1,
        "reason": encodable(verdict.reason),
    }
    if verdict.move is not None:
        return _("Round %(round)d, move %(move)d: %(reason)s") % words
    if verdict.round is not None:
        return _("Round %(round)d: %(reason)s") % words
    return encodable(verdict.reason)


def record_names(record: Json, key: str) -> list[str]:
    """What each player is called under `key`, with its seat's number if another is called so."""
    given = [player.get(key) if isinstance(player, dict) else "" for player in record["players"]]
    names = [encodable(str(name or _("Player")))[:_LONGEST_NAME] for name in given]
    return [
        name if names.count(name) == 1 else f"{name} {seat}" for seat, name in enumerate(names, 1)
    ]


def encodable(text: str) -> str:
    """JSON can spell half of a character, which no page can carry."""
    return text.encode(errors="replace").decode()
