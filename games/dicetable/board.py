"""The felt and the log, as one screen sees them. Nothing here reads a secret choice."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.dicetable.picks import pick_name
from games.engine import SKILLS, SPECIALS, Die, Event, Lineup, Match, Phase, Side, describe
from games.engine.rulebook import Rule

LOGGED_ROUNDS = 5  # The replay viewer has them all.
LATEST_MOVES = 3


class DieView(NamedTuple):
    die: Die
    pick: str
    just_rolled: bool = False


@dataclass(frozen=True)
class SeatView:
    number: int
    name: str
    lineup: Lineup
    side: Side | None  # None before the first roll.
    dice: list[DieView]
    captured: list[DieView]
    rounds_won: int
    is_awaited: bool
    prey: list[str]  # Empty in a duel, where it goes without saying.
    hunts_everyone: bool
    is_prey: bool  # Of the player who is to move.

    @property
    def unrolled(self) -> str:
        return " ".join(die.printed for die in self.lineup.recipe)


class LoggedRound(NamedTuple):
    number: int
    entries: list[str]


def seat_views(match: Match, names: Sequence[str], nearest: int) -> list[SeatView]:
    """The seats as they sit, from the left of `nearest` round to it, at the foot of the screen."""
    circle = match.round.turn.circle if match.round else tuple(range(len(names)))
    place = circle.index(nearest) + 1
    return [_seat_view(match, names, seat) for seat in circle[place:] + circle[:place]]


def _seat_view(match: Match, names: Sequence[str], seat: int) -> SeatView:
    side = match.sides[seat] if match.sides else None
    prey = () if match.game.rules.variant.head_to_head else match.prey(seat)
    return SeatView(
        number=seat,
        name=names[seat],
        lineup=match.game.lineups[seat],
        side=side,
        dice=[
            DieView(die, pick_name(seat, index), _just_rolled(match, seat, die))
            for index, die in enumerate(side.dice if side else ())
        ],
        captured=[
            DieView(die, pick_name(seat, index, captured=True))
            for index, die in enumerate(side.captured if side else ())
        ],
        rounds_won=match.game.wins[seat],
        is_awaited=seat in match.awaiting and match.phase is not Phase.ROLL,
        prey=[names[other] for other in prey],
        hunts_everyone=len(prey) > 2 and len(prey) == len(names) - 1,
        is_prey=match.phase is Phase.MOVE and seat in match.prey(match.awaiting[0]),
    )


def _just_rolled(match: Match, seat: int, die: Die) -> bool:
    events = match.steps[-1].events
    if not events or not events[0].before:
        return False
    return events[0].kind == "roll" or all(die is not old for old in events[0].before[seat].dice)


def latest_news(match: Match, names: Sequence[str], held: Collection[int]) -> list[str]:
    """What has happened since this screen last moved, oldest first."""
    news: list[str] = []
    for step in reversed(match.steps):
        if not step.events:
            continue
        if news and (step.seat in held and step.phase is not Phase.ROLL):
            break
        news.insert(0, " ".join(_headline(event, names) for event in step.events))
        if len(news) == min(LATEST_MOVES, len(names) - 1) or step.phase is not Phase.MOVE:
            break
    return news


def _headline(event: Event, names: Sequence[str]) -> str:
    """The rolls are left to the log, since the dice show them."""
    if event.kind == "roll":
        sentences = describe(event, names)
        return f"{sentences[0]} {sentences[-1]}"
    return " ".join(describe(event, names))


def logged_rounds(match: Match, names: Sequence[str]) -> list[LoggedRound]:
    """The last few rounds in words, newest first throughout."""
    rounds = groupby(reversed(match.events), key=lambda event: event.round_index)
    return [
        LoggedRound(index + 1, [" ".join(describe(event, names)) for event in events])
        for _count, (index, events) in zip(range(LOGGED_ROUNDS), rounds, strict=False)
    ]


def rules_of(lineups: Sequence[Lineup]) -> list[Rule]:
    """The skills and specials that these fighters bring."""
    codes = {code for lineup in lineups for die in lineup.recipe for code in die.skills.codes}
    return [
        *(skill for skill in SKILLS if skill.code in codes),
        *(special for special in SPECIALS if any(each.special is special for each in lineups)),
    ]
