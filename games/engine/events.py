"""What happened, for logs and for stepping through a game."""

from dataclasses import dataclass
from typing import Literal

from games.engine.contest import Contest, Reaction
from games.engine.game import Game
from games.engine.moves import Move
from games.engine.results import RoundResult, Total
from games.engine.rolling import Roll, Roller
from games.engine.rounds import Round
from games.engine.sides import Sides

EventKind = Literal["auxiliary", "reserve", "roll", "reaction", "move", "round", "game"]


@dataclass(frozen=True, slots=True)
class Event:
    """One public happening, with the table before and after it. It holds no secret choice.

    `seat` is who acted, or for an opening roll who holds the initiative. `next_seat` is who is to
    move after a move, or holds the initiative after a reaction.
    """

    kind: EventKind
    round_index: int
    before: Sides = ()
    after: Sides = ()
    seat: int | None = None
    next_seat: int | None = None
    move: Move | None = None
    reaction: Reaction | None = None
    rolls: tuple[Roll, ...] = ()
    tossed: bool = False
    joined: str = ""  # The Auxiliary or Reserve dice that came in.
    result: RoundResult | None = None
    champions: tuple[int, ...] = ()
    state: Round | None = None  # The round in which a move was chosen.
    totals: tuple[Total, ...] = ()


def reaction_event(
    round_index: int, before: Contest, after: Contest, seat: int, reaction: Reaction, roller: Roller
) -> Event:
    return Event(
        "reaction",
        round_index,
        before.sides,
        after.sides,
        seat,
        after.leader,
        reaction=reaction,
        rolls=tuple(roller.rolls),
    )


def move_event(round_index: int, before: Round, after: Round, move: Move, roller: Roller) -> Event:
    return Event(
        "move",
        round_index,
        before.sides,
        after.sides,
        before.mover,
        None if after.over else after.mover,
        move,
        rolls=tuple(roller.rolls),
        state=before,
    )


def round_events(game: Game, finished: Round) -> list[Event]:
    """The end of the round that `game` has just counted, and of the game if that is over too."""
    index, sides = len(game.results) - 1, finished.sides
    events = [Event("round", index, sides, sides, result=game.results[-1])]
    if game.over:
        totals = game.rules.variant.totals(game.results)
        events.append(Event("game", index, sides, sides, champions=game.champions, totals=totals))
    return events
