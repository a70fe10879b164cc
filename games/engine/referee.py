"""Replays a game record, and finds the first thing in it that breaks a rule."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.contest import Contest, leader_without_toss, open_contest, read_reaction
from games.engine.errors import Illegal, Unreadable
from games.engine.events import Event, move_event, reaction_event, round_events
from games.engine.game import Game
from games.engine.limits import MAX_STEPS
from games.engine.lineups import read_sizes
from games.engine.moves import read_move
from games.engine.reading import (
    Json,
    as_list,
    as_number,
    as_object,
    as_switch,
    optional,
    without_point,
)
from games.engine.recorded import RecordedDice, check_round_claim, claims_winner, read_heading
from games.engine.results import RoundResult
from games.engine.rolling import Roller
from games.engine.rounds import Round
from games.engine.sides import Side, Sides
from games.engine.verdicts import Verdict
from games.engine.wargame import WARGAME, referee_wargame


class Replay(NamedTuple):
    verdict: Verdict
    events: tuple[Event, ...]  # Up to the first violation, if there is one.


def referee_game(record: object) -> Verdict:
    """Judge a record. Bad input of any kind gives an invalid verdict, never an exception."""
    return _Referee(events=None).judge(record)


def replay_game(record: object) -> Replay:
    """Judge a record, and keep the table as it stood before and after each step."""
    events: list[Event] = []
    return Replay(_Referee(events).judge(record), tuple(events))


class _Referee:
    """Walks through one record, keeping its place so that a refusal can be located."""

    def __init__(self, events: list[Event] | None) -> None:
        self.events = events
        self.round: int | None = None
        self.move: int | None = None
        self.results: tuple[RoundResult, ...] = ()

    def judge(self, record: object) -> Verdict:
        if isinstance(record, dict) and record.get("variant") == WARGAME.id:
            return referee_wargame(record)
        try:
            game = self._game(as_object(record, "record"))
        except Refused as refusal:
            return Verdict(False, self.results, None, self.round, self.move, str(refusal))
        return Verdict(True, game.results, game.winner)

    def _game(self, record: Json) -> Game:
        game = read_heading(record)
        rounds = as_list(record.get("rounds"), "rounds")
        _check_length(rounds)
        if as_switch(optional(record, "auxiliary", False), "auxiliary"):
            game = game.with_auxiliary()
        for self.round, written in enumerate(rounds):
            if game.over:
                raise Illegal(_("The game was already over before this round."))
            game = self._round(game, as_object(written, "rounds"))
        self.round = None
        if not game.over:
            raise Illegal(_("The record stops before anybody has won the game."))
        if not claims_winner(as_object(optional(record, "claim", {}), "claim"), game.winner):
            raise Illegal(_("The claim does not name the winner of the game."))
        return game

    def _round(self, game: Game, written: Json) -> Game:
        game = _set_up(game, written)
        contest = self._opening(game, written)
        for reaction in as_list(optional(written, "reactions", []), "reactions"):
            contest = self._reaction(contest, as_object(reaction, "reactions"))
        moves = as_list(written.get("moves"), "moves")
        state = self._moves(contest.begin(len(game.results)), moves)
        game = game.after(state)
        if self.events is not None:
            self.events += round_events(game, state)
        if written.get("claim") is not None:
            check_round_claim(written["claim"], game.results[-1])
        self.results = game.results
        return game

    def _opening(self, game: Game, written: Json) -> Contest:
        decks, seated = game.decks, []
        for seat, faces in enumerate(_per_seat(written.get("roll"), "roll", game)):
            lineup, dice = game.lineups[seat], RecordedDice(faces, "roll")
            roller = Roller(dice, decks)
            seated.append(Side(roller.row(lineup.dice, seat), (), lineup.special))
            dice.check_all_used()
            decks = roller.decks
        sides, toss = tuple(seated), without_point(written.get("tiebreak"))
        leader = _leader(game, sides, toss)
        if self.events is not None:
            index = len(game.results)
            self.events.append(Event("roll", index, sides, sides, leader, tossed=toss is not None))
        return open_contest(game.rules, sides, decks, leader)

    def _reaction(self, contest: Contest, written: Json) -> Contest:
        seat, reaction = as_number(written.get("player"), "player"), read_reaction(written)
        dice = RecordedDice(written.get("rolls"))
        roller = Roller(dice, contest.decks)
        after = contest.react(seat, reaction, roller)
        dice.check_all_used()
        if self.events is not None:
            index = len(self.results)
            self.events.append(reaction_event(index, contest, after, seat, reaction, roller))
        return after

    def _moves(self, state: Round, moves: list[Any]) -> Round:
        for self.move, written in enumerate(moves):
            if state.over:
                raise Illegal(_("The round was already over before this move."))
            if as_number(as_object(written, "moves").get("player"), "player") != state.turn.mover:
                message = _("This move belongs to player %(number)d, counting from 0.")
                raise Illegal(message % {"number": state.mover})
            move, dice = read_move(written), RecordedDice(written.get("rolls"))
            roller = Roller(dice, state.decks)
            before, state = state, state.play_with(move, roller)
            dice.check_all_used()
            if self.events is not None:
                self.events.append(move_event(len(self.results), before, state, move, roller))
        if not state.over:
            self.move = len(moves)
            raise Illegal(_("The moves stop before the round is over."))
        self.move = None
        return state


def _check_length(rounds: list[Any]) -> None:
    steps = 0
    for written in rounds:
        for key in ("moves", "reactions"):
            if isinstance(written, dict) and isinstance(written.get(key), list):
                steps += len(written[key])
    if steps > MAX_STEPS:
        raise Unreadable(_("A record may have at most %(most)d moves.") % {"most": MAX_STEPS})


def _per_seat(value: object, key: str, game: Game) -> Sequence[Any]:
    entries = as_list(value, key)
    if len(entries) != len(game.lineups):
        raise Unreadable(_("“%(key)s” must have one entry for each player.") % {"key": key})
    return entries


def _set_up(game: Game, written: Json) -> Game:
    setups = optional(written, "setup", [{}] * len(game.lineups))
    for seat, setup in enumerate(_per_seat(setups, "setup", game)):
        if as_object(setup, "setup").get("reserve") is not None:
            game = game.with_reserve(seat, as_number(setup["reserve"], "reserve"))
        game = game.with_sizes(seat, read_sizes(setup))
    return game


def _leader(game: Game, sides: Sides, toss: object) -> int:
    leader = leader_without_toss(game.rules, sides)
    if leader is not None:
        if toss is not None:
            raise Illegal(_("A toss is recorded, but the initiative needed none."))
        return leader
    if type(toss) is not int or toss not in (0, 1):
        raise Illegal(_("The opening roll is tied, so “tiebreak” must say who won the toss."))
    return toss
