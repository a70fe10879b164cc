"""A decision that has not been made yet, in words: for hints, and while its rolls are typed."""

from collections.abc import Sequence

from brawlboard.core.i18n import gettext as _
from games.dicetable.picks import move_title, picks_of
from games.engine import Die, Match, Move, Phase, Side, read_move
from games.engine.moves import PASS, PICKPOCKET
from games.engine.narration import dice_in_words
from games.engine.reading import Json


def advise(match: Match, seat: int, decision: Json, names: Sequence[str]) -> str:
    if match.phase is Phase.MOVE:
        return " ".join(move_in_words(match.sides, seat, read_move(decision), names))
    if match.phase is Phase.REACTION:
        return _reaction(match.sides[seat].dice, decision)
    if match.phase is Phase.SIZES:
        swings = (f"{letter}={size}" for letter, size in decision.get("swing", {}).items())
        sizes = ", ".join([*swings, *map(str, decision.get("option", ()))])
        return _("Choose these sizes: %(sizes)s.") % {"sizes": sizes}
    if match.phase is Phase.AUXILIARY:
        return _("Take the Auxiliary die.") if decision["accept"] else _("Leave the die out.")
    if match.phase is Phase.RESERVE and decision["die"] is not None:
        die = match.game.lineups[seat].recipe[decision["die"]]
        return _("Bring in %(die)s.") % {"die": die.printed}
    return _("Bring in no die.") if match.phase is Phase.RESERVE else _("Roll all the dice.")


def dice_involved(match: Match, seat: int, decision: Json) -> list[str]:
    return picks_of(read_move(decision), seat) if match.phase is Phase.MOVE else []


def _turn_down(die: Die, value: int) -> str:
    return _("Turn %(die)s down to %(value)d.") % {"die": dice_in_words([die]), "value": value}


def _reaction(dice: Sequence[Die], decision: Json) -> str:
    if decision["type"] == "focus":
        return " ".join(_turn_down(dice[int(i)], value) for i, value in decision["focus"].items())
    if decision["type"] == "chance":
        return _("Reroll %(die)s.") % {"die": dice_in_words([dice[decision["chance"]]])}
    return _("Leave the dice as they are.")


def move_in_words(sides: Sequence[Side], seat: int, move: Move, names: Sequence[str]) -> list[str]:
    mine, theirs = sides[seat].dice, sides[move.defender]
    if not move.attackers:
        if move.reroll is not None:
            return [_("Pass, and reroll %(die)s.") % {"die": dice_in_words([mine[move.reroll]])}]
        return [_("Pass.") if move.type == PASS else _("Surrender the round.")]
    row = theirs.captured if move.type == PICKPOCKET else theirs.dice
    words = {
        "title": move_title(move.type),
        "dice": dice_in_words(mine[index] for index in move.attackers),
        "other": names[move.defender],
        "targets": dice_in_words(row[index] for index in move.targets),
    }
    return [
        _("%(title)s: %(dice)s against %(other)s's %(targets)s.") % words,
        *(_turn_down(mine[index], value) for index, value in move.fire),
        *(
            _("Make %(die)s size %(size)d.") % {"die": mine[index].label, "size": size}
            for index, size in move.turbo
        ),
    ]
