"""Reads the parts of a record that are not decisions: its heading, its rolls and its claims."""

from typing import Any

from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.game import Game, Winner, new_game
from games.engine.reading import (
    Json,
    as_list,
    as_number,
    as_object,
    as_text,
    optional,
    without_point,
)
from games.engine.results import RoundResult
from games.engine.sources import Ask
from games.engine.variants import VARIANTS


def read_fighters(record: Json) -> list[tuple[str, str]]:
    players = [as_object(player, "players") for player in as_list(record.get("players"), "players")]
    return [
        (as_text(optional(p, "fighter", ""), "fighter"), as_text(p.get("recipe"), "recipe"))
        for p in players
    ]


def read_options(record: Json) -> list[str]:
    options = as_list(optional(record, "options", []), "options")
    return [as_text(option, "options") for option in options]


def read_heading(record: Json) -> Game:
    """The game that a record's variant, options, target and players describe."""
    variant = as_text(optional(record, "variant", "duel"), "variant")
    wins_needed = 3
    if variant in VARIANTS and VARIANTS[variant].uses_wins_needed:
        wins_needed = as_number(optional(record, "wins_needed", wins_needed), "wins_needed")
    fighters, options = read_fighters(record), read_options(record)
    return new_game(fighters, variant=variant, wins_needed=wins_needed, options=options)


class RecordedDice:
    """Gives the engine a record's rolls, which must be exactly those that the step needs."""

    __slots__ = ("_face", "_unused")

    def __init__(self, entries: object, key: str = "rolls") -> None:
        self._unused: list[Any] = [] if entries is None else as_list(entries, key)[::-1]
        self._face: list[Any] = []  # The second half of a [size, face] entry.

    def roll(self, ask: Ask) -> Any:
        if self._face:
            return without_point(self._face.pop())
        if not self._unused:
            raise Illegal(_("The roll of %(die)s is missing.") % {"die": ask.die and ask.die.label})
        entry = self._unused.pop()
        if ask.kind != "size":
            return without_point(entry)
        if not isinstance(entry, list) or len(entry) != 2:
            message = _("%(die)s draws a new size, so its roll is written [size, face].")
            raise Illegal(message % {"die": ask.die and ask.die.label})
        self._face.append(entry[1])
        return without_point(entry[0])

    def check_all_used(self) -> None:
        if self._unused:
            raise Illegal(_("More rolls are recorded than dice were rolled."))


def check_round_claim(claim: object, result: RoundResult) -> None:
    claimed = as_object(claim, "claim")
    if claimed.get("scores") is not None:
        scores = as_list(claimed["scores"], "scores")
        doubled = tuple([2 * s if type(s) in (int, float) else None for s in scores])
        if doubled != result.half_points:
            real = ", ".join(map(str, result.as_json()["scores"]))
            raise Illegal(
                _("The claimed scores are wrong: the dice give %(real)s.") % {"real": real}
            )
    if not claims_winner(claimed, result.winner):
        raise Illegal(
            _("The round is claimed as a win, but it was tied.")
            if result.winner is None
            else _("The claim does not name the player who won the round.")
        )


def claims_winner(claim: Json, winner: Winner) -> bool:
    """Whether a claim names this winner, or is silent. JSON's true is not seat 1."""
    claimed = claim.get("winner", winner)
    seats = claimed if isinstance(claimed, list) else [claimed]
    return claimed == winner and not any(isinstance(seat, bool) for seat in seats)
