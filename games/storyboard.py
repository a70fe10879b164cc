"""Lays out one round of a game record as steps, each a picture of the table and a few sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine import Event, Side, Verdict, describe, replay_game
from games.engine.moves import PICKPOCKET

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


class RoundTab(NamedTuple):
    number: int
    scores: tuple[object, ...]  # Empty for a round that the record does not finish.


@dataclass(frozen=True, slots=True)
class Storyboard:
    verdict: Verdict
    summary: str
    rounds: list[RoundTab]
    number: int
    steps: list[Step]


def storyboard(record: object, number: int | None = None, names: Sequence[str] = ()) -> Storyboard:
    """Round `number`, from 1. By default it is the first, or the one that breaks a rule."""
    verdict, events = replay_game(record)
    if not events:
        return Storyboard(verdict, _fault(verdict), [], 0, [])
    names = names or _fighter_names(record)
    last = events[-1].round_index + 1
    if number is None or not 1 <= number <= last:
        number = 1 if verdict.valid else last
    scores = {event.round_index: event.result.scores for event in events if event.result}
    return Storyboard(
        verdict,
        " ".join(describe(events[-1], names)) if verdict.valid else _fault(verdict),
        [RoundTab(index + 1, scores.get(index, ())) for index in range(last)],
        number,
        _steps([event for event in events if event.round_index == number - 1], names),
    )


def _steps(events: list[Event], names: Sequence[str]) -> list[Step]:
    if len(events) <= MOST_STEPS:
        return [_step(event, names) for event in events]
    half = MOST_STEPS // 2
    gap = _("%(count)d steps are left out here.") % {"count": len(events) - MOST_STEPS}
    return [*_steps(events[:half], names), Step([gap], []), *_steps(events[-half:], names)]


def _step(event: Event, names: Sequence[str]) -> Step:
    """A move is pictured as it is declared, so that its dice are still there to be pointed at."""
    move = event.move
    table = event.before if move else event.after
    seats = [SeatView(name, side) for name, side in zip(names, table, strict=False)]
    if move and move.attackers and event.seat is not None:
        seats[event.seat] = seats[event.seat]._replace(attackers=move.attackers)
        if move.type != PICKPOCKET:
            seats[move.defender] = seats[move.defender]._replace(targets=move.targets)
    return Step(describe(event, names), seats, event)


def _fault(verdict: Verdict) -> str:
    words = {
        "round": (verdict.round or 0) + 1,
        "move": (verdict.move or 0) + 1,
        "reason": _encodable(verdict.reason),
    }
    if verdict.move is not None:
        return _("Round %(round)d, move %(move)d: %(reason)s") % words
    if verdict.round is not None:
        return _("Round %(round)d: %(reason)s") % words
    return _encodable(verdict.reason)


def _fighter_names(record: object) -> list[str]:
    assert isinstance(record, dict)  # It has events, so the engine has read its players.
    names = [
        _encodable(str(player.get("fighter") or _("Player")))[:_LONGEST_NAME]
        for player in record["players"]
    ]
    return [
        name if names.count(name) == 1 else f"{name} {seat}" for seat, name in enumerate(names, 1)
    ]


def _encodable(text: str) -> str:
    """JSON can spell half of a character, which no page can carry."""
    return text.encode(errors="replace").decode()
