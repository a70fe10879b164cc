"""Makes moves in stored games. Each takes the `turn` that its sender was looking at."""

from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotAllowed
from games.engine import Ask, DiceSource, RollNeeded, ScriptedDice, SecureDice
from games.engine.reading import Json
from games.services.stakes import stakes
from games.services.storage import OpenGame, locked_game, open_game


class Stale(Conflict):
    """An answer to a question that is no longer being asked."""


def make_decision(*, code: str, token: str, seat: int, turn: int, decision: Json) -> None:
    """Decide for one seat. The server rolls, or with real dice the game waits for the numbers."""
    with locked_game(code) as opened:
        check_may_decide(opened, token=token, seat=seat, turn=turn)
        _decide(opened, seat, decision)


def check_may_decide(opened: OpenGame[Any], *, token: str, seat: int, turn: int) -> None:
    if seat not in opened.held_by(token):
        raise NotAllowed(_("Nobody may move for another seat."))
    check_turn(opened, turn)
    if opened.absent:
        raise Conflict(_("The game starts once everyone has sat down."))
    if opened.game.draft:
        raise Conflict(_("A roll must be typed first."))
    if seat not in opened.awaiting:
        raise Conflict(_("It is not %(name)s's turn.") % {"name": opened.names[seat]})


def play_bot(*, code: str) -> bool:
    """Let one awaited bot decide, and say whether one did."""
    seen = open_game(code)
    seat = seen.bot_to_play
    if seat is None:
        return False
    decision = seen.kind.bot_decision(seen.state, seat.number, seat.bot)
    try:
        with locked_game(code) as opened:
            check_turn(opened, seen.game.turn)
            if opened.bot_to_play != seat:
                return False
            _decide(opened, seat.number, decision)
    except Stale:  # Another request played it while this one was thinking.
        return False
    return True


def type_roll(*, code: str, token: str, turn: int, number: int) -> None:
    """Give the number that `OpenGame.roll_needed` asks for."""
    with locked_game(code) as opened:
        held = opened.held_by(token)
        check_turn(opened, turn)
        draft = opened.game.draft
        if draft is None:
            raise Conflict(_("No roll is waiting to be typed."))
        if not may_type_roll(opened, held):
            raise NotAllowed(_("A roll is typed by the mover or by the owner of the die."))
        dice = ScriptedDice([*draft["numbers"], number])
        _take_step(opened, draft["seat"], draft["decision"], dice)


def may_type_roll(opened: OpenGame[Any], held: list[int]) -> bool:
    ask, draft = opened.roll_needed, opened.game.draft
    if ask is None or draft is None:
        return False
    return any(_acts_for(opened, held, seat) for seat in (draft["seat"], ask.seat))


def take_back(*, code: str, token: str, turn: int) -> None:
    """Undo the last number typed, or else the decision that it was typed for."""
    with locked_game(code) as opened:
        game, held = opened.game, opened.held_by(token)
        if fault := take_back_fault(opened, held):
            raise Conflict(fault)
        _check_fresh(opened, turn)
        undone = opened.last_entry
        if game.draft is None:
            opened.steps[-1].delete()
        numbers = undone["numbers"]
        game.draft = {**undone, "numbers": numbers[:-1]} if numbers else None
        game.record = None
        game.turn += 1
        game.taken_back += 1


def take_back_fault(opened: OpenGame[Any], held: list[int]) -> str | None:
    """Why these seats may not take anything back now, if they may not."""
    game = opened.game
    if not game.real_dice:
        return _("What the server has rolled cannot be taken back.")
    if game.finished and not game.casual:
        return _("The result has gone to the scorecards. Dispute it there.")
    if game.draft is None and not opened.steps:
        return _("There is nothing to take back.")
    if game.draft is None and not opened.kind.may_take_back(opened.state):
        return _("A secret choice cannot be taken back once everyone has chosen.")
    if _acts_for(opened, held, opened.last_entry["seat"]):
        return None
    if (roll := opened.last_roll) and _acts_for(opened, held, roll.seat):
        return None  # Whoever may type a number may take it back.
    return _("Only the player who made a move may take it back.")


def check_turn(opened: OpenGame[Any], turn: int) -> None:
    """Raise Refused unless the game goes on, and still asks what it asked at `turn`."""
    if opened.game.finished:
        raise Stale(_("The game is over."))
    _check_fresh(opened, turn)


def _check_fresh(opened: OpenGame[Any], turn: int) -> None:
    if turn != opened.game.turn:
        raise Stale(_("That was sent already, or the game has moved on. It changed nothing."))
    if not opened.game.casual:
        stakes().check_open(opened.game)


def _acts_for(opened: OpenGame[Any], held: list[int], seat: int | None) -> bool:
    """A bot has no hands, so anyone seated rolls for it."""
    return seat is None or seat in held or bool(opened.seats[seat].bot)


def _decide(opened: OpenGame[Any], seat: int, decision: Json) -> None:
    _take_step(opened, seat, decision, ScriptedDice() if opened.game.real_dice else SecureDice())


def _take_step(opened: OpenGame[Any], seat: int, decision: Json, source: DiceSource) -> None:
    game, dice = opened.game, _NotedDice(source)
    try:
        state = opened.kind.apply(opened.state, seat, decision, dice)
    except RollNeeded:
        game.draft = {"seat": seat, "decision": decision, "numbers": dice.numbers}
        game.turn += 1
        return
    if not game.casual:
        stakes().check_decision(game, decision)
    game.steps.create(number=len(opened.steps), seat=seat, decision=decision, numbers=dice.numbers)
    game.draft = None
    awaiting = set(opened.kind.awaiting(state))
    # Players who choose at the same time must not make each other's answers stale.
    if dice.numbers or not awaiting or awaiting != set(opened.awaiting) - {seat}:
        game.turn += 1
    if not awaiting:
        game.record = opened.kind.record(state)
        if not game.casual:
            stakes().settle(game)


class _NotedDice:
    """Keeps the numbers that ScriptedDice will need in order to repeat a step."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self.numbers: list[int] = []

    def roll(self, ask: Ask) -> int:
        number = self._source.roll(ask)
        if len(ask.choices) > 1:
            self.numbers.append(number)
        return number
