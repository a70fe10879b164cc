"""Answers questions about one position: the legal attacks, the score and the initiative."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.contest import leader_without_toss
from games.engine.dice import Die, replaced
from games.engine.errors import Unreadable
from games.engine.initiative import rank_initiative
from games.engine.limits import MAX_ATTACKS, MAX_CAPTURED, MAX_ROW
from games.engine.moves import Move, die_at
from games.engine.notation import read_die
from games.engine.reading import Json, as_indexes, as_list, as_number, as_object, as_text, optional
from games.engine.recorded import read_options
from games.engine.rounds import Round
from games.engine.rules import agree_rules
from games.engine.sides import Side, plain_number, worth
from games.engine.specials import special_for


@dataclass(frozen=True, slots=True)
class PositionReport:
    """If the position cannot be read, `valid` is false and `reason` says why."""

    valid: bool
    attacks: tuple[Move, ...] = ()
    can_pass: bool = False
    scores: tuple[Fraction, ...] = ()
    initiative: int | None = None
    reason: str = ""

    def as_json(self) -> Json:
        if not self.valid:
            return {"valid": False, "reason": self.reason}
        return {
            "can_pass": self.can_pass,
            "scores": list(map(plain_number, self.scores)),
            "initiative": self.initiative,
            "attacks": [attack.as_json() for attack in self.attacks],
        }


def referee_position(position: object) -> PositionReport:
    """Report on a position. Bad input of any kind gives an invalid report, never an exception."""
    try:
        return _report(read_position(position))
    except Refused as refusal:
        return PositionReport(valid=False, reason=str(refusal))


def _report(state: Round) -> PositionReport:
    attacks = sorted(islice(state.attacks(), MAX_ATTACKS + 1))
    if len(attacks) > MAX_ATTACKS:
        reason = _("The position has over %(most)d legal attacks, which is too many to list.")
        raise Unreadable(reason % {"most": MAX_ATTACKS})
    initiative = leader_without_toss(state.rules, state.sides)
    return PositionReport(True, tuple(attacks), state.can_pass, state.scores, initiative)


def read_position(position: object) -> Round:
    """A position as a round that can be played on. Raises Refused."""
    written = as_object(position, "position")
    players = as_list(written.get("players"), "players")
    variant = as_text(optional(written, "variant", "duel"), "variant")
    rules = agree_rules(variant, len(players), read_options(written))
    sides = tuple(_read_side(as_object(p, "players"), seat) for seat, p in enumerate(players))
    mover = as_number(written.get("turn"), "turn")
    if mover >= len(sides):
        raise Unreadable(_("“turn” must be the index of a player."))
    round_index = as_number(optional(written, "round", 0), "round")
    if not rules.variant.uses_wins_needed and round_index >= len(sides) - 1:
        raise Unreadable(_("“round” is past the last round of this match."))
    ranking = rank_initiative(sides) or (mover,)
    turn = rules.variant.first_turn(sides, ranking, round_index)
    waiting = tuple(seat for seat in (turn.mover, *turn.waiting) if seat != mover)
    turn = turn._replace(mover=mover, waiting=waiting if turn.waiting else ())
    return Round(rules, sides, turn, {}, over=rules.variant.is_knockout(sides))


def _read_side(player: Json, seat: int) -> Side:
    in_play = as_list(player.get("dice"), "dice", most=MAX_ROW)
    taken = as_list(optional(player, "captured", []), "captured", most=MAX_CAPTURED)
    dice = tuple(_located_die(text, seat, captured=False) for text in in_play)
    for index in as_indexes(optional(player, "dizzy", []), "dizzy"):
        dice = replaced(dice, index, die_at(dice, index)._replace(dizzy=True))
    captured = tuple(_located_die(text, seat, captured=True) for text in taken)
    return Side(dice, captured, special_for(as_text(optional(player, "fighter", ""), "fighter")))


def _located_die(written: object, seat: int, *, captured: bool) -> Die:
    text = as_text(written, "captured" if captured else "dice")
    try:
        die = read_die(text, needs_face=not captured)
        # A captured die can go without its face, unless the face is what it scores.
        return die if worth(die) == worth(die.showing(die.floor)) else read_die(text)
    except Refused as refusal:
        message = _("Player %(number)d's die “%(die).60s”: %(cause)s")
        raise Unreadable(message % {"number": seat + 1, "die": text, "cause": refusal}) from None
