"""A match between two, as one of them saw it: `WLW`, `2-1`, `WL time` or `forfeit win`."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import ngettext

MAX_ROUNDS = 200

_SWAP_SIDES = str.maketrans("WL", "LW")
_MARKS = re.compile(r"[wlt]*")
_COUNT = re.compile(r"([0-9]{1,3}) ?[-:] ?([0-9]{1,3})")
# Wins, losses and ties. A date has a longer year, or a leading zero.
_COUNT_WITH_TIES = re.compile(r"(1?[0-9]|20) ?- ?(1?[0-9]|20) ?- ?([0-9])")
_DRAW = ("draw", "drawn")
_DASHES = re.compile(r"[‐‑‒–—−]")
_MONTH = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|ene|gen|jän|f[eé]v|mär|mrz|mrt|abr|avr|ma[gij]|mei)[a-z]*\.?"  # Early months, elsewhere.
)
_DATE = re.compile(
    rf"\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}([ t].*)?|\d{{1,2}}[/.]\d{{1,2}}\.?|[34]\d{{4}}(\.0)?"
    rf"|\d{{1,2}}[-. /]+{_MONTH}([-. /]+\d+)?|{_MONTH}[-. /]+\d+(,? \d+)?"
    r"|(\d{4}[年년] ?)?\d{1,2}[月월] ?\d{1,2}[日일]"
)


class Ending(StrEnum):
    PLAYED = "played"
    TIME = "time"
    FORFEIT_WIN = "forfeit win"
    FORFEIT_LOSS = "forfeit loss"
    DOUBLE_FORFEIT = "double forfeit"
    # Played, but nobody kept score. Only an import gives these, since `check_outcome` refuses them.
    UNSCORED_WIN = "unscored win"
    UNSCORED_LOSS = "unscored loss"


_FORFEITS = {
    Ending.FORFEIT_WIN: Ending.FORFEIT_LOSS,
    Ending.FORFEIT_LOSS: Ending.FORFEIT_WIN,
    Ending.DOUBLE_FORFEIT: Ending.DOUBLE_FORFEIT,
}
_WITHOUT_ROUNDS = _FORFEITS | {
    Ending.UNSCORED_WIN: Ending.UNSCORED_LOSS,
    Ending.UNSCORED_LOSS: Ending.UNSCORED_WIN,
}
_WINNERS = {
    Ending.FORFEIT_WIN: 0,
    Ending.UNSCORED_WIN: 0,
    Ending.FORFEIT_LOSS: 1,
    Ending.UNSCORED_LOSS: 1,
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """`marks` is empty when only the count is known, and a forfeit has no rounds."""

    won: int = 0
    lost: int = 0
    marks: str = ""
    ending: Ending = Ending.PLAYED

    @classmethod
    def of_marks(cls, marks: str, ending: Ending = Ending.PLAYED) -> "Outcome":
        return cls(marks.count("W"), marks.count("L"), marks, ending)

    def __str__(self) -> str:
        if not self.has_score:
            return str(self.ending)
        rounds = self.marks or f"{self.won}-{self.lost}"
        return f"{rounds} time" if self.ending is Ending.TIME else rounds

    @property
    def is_forfeit(self) -> bool:
        return self.ending in _FORFEITS

    @property
    def has_score(self) -> bool:
        return self.ending not in _WITHOUT_ROUNDS

    @property
    def is_draw(self) -> bool:
        return self.has_score and self.won == self.lost

    @property
    def winner(self) -> int | None:
        """0 for the player who saw it this way, 1 for the other, and None for neither."""
        if self.won == self.lost:
            return _WINNERS.get(self.ending)
        return 0 if self.won > self.lost else 1

    @property
    def count(self) -> "Outcome":
        """The same result, without the order of its rounds."""
        return replace(self, marks="")

    def mirrored(self) -> "Outcome":
        """The same match, as the opponent saw it."""
        ending = _WITHOUT_ROUNDS.get(self.ending, self.ending)
        return Outcome(self.lost, self.won, self.marks.translate(_SWAP_SIDES), ending)

    def seen_from(self, seat: int) -> "Outcome":
        """Turns seat 0's view into that of `seat`, and back again."""
        return self.mirrored() if seat else self

    def agrees_with(self, other: "Outcome") -> bool:
        """Whether both can describe one match. Ties count for nothing, so may be left out."""
        if (self.won, self.lost, self.ending) != (other.won, other.lost, other.ending):
            return False
        if not (self.marks and other.marks):
            return True
        return self.marks.replace("T", "") == other.marks.replace("T", "")

    def merged_with(self, other: "Outcome") -> "Outcome":
        """Of two accounts that agree, the one that tells more."""
        return max(self, other, key=lambda outcome: (len(outcome.marks), outcome.marks))


