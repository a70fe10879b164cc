"""A match played one decision at a time, by people or bots."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from games.engine.contest import Contest, leader_without_toss, open_contest, read_reaction
from games.engine.errors import Illegal
from games.engine.events import Event, move_event, reaction_event, round_events
from games.engine.game import Game, new_game
from games.engine.limits import MAX_STEPS
from games.engine.lineups import RESERVE, Sizes, read_sizes
from games.engine.moves import read_move
from games.engine.reading import Json, as_number, as_object, as_switch
from games.engine.rolling import Roller
from games.engine.rounds import Round
from games.engine.sides import Side, Sides
from games.engine.sources import Ask, DiceSource, ScriptedDice


class Phase(StrEnum):
    AUXILIARY = "auxiliary"
    RESERVE = "reserve"
    SIZES = "sizes"
    ROLL = "roll"
    REACTION = "reaction"
    MOVE = "move"
    OVER = "over"


class Step(NamedTuple):
    """A decision as it was applied. `decision` may be secret, but `events` never are."""

    phase: Phase
    seat: int
    decision: Json
    numbers: tuple[int, ...]  # What ScriptedDice needs in order to repeat the step.
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """Immutable: `apply` gives a new match. Choices made in secret wait in `sealed`."""

    fighters: tuple[tuple[str, str], ...]
    game: Game
    phase: Phase
    awaiting: tuple[int, ...]  # Any one of these may roll. In other phases each must decide.
    contest: Contest | None = None
    round: Round | None = None  # The round in play, or between rounds the one just finished.
    sealed: tuple[tuple[int, Json], ...] = ()
    steps: tuple[Step, ...] = ()

    @staticmethod
    def start(
        fighters: Sequence[tuple[str, str]],
        *,
        variant: str = "duel",
        wins_needed: int = 3,
        options: Iterable[str] = (),
    ) -> "Match":
        """A new match between fighters given by name and printed recipe, in seat order."""
        game = new_game(fighters, variant=variant, wins_needed=wins_needed, options=options)
        seated = tuple((name, recipe) for name, recipe in fighters)
        match = Match(seated, game, Phase.AUXILIARY, tuple(range(len(seated))))
        return match if game.auxiliary_offer(0) else _offer_sizes(match)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def sides(self) -> Sides:
        """The dice on the table. Empty before the first opening roll."""
        table = self.contest or self.round
        return table.sides if table else ()

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for step in self.steps for event in step.events)

    def prey(self, seat: int) -> Sequence[int]:
        """Whom `seat` may attack, or during the contest for the initiative, as it now stands."""
        state = self.contest.begin(len(self.game.results)) if self.contest else self.round
        return state.prey(seat) if state else ()

    def apply(self, seat: int, decision: object, dice: DiceSource | None = None) -> "Match":
        """The match after one seat's decision. Raises Refused, and then nothing has changed."""
        if self.over:
            raise Conflict(_("The match is over."))
        if seat not in self.awaiting:
            raise Conflict(_("It is not this player's turn to decide anything."))
        if len(self.steps) >= MAX_STEPS:
            raise Illegal(_("A game may have at most %(most)d moves.") % {"most": MAX_STEPS})
        table = self.contest or self.round or self.game
        roller = Roller(dice or ScriptedDice(), table.decks)
        decide = _DECIDERS[self.phase]
        match, understood, events = decide(self, seat, as_object(decision, "decision"), roller)
        numbers = tuple([number for ask, number in roller.rolls if len(ask.choices) > 1])
        step = Step(self.phase, seat, understood, numbers, tuple(events))
        return replace(match, steps=(*self.steps, step))


_Decided = tuple[Match, Json, list[Event]]  # With the decision as it was understood.


def expect_type(decision: Json, *types: str) -> None:
    if decision.get("type") not in types:
        message = _("The decision awaited now is of type: %(types)s.")
        raise Conflict(message % {"types": ", ".join(types)})


def _seal(match: Match, seat: int, decision: Json) -> Match:
    awaiting = tuple(other for other in match.awaiting if other != seat)
    return replace(match, awaiting=awaiting, sealed=(*match.sealed, (seat, decision)))


def _decide_auxiliary(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "auxiliary")
    game, accept = match.game, as_switch(decision.get("accept"), "accept")
    if accept and not game.may_accept_auxiliary(seat):
        raise Illegal(game.lineups[seat].special.text)
    understood = {"type": "auxiliary", "accept": accept}
    match = _seal(match, seat, understood)
    if match.awaiting:
        return match, understood, []
    joined = ""
    if all(answer["accept"] for _seat, answer in match.sealed):
        offers = (die.printed for each in (0, 1) for die in game.auxiliary_offer(each))
        joined, game = " ".join(offers), game.with_auxiliary()
    event = Event("auxiliary", 0, joined=joined)
    return _offer_sizes(replace(match, game=game)), understood, [event]


