"""A table's result as it is typed: `Ada; tie; 42 31.5 20; Ada`, or `winner Ada`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.formats.history import Badge
from tournaments.formats.multiplayer.report import RoundReport

MAX_LENGTH = 20_000
TIE = "tie"

_BETWEEN_ROUNDS = re.compile(r"[;|\n]")
_BETWEEN_POINTS = re.compile(r",?[\s:/]+")
_POINTS = re.compile(r"[-+]?([0-9]{1,5}([.,][0-9]{1,2})?|[.,]5)")
_FIGURES = re.compile(r"[-+0-9\s:/.,]+")
_WINNER = re.compile(r"winners?\b[\s:=]*(.+)", re.IGNORECASE)

FindSeat = Callable[[str], int]  # From a name or a badge number. It refuses a stranger.


def read_result(text: str, seats: int, find: FindSeat) -> tuple[list[RoundReport], list[int]]:
    """The rounds, and whoever is named as winning the table."""
    if len(text) > MAX_LENGTH:
        raise Refused(_("A table's result can have at most %d characters.") % MAX_LENGTH)
    rounds: list[RoundReport] = []
    winners: list[int] = []
    for part in filter(None, map(str.strip, _BETWEEN_ROUNDS.split(text))):
        if (named := _WINNER.fullmatch(part)) and not _is_player(part, find):
            winners += [find(name) for name in _split_names(named[1], find)]
            continue
        for each in [part] if _FIGURES.fullmatch(_plain(part)) else _split_names(part, find):
            try:
                rounds.append(_read_round(each, seats, find))
            except Refused as refusal:
                details = {"number": len(rounds) + 1, "problem": refusal}
                raise Refused(_("Round %(number)d: %(problem)s") % details) from None
    return rounds, winners


def write_result(
    rounds: Sequence[RoundReport], winners: Sequence[int], badges: Sequence[Badge]
) -> str:
    """Names nobody, so that it is safe in the log and reads back whatever people are called."""

    def write(each: RoundReport) -> str:
        if each.half_points:
            return " ".join(map(str, each.points))
        return TIE if each.winner is None else f"#{badges[each.winner]}"

    return "; ".join([*map(write, rounds), *(f"winner #{badges[seat]}" for seat in winners)])


def read_half_points(text: str) -> int:
    figure = _plain(text).strip()
    if _POINTS.fullmatch(figure):
        halves = 2 * Fraction(figure.replace(",", "."))
        if halves.denominator == 1:
            return int(halves)
    raise Refused(_('"%s" is not a score. Points come in halves, like 42 or 31.5.') % text[:20])


def _read_round(text: str, seats: int, find: FindSeat) -> RoundReport:
    if text.lower() == TIE:
        return RoundReport(None)
    if _is_player(text, find):
        return RoundReport(find(text))
    if not _FIGURES.fullmatch(_plain(text)):
        return RoundReport(None if text.lower() == "t" else _winner(text, find))
    figures = _BETWEEN_POINTS.split(_plain(text))
    if len(figures) != seats:
        problem = _('"%(text)s" must be %(seats)d scores in seat order, with spaces between.')
        raise Refused(problem % {"text": text[:60], "seats": seats})
    return RoundReport.of_points([read_half_points(figure) for figure in figures])


def _winner(text: str, find: FindSeat) -> int:
    try:
        return find(text)
    except Refused as refusal:
        hint = _('For each round give its winner, "tie" or the points, as in "Ada; 42 31.5 20".')
        raise Refused(f"{refusal} {hint}") from None


def _split_names(text: str, find: FindSeat) -> list[str]:
    """Commas part names too, unless the comma is in somebody's name."""
    return [text] if _is_player(text, find) else [name.strip() for name in text.split(",")]


def _is_player(text: str, find: FindSeat) -> bool:
    try:
        find(text)
    except Refused:
        return False
    return True


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("½", ".5")).replace("−", "-")
