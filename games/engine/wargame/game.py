"""A wargame played one decision at a time, by people or bots."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from brawlboard.core.errors import Conflict, NotAllowed
from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.limits import MAX_STEPS
from games.engine.lineups import read_sizes
from games.engine.match import expect_type
from games.engine.reading import Json, as_list, as_number, as_object
from games.engine.rolling import Roll, Roller
from games.engine.sides import Side
from games.engine.sources import DiceSource, ScriptedDice
from games.engine.wargame.battle import Battle, Task
from games.engine.wargame.draft import Draft, read_pick
from games.engine.wargame.events import WarEvent
from games.engine.wargame.field import Fighter
from games.engine.wargame.flow import carry_out, open_battle
from games.engine.wargame.muster import Muster, Recruit
from games.engine.wargame.orders import Truce, read_order
from games.engine.wargame.terms import Terms


class Stage(StrEnum):
    PICK = "pick"
    VETO = "veto"
    COPY = "copy"
    SIZES = "sizes"
    ROLL = "roll"
    PLACE = "place"
    BATTLE = "battle"
    OVER = "over"


class WarStep(NamedTuple):
    """A decision as it was applied. `decision` may be secret, but `events` never are."""

    stage: Stage
    seat: int
    decision: Json
    rolls: tuple[Roll, ...]
    events: tuple[WarEvent, ...]

    @property
    def numbers(self) -> list[int]:
        """What ScriptedDice needs in order to repeat the step."""
        return [number for ask, number in self.rolls if len(ask.choices) > 1]


@dataclass(frozen=True, slots=True)
class Wargame:
    """Immutable: `apply` gives a new game. Until the opening roll, `muster` holds secret sizes."""

    draft: Draft
    muster: Muster | None = None
    opening: Battle | None = None  # As the opening roll left it.
    battle: Battle | None = None
    steps: tuple[WarStep, ...] = ()

    @staticmethod
    def start(terms: Terms) -> "Wargame":
        return Wargame(Draft(terms))

    @property
    def terms(self) -> Terms:
        return self.draft.terms

    @property
    def phase(self) -> Stage:
        if self.battle:
            placing = self.battle.duty.task is Task.PLACE
            return Stage.OVER if self.battle.ending else Stage.PLACE if placing else Stage.BATTLE
        if self.muster is None:
            return Stage.VETO if self.draft.may_veto else Stage.PICK
        if self.muster.copiers:
            return Stage.COPY
        return Stage.SIZES if self.muster.unsized else Stage.ROLL

    @property
    def over(self) -> bool:
        return self.phase is Stage.OVER

    @property
    def awaiting(self) -> tuple[int, ...]:
        """The seats with something to decide. Any one seat may make the opening roll."""
        if self.battle:
            return self.battle.awaiting
        if self.muster is None:
            return self.draft.may_veto or (self.draft.picker,)
        undecided = self.muster.copiers or self.muster.unsized
        seats = {self.muster.recruits[fighter].seat for fighter in undecided}
        return tuple(sorted(seats or range(self.terms.players)))

    @property
    def events(self) -> tuple[WarEvent, ...]:
        return tuple(event for step in self.steps for event in step.events)

    def apply(self, seat: int, decision: object, dice: DiceSource | None = None) -> "Wargame":
        """The game after one seat's decision. Raises Refused, and then nothing has changed."""
        if len(self.steps) >= MAX_STEPS:
            raise Illegal(_("A game may have at most %(most)d moves.") % {"most": MAX_STEPS})
        if self.battle is None and seat not in self.awaiting:
            raise Conflict(_("It is not this player's turn to decide anything."))
        stage = self.phase
        roller = Roller(dice or ScriptedDice(), self.battle.decks if self.battle else None)
        decide = _DECIDERS.get(stage, _give_order)
        game, understood, events = decide(self, seat, as_object(decision, "decision"), roller)
        step = WarStep(stage, seat, understood, tuple(roller.rolls), tuple(events))
        return replace(game, steps=(*self.steps, step))


_Decided = tuple[Wargame, Json, list[WarEvent]]  # With the decision as it was understood.


def _drafted(draft: Draft) -> Wargame:
    return Wargame(draft, Muster.of(draft.fighters) if draft.complete else None)


def _pick(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "pick")
    pick = read_pick(seat, decision)
    understood = {"type": "pick", "fighter": pick.name, "recipe": pick.recipe}
    return _drafted(game.draft.picking(pick)), understood, [WarEvent("pick", seat, name=pick.name)]


def _answer_pick(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "veto", "allow")
    if decision["type"] == "allow":
        return _drafted(game.draft.allowing(seat)), {"type": "allow"}, []
    event = WarEvent("veto", seat, name=game.draft.picks[-1].name)
    return _drafted(game.draft.vetoing(seat)), {"type": "veto"}, [event]


def _own_fighter(muster: Muster, seat: int, written: Json) -> int:
    fighter = as_number(written.get("fighter"), "fighter")
    if fighter >= len(muster.recruits) or muster.recruits[fighter].seat != seat:
        raise NotAllowed(_("That fighter is not in this player's squad."))
    return fighter


def _copy(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "copy")
    assert game.muster is not None
    fighter = _own_fighter(game.muster, seat, decision)
    model = as_number(decision.get("copies"), "copies")
    game = replace(game, muster=game.muster.copying(fighter, model))
    understood = {"type": "copy", "fighter": fighter, "copies": model}
    return game, understood, [WarEvent("copy", seat, fighter, model)]


def _set_sizes(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "sizes")
    muster, squad = game.muster, []
    assert muster is not None
    for entry in as_list(decision.get("squad"), "squad"):
        fighter, sizes = _own_fighter(muster, seat, as_object(entry, "squad")), read_sizes(entry)
        muster = muster.sizing(fighter, sizes)
        squad.append({"fighter": fighter, **sizes.as_json()})
    for fighter, lineup in muster.unsized.items():
        if muster.recruits[fighter].seat == seat:
            raise Illegal(_("%(name)s needs sizes too.") % {"name": lineup.name})
    understood = {"type": "sizes", "squad": squad}
    return replace(game, muster=muster), understood, [WarEvent("sizes", seat)]


def roll_fighter(recruit: Recruit, roller: Roller) -> Fighter:
    seat, printed, lineup, _copies = recruit
    assert lineup is not None
    return Fighter(seat, printed.name, Side(roller.row(lineup.dice, seat), (), printed.special))


def roll_event(opening: Battle) -> WarEvent:
    return WarEvent("roll", fighter=opening.order[0], other=opening.order[-1])


def _roll(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "roll")
    assert game.muster is not None
    fighters = [roll_fighter(recruit, roller) for recruit in game.muster.recruits]
    battle = open_battle(game.terms, fighters, roller.decks)
    return replace(game, opening=battle, battle=battle), {"type": "roll"}, [roll_event(battle)]


def _give_order(game: Wargame, seat: int, decision: Json, roller: Roller) -> _Decided:
    assert game.battle is not None
    order = read_order(decision)
    battle, events = carry_out(game.battle, seat, order, roller)
    actor = {} if isinstance(order, Truce) else {"fighter": game.battle.duty.fighter}
    if actor and decision.get("fighter") not in (None, actor["fighter"]):
        raise Conflict(_("It is for %(name)s to act.") % {"name": game.battle.actor.name})
    return replace(game, battle=battle), actor | order.as_json(), events


_DECIDERS = {
    Stage.PICK: _pick,
    Stage.VETO: _answer_pick,
    Stage.COPY: _copy,
    Stage.SIZES: _set_sizes,
    Stage.ROLL: _roll,
}