def _offer_reserves(match: Match) -> Match:
    game = match.game
    if game.over:
        return replace(match, phase=Phase.OVER, awaiting=())
    awaiting = tuple(
        seat
        for seat, lineup in enumerate(game.lineups)
        if game.lost_last_round(seat) and lineup.waiting(RESERVE)
    )
    if not awaiting:
        return _offer_sizes(match)
    return replace(match, phase=Phase.RESERVE, awaiting=awaiting)


def _decide_reserve(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "reserve")
    game, index, events = match.game, decision.get("die"), []
    if index is not None:
        index = as_number(index, "die")
        game = game.with_reserve(seat, index)
        joined = game.lineups[seat].recipe[index].printed
        events.append(Event("reserve", len(game.results), seat=seat, joined=joined))
    awaiting = tuple(other for other in match.awaiting if other != seat)
    match = replace(match, game=game, awaiting=awaiting)
    return match if awaiting else _offer_sizes(match), {"type": "reserve", "die": index}, events


def _offer_sizes(match: Match) -> Match:
    game, awaiting = match.game, []
    for seat, lineup in enumerate(game.lineups):
        if game.results and not game.lost_last_round(seat):
            continue
        if lineup.swing_choices or lineup.option_choices:
            awaiting.append(seat)
        else:
            game = game.with_sizes(seat, Sizes({}))
    match = replace(match, game=game, phase=Phase.SIZES, awaiting=tuple(awaiting), sealed=())
    return match if awaiting else _offer_roll(match)


def _decide_sizes(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "sizes")
    sizes = read_sizes(decision)
    match.game.with_sizes(seat, sizes)  # Checked now, but kept out of `game` until the roll.
    understood = {"type": "sizes", **sizes.as_json()}
    match = _seal(match, seat, understood)
    return match if match.awaiting else _offer_roll(match), understood, []


def _offer_roll(match: Match) -> Match:
    return replace(match, phase=Phase.ROLL, awaiting=tuple(range(len(match.fighters))))


def _decide_roll(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "roll")
    game = match.game
    for picker, picks in match.sealed:
        game = game.with_sizes(picker, read_sizes(picks))
    sides = tuple(
        Side(roller.row(lineup.dice, owner), (), lineup.special)
        for owner, lineup in enumerate(game.lineups)
    )
    leader = leader_without_toss(game.rules, sides)
    tossed = leader is None
    if leader is None:
        leader = roller.ask(Ask("toss", (0, 1)))
    contest = open_contest(game.rules, sides, roller.decks, leader)
    event = Event("roll", len(game.results), sides, sides, leader, tossed=tossed)
    match = replace(match, game=game, sealed=())
    return _offer_reaction(match, contest), {"type": "roll"}, [event]


def _offer_reaction(match: Match, contest: Contest) -> Match:
    seat = contest.reactor
    if seat is not None:
        return replace(match, phase=Phase.REACTION, awaiting=(seat,), contest=contest, round=None)
    state = contest.begin(len(match.game.results))
    return replace(match, phase=Phase.MOVE, awaiting=(state.mover,), contest=None, round=state)


def _decide_reaction(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    expect_type(decision, "focus", "chance", "decline")
    contest, kind = match.contest, decision["type"]
    assert contest is not None
    if kind == "decline":
        return _offer_reaction(match, contest.decline(seat)), {"type": kind}, []
    reaction = read_reaction({kind: decision.get(kind)})
    after = contest.react(seat, reaction, roller)
    event = reaction_event(len(match.game.results), contest, after, seat, reaction, roller)
    return _offer_reaction(match, after), {"type": kind, **reaction.as_json()}, [event]


def _decide_move(match: Match, seat: int, decision: Json, roller: Roller) -> _Decided:
    before, move = match.round, read_move(decision)
    assert before is not None
    state = before.play_with(move, roller)
    events = [move_event(len(match.game.results), before, state, move, roller)]
    if not state.over:
        return replace(match, round=state, awaiting=(state.mover,)), move.as_json(), events
    game = match.game.after(state)
    events += round_events(game, state)
    return _offer_reserves(replace(match, game=game, round=state)), move.as_json(), events


_DECIDERS = {
    Phase.AUXILIARY: _decide_auxiliary,
    Phase.RESERVE: _decide_reserve,
    Phase.SIZES: _decide_sizes,
    Phase.ROLL: _decide_roll,
    Phase.REACTION: _decide_reaction,
    Phase.MOVE: _decide_move,
}
