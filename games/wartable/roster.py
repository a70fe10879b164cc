"""The squads, as every screen may see them. Nothing here reads a secret size."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import NamedTuple

from games.engine import Side
from games.engine.wargame import Point, Wargame, fighter_mark


class FighterView(NamedTuple):
    number: int
    seat: int
    mark: str
    name: str
    owner: str
    recipe: str
    side: Side | None = None  # None before the roll.
    at: Point | None = None
    is_acting: bool = False
    leads: tuple[str, ...] = ()  # The marks of those engaged with it, by who has the initiative.
    trails: tuple[str, ...] = ()


class SquadView(NamedTuple):
    seat: int
    letter: str
    name: str
    fighters: list[FighterView]
    vetoed: list[str]
    vetoes_left: int
    score: Fraction | None
    is_awaited: bool


def fighter_views(game: Wargame, names: Sequence[str]) -> list[FighterView]:
    views = []
    for number, pick in enumerate(game.draft.fighters):
        lineup = game.muster.recruits[number].lineup if game.muster else None
        recipe = " ".join(die.printed for die in lineup.in_play) if lineup else pick.recipe
        mark = fighter_mark(game, number)
        view = FighterView(number, pick.seat, mark, pick.name, names[pick.seat], recipe)
        views.append(_in_battle(view, game))
    return views


def _in_battle(view: FighterView, game: Wargame) -> FighterView:
    battle = game.battle
    if battle is None:
        return view
    own, engaged = battle.field.fighters[view.number], battle.field.engagements_of(view.number)
    marks = [(fighter_mark(game, other), each.leader == other) for other, each in engaged.items()]
    return view._replace(
        side=own.side,
        at=own.at,
        is_acting=battle.duty.fighter == view.number and not battle.ending,
        leads=tuple(mark for mark, is_leader in marks if not is_leader),
        trails=tuple(mark for mark, is_leader in marks if is_leader),
    )


def squad_views(
    game: Wargame, names: Sequence[str], fighters: Sequence[FighterView]
) -> list[SquadView]:
    scores = game.battle.result().scores if game.battle else None
    vetoed = [pick for pick in game.draft.picks if pick.vetoed_by is not None]
    return [
        SquadView(
            seat=seat,
            letter=ascii_uppercase[seat],
            name=name,
            fighters=[fighter for fighter in fighters if fighter.seat == seat],
            vetoed=[pick.name for pick in vetoed if pick.seat == seat],
            vetoes_left=game.draft.vetoes_left(seat),
            score=scores[seat] if scores else None,
            is_awaited=seat in game.awaiting,
        )
        for seat, name in enumerate(names)
    ]


def standings(squads: Sequence[SquadView]) -> list[tuple[int, SquadView]]:
    """Best first, each with its place. Level players share one."""
    scores = sorted((squad.score or 0 for squad in squads), reverse=True)
    placed = [(scores.index(squad.score or 0) + 1, squad) for squad in squads]
    return sorted(placed, key=lambda each: each[0])
