"""The figures that rank players. Each gives its exact value, and shows how it got there.

The rates are those of the Magic Tournament Rules, appendix C.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import ClassVar

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.history import Badge
from tournaments.standings.records import DRAW_POINTS, WIN_POINTS, Records
from tournaments.standings.tally import format_average
from tournaments.standings.workings import Term, percent


class Metric(ABC):
    """`level` holds the players whom the metrics before this one could not tell apart."""

    key: ClassVar[str]
    label: ClassVar[str]
    definition: ClassVar[str]

    @abstractmethod
    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> Fraction | int: ...

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        return str(self.value(records, badge, level))

    def terms(self, records: Records, badge: Badge, level: Collection[Badge]) -> list[Term]:
        return []


def _rate_in_words(part: int, whole: int, floor: Fraction) -> str:
    rate = Fraction(part, whole or 1)
    words = f"{part} / {whole} = {percent(rate)}" if whole else _("nothing played")
    if rate >= floor:
        return words
    return _("%(sum)s, raised to %(floor)s") % {"sum": words, "floor": percent(floor)}


class Points(Metric):
    key = "points"
    label = gettext_noop("Points")
    definition = gettext_noop("3 for a win or a bye, 1 for a draw, and none for a loss.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return records.points[badge]

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        record = records.tallies[badge]
        return (
            f"{record.matches_won} × {WIN_POINTS} + {record.matches_drawn} × {DRAW_POINTS}"
            f" = {records.points[badge]}"
        )


class MatchesWon(Metric):
    key = "matches"
    label = gettext_noop("Matches won")
    definition = gettext_noop("Forfeits count. Sitting out a round does not.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return records.tallies[badge].matches_won


class RoundsWon(Metric):
    key = "rounds"
    label = gettext_noop("Rounds won")
    definition = gettext_noop("In matches lost as well as won. A forfeit adds none.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return records.tallies[badge].rounds_won


class MostRoundsWon(RoundsWon):
    """The same figure as a tiebreak, under the name that settings give it."""

    key = "rounds_won"


class RoundDifference(Metric):
    key = "round_difference"
    label = gettext_noop("Round difference")
    definition = gettext_noop("Rounds won, less rounds lost.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return records.tallies[badge].rounds_won - records.tallies[badge].rounds_lost

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        record = records.tallies[badge]
        return f"{record.rounds_won} − {record.rounds_lost} = {self.value(records, badge, level)}"


class RoundWin(Metric):
    key = "round_win"
    label = gettext_noop("Round wins")
    definition = gettext_noop(
        "Rounds won over rounds played, byes included, and at least %(floor)s."
    )

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> Fraction:
        return records.round_win[badge]

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        record = records.tallies[badge]
        return _rate_in_words(record.rounds_won, record.rounds_played, records.floor)


class OpponentsMean(Metric):
    @abstractmethod
    def rates(self, records: Records) -> Mapping[Badge, Fraction]: ...

    @abstractmethod
    def rate_in_words(self, records: Records, opponent: Badge) -> str: ...

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> Fraction:
        rates, met = self.rates(records), records.opponents[badge]
        return sum((rates[opponent] for opponent in met), Fraction(0)) / (len(met) or 1)

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        rates, met = self.rates(records), records.opponents[badge]
        if not met:
            return _("no opponents yet, so 0")
        added = " + ".join(percent(rates[opponent]) for opponent in met)
        mean = self.value(records, badge, level)
        return f"({added}) / {len(met)} = {mean} = {percent(mean)}"

    def terms(self, records: Records, badge: Badge, level: Collection[Badge]) -> list[Term]:
        return [Term(each, self.rate_in_words(records, each)) for each in records.opponents[badge]]


class OpponentsMatchWin(OpponentsMean):
    key = "opponents_match_win"
    label = gettext_noop("Opponents' match wins")
    definition = gettext_noop(
        "The mean share of possible points that each opponent took, counting each as at least "
        "%(floor)s."
    )

    def rates(self, records: Records) -> Mapping[Badge, Fraction]:
        return records.match_win

    def rate_in_words(self, records: Records, opponent: Badge) -> str:
        possible = WIN_POINTS * records.tallies[opponent].matches_played
        return _rate_in_words(records.points[opponent], possible, records.floor)


class OpponentsRoundWin(OpponentsMean):
    key = "opponents_round_win"
    label = gettext_noop("Opponents' round wins")
    definition = gettext_noop(
        "The mean share of rounds that each opponent won, counting each as at least %(floor)s."
    )

    def rates(self, records: Records) -> Mapping[Badge, Fraction]:
        return records.round_win

    def rate_in_words(self, records: Records, opponent: Badge) -> str:
        return RoundWin().arithmetic(records, opponent, ())


class Buchholz(Metric):
    key = "buchholz"
    label = gettext_noop("Buchholz")
    definition = gettext_noop("The points of every opponent, added up.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return sum(records.points[opponent] for opponent in records.opponents[badge])

    def terms(self, records: Records, badge: Badge, level: Collection[Badge]) -> list[Term]:
        return [Term(each, str(records.points[each])) for each in records.opponents[badge]]


class HeadToHead(Metric):
    key = "head_to_head"
    label = gettext_noop("Head-to-head")
    definition = gettext_noop("Matches won against the players who are still level.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> int:
        return sum(opponent in level for opponent in records.beaten[badge])

    def terms(self, records: Records, badge: Badge, level: Collection[Badge]) -> list[Term]:
        met = dict.fromkeys(each for each in records.opponents[badge] if each in level)
        return [Term(each, str(records.beaten[badge].count(each))) for each in met]


class BattingAverage(Metric):
    key = "batting_average"
    label = gettext_noop("Batting average")
    definition = gettext_noop("Rounds won over rounds played.")

    def value(self, records: Records, badge: Badge, level: Collection[Badge]) -> Fraction:
        return records.tallies[badge].average or Fraction(0)

    def arithmetic(self, records: Records, badge: Badge, level: Collection[Badge]) -> str:
        record = records.tallies[badge]
        if not record.rounds_played:
            return _("nothing played")
        return f"{record.rounds_won} / {record.rounds_played} = {format_average(record.average)}"


TIEBREAKS: dict[str, Metric] = {
    each.key: each
    for each in [
        OpponentsMatchWin(),
        RoundWin(),
        OpponentsRoundWin(),
        Buchholz(),
        HeadToHead(),
        BattingAverage(),
    ]
}
ROUND_ROBIN_TIEBREAKS: dict[str, Metric] = {
    each.key: each for each in [HeadToHead(), BattingAverage(), RoundDifference(), MostRoundsWon()]
}