@lru_cache(maxsize=4096)
def read_outcome(text: str) -> Outcome:
    """Reads a result however it was typed. `check_outcome` says whether it can happen."""
    words = " ".join(_DASHES.sub("-", unicodedata.normalize("NFKC", text)).lower().split())
    if not words:
        raise Refused(_("The result is missing. Write it like WLW or 2-1."))
    if (verdict := re.sub(r"[-_]", " ", words)) in _WITHOUT_ROUNDS:
        return Outcome(ending=Ending(verdict))
    if words in _DRAW:
        return Outcome(ending=Ending.TIME)

    rounds = words.removesuffix("time")
    ending = Ending.PLAYED if rounds == words else Ending.TIME
    if count := _COUNT.fullmatch(rounds.strip(" ,")) or _COUNT_WITH_TIES.fullmatch(
        rounds.strip(" ,")
    ):
        won, lost, *tied = map(int, count.groups())
        # A draw is kept as time called with the players level. A bare 0-0 has not been played.
        is_draw = won == lost and any([won, *tied])
        return Outcome(won, lost, ending=Ending.TIME if is_draw else ending)
    marks = re.sub(r"[-,/ ]", "", rounds)
    if _MARKS.fullmatch(marks) and (marks or ending is Ending.TIME):
        return Outcome.of_marks(marks.upper(), ending)
    raise Refused(_why_unreadable(words) % {"result": text.strip()[:40]})


def check_outcome(outcome: Outcome, *, wins_needed: int, paired: bool) -> None:
    """Refuses a result that is not a finished match."""
    if problem := _find_problem(outcome, wins_needed, paired):
        details = {"result": str(outcome)[:40], "wins": wins_needed, "most": MAX_ROUNDS}
        details["count"] = f"{outcome.won}-{outcome.lost}"
        raise Refused(problem % details)


def _why_unreadable(words: str) -> str:
    if _DATE.fullmatch(words):
        return _(
            'The result "%(result)s" is a date. Spreadsheets turn a result such as 2-1 into a '
            "date: format the column as text and type it again, or write it like WLW."
        )
    return _('"%(result)s" is not a result. Write W, L or T for each round, like WLW, or 2-1.')


def _find_problem(outcome: Outcome, wins_needed: int, paired: bool) -> str | None:
    most, fewest = max(outcome.won, outcome.lost), min(outcome.won, outcome.lost)
    if outcome.is_draw and outcome.won >= wins_needed and not outcome.marks:
        return _("%(count)s is impossible: a match stops as soon as somebody has %(wins)d wins.")
    if (outcome.is_forfeit or outcome.ending is Ending.TIME) and not paired:
        return _why_only_paired(outcome, wins_needed)
    if len(outcome.marks) > MAX_ROUNDS:
        return _("A match has at most %(most)d rounds.")
    if outcome.is_forfeit:
        return None
    if outcome.ending is Ending.TIME:
        if most < wins_needed:
            return None
        return _("%(result)s is impossible: with %(wins)d wins the match was over before time.")
    if most < wins_needed:
        return _("%(result)s is not a finished match: somebody must win %(wins)d rounds.")
    decider = "W" if outcome.winner == 0 else "L"
    if most > wins_needed or fewest == wins_needed or outcome.marks[-1:] not in ("", decider):
        return _("%(result)s is impossible: a match stops as soon as somebody has %(wins)d wins.")
    return None


def _why_only_paired(outcome: Outcome, wins_needed: int) -> str:
    if outcome.is_draw:
        return _(
            "A draw is for paired matches. Here %(count)s is not a finished match: somebody must "
            "win %(wins)d rounds."
        )
    return ngettext(
        '"%(result)s" is for paired matches. Here a match is played to %(wins)d win.',
        '"%(result)s" is for paired matches. Here a match is played to %(wins)d wins.',
        wins_needed,
    )
