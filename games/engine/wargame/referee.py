"""Replays a wargame's record, and finds the first thing in it that breaks a rule."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal, Unreadable
from games.engine.limits import MAX_STEPS
from games.engine.lineups import read_sizes
from games.engine.reading import Json, as_list, as_number, as_object, optional
from games.engine.recorded import RecordedDice, check_round_claim, claims_winner
from games.engine.results import RoundResult
from games.engine.rolling import Decks, Roller
from games.engine.verdicts import Verdict
from games.engine.wargame.battle import Battle
from games.engine.wargame.draft import Draft, read_pick
from games.engine.wargame.events import WarEvent
from games.engine.wargame.flow import carry_out, open_battle
from games.engine.wargame.game import Stage, Wargame, WarStep, roll_event, roll_fighter
from games.engine.wargame.muster import Muster
from games.engine.wargame.orders import Place, Truce, read_order
from games.engine.wargame.terms import read_terms


def referee_wargame(record: Json) -> Verdict:
    """Judge a record. Bad input of any kind gives an invalid verdict, never an exception."""
    return _judge(record, _Referee(games=None))


def replay_wargame(record: Json) -> tuple[Verdict, list[Wargame]]:
    """Judge a record, and keep the game as the opening roll and each legal move left it.

    Each holds only the step that led to it. The first has the draft's events too.
    """
    games: list[Wargame] = []
    return _judge(record, _Referee(games)), games


def _judge(record: Json, referee: "_Referee") -> Verdict:
    try:
        battle = referee.replay(record)
    except Refused as refusal:
        return Verdict(False, referee.results, None, referee.round, referee.move, str(refusal))
    return Verdict(True, referee.results, battle.winner)


class _Referee:
    """Walks through one record, keeping its place so that a refusal can be located."""

    def __init__(self, games: list[Wargame] | None) -> None:
        self.games = games
        self.round: int | None = None
        self.move: int | None = None
        self.results: tuple[RoundResult, ...] = ()

    def replay(self, record: Json) -> Battle:
        draft = _draft(record)
        rounds = as_list(record.get("rounds"), "rounds")
        if not rounds:
            raise Illegal(_("The record stops before the battle."))
        self.round = 0
        written = as_object(rounds[0], "rounds")
        moves = as_list(written.get("moves"), "moves", most=MAX_STEPS)
        muster, battle = _opening(draft, written)
        if self.games is not None:
            events = (*_draft_events(draft, muster), roll_event(battle))
            step = WarStep(Stage.ROLL, 0, {"type": "roll"}, (), events)
            self.games.append(Wargame(draft, muster, battle, battle, (step,)))
        battle = self._moves(battle, moves)
        if written.get("claim") is not None:
            check_round_claim(written["claim"], battle.result())
        self.results = (battle.result(),)
        if len(rounds) > 1:
            self.round = 1
            raise Illegal(_("A wargame is a single round."))
        self.round = None
        if not claims_winner(as_object(optional(record, "claim", {}), "claim"), battle.winner):
            raise Illegal(_("The claim does not name the winner of the game."))
        return battle

    def _moves(self, battle: Battle, moves: list[Any]) -> Battle:
        for self.move, written in enumerate(moves):
            battle, step = _move(battle, as_object(written, "moves"))
            if self.games:
                self.games.append(replace(self.games[-1], battle=battle, steps=(step,)))
        if not battle.ending:
            self.move = len(moves)
            raise Illegal(_("The moves stop before the battle is over."))
        self.move = None
        return battle


@contextmanager
def _located(key: str, index: int) -> Iterator[None]:
    """Name the entry at fault, where a verdict's round and move cannot."""
    try:
        yield
    except Refused as refusal:
        message = _("Entry %(index)d of “%(key)s”: %(cause)s")
        raise Illegal(message % {"index": index, "key": key, "cause": refusal}) from None


def _draft(record: Json) -> Draft:
    draft = Draft(read_terms(record))
    for index, entry in enumerate(as_list(record.get("draft"), "draft")):
        with _located("draft", index):
            written = as_object(entry, "draft")
            draft = draft.picking(read_pick(as_number(written.get("player"), "player"), written))
            if written.get("vetoed_by") is not None:
                draft = draft.vetoing(as_number(written["vetoed_by"], "vetoed_by"))
            for seat in draft.may_veto:
                draft = draft.allowing(seat)
    if not draft.complete:
        raise Illegal(_("The draft stops before every squad is full."))
    return draft


def _draft_events(draft: Draft, muster: Muster) -> Iterator[WarEvent]:
    for pick in draft.picks:
        yield WarEvent("pick", pick.seat, name=pick.name)
        if pick.vetoed_by is not None:
            yield WarEvent("veto", pick.vetoed_by, name=pick.name)
    for fighter, recruit in enumerate(muster.recruits):
        if recruit.copies is not None:
            yield WarEvent("copy", recruit.seat, fighter, recruit.copies)


def _opening(draft: Draft, written: Json) -> tuple[Muster, Battle]:
    muster = Muster.of(draft.fighters)
    count = len(muster.recruits)
    for fighter, setup in _per_fighter(optional(written, "setup", [{}] * count), "setup", count):
        with _located("setup", fighter):
            muster = _set_up(muster, fighter, as_object(setup, "setup"))
    decks: Decks = {}
    fighters = []
    for fighter, faces in _per_fighter(written.get("roll"), "roll", count):
        with _located("roll", fighter):
            dice = RecordedDice(faces, "roll")
            roller = Roller(dice, decks)
            fighters.append(roll_fighter(muster.recruits[fighter], roller))
            dice.check_all_used()
            decks = roller.decks
    return muster, open_battle(draft.terms, fighters, decks)


def _per_fighter(value: object, key: str, count: int) -> Iterator[tuple[int, Any]]:
    entries = as_list(value, key)
    if len(entries) != count:
        raise Unreadable(_("“%(key)s” must have one entry for each fighter.") % {"key": key})
    return enumerate(entries)


def _set_up(muster: Muster, fighter: int, setup: Json) -> Muster:
    if setup.get("reserve") is not None:
        raise Illegal(_("Reserve dice stay out of a wargame."))
    if setup.get("copies") is not None or fighter in muster.copiers:
        muster = muster.copying(fighter, as_number(setup.get("copies"), "copies"))
    sizes = read_sizes(setup)
    if sizes.as_json() or fighter in muster.unsized:
        muster = muster.sizing(fighter, sizes)
    return muster


def _move(battle: Battle, written: Json) -> tuple[Battle, WarStep]:
    order, dice = read_order(written), RecordedDice(written.get("rolls"))
    if not (battle.ending or isinstance(order, Truce)) and (
        as_number(written.get("fighter"), "fighter") != battle.duty.fighter
    ):
        message = _("This move belongs to %(name)s, the fighter with index %(index)d.")
        raise Illegal(message % {"name": battle.actor.name, "index": battle.duty.fighter})
    seat = as_number(written.get("player"), "player")
    roller = Roller(dice, battle.decks)
    after, events = carry_out(battle, seat, order, roller)
    dice.check_all_used()
    stage = Stage.PLACE if isinstance(order, Place) else Stage.BATTLE
    return after, WarStep(stage, seat, written, tuple(roller.rolls), tuple(events))
