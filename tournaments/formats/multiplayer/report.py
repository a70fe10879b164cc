"""A table's result, and the variant's rules for one. Players are seats here, counted from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.limits import MAX_ROUNDS
from tournaments.formats.multiplayer.terms import TableTerms


def as_points(halves: int) -> float:
    """Whole points stay whole. A half is exact in a float."""
    return halves / 2 if halves % 2 else halves // 2


@dataclass(frozen=True, slots=True)
class RoundReport:
    winner: int | None  # None for a tie.
    half_points: tuple[int, ...] = ()  # Empty when they were not noted.

    @classmethod
    def of_points(cls, half_points: Sequence[int]) -> Self:
        best = _leaders(half_points)
        return cls(best[0] if len(best) == 1 else None, tuple(half_points))

    @property
    def points(self) -> list[float]:
        return [as_points(halves) for halves in self.half_points]

    def agrees_with(self, other: "RoundReport") -> bool:
        noted = {each.half_points for each in (self, other) if each.half_points}
        return self.winner == other.winner and len(noted) <= 1


@dataclass(frozen=True, slots=True)
class TableReport:
    """`rounds` is empty when only the table's winner was given."""

    rounds: tuple[RoundReport, ...]
    winners: tuple[int, ...]
    rounds_won: tuple[int, ...]

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        rounds = (RoundReport(r["winner"], tuple(r["half_points"])) for r in stored["rounds"])
        return cls(tuple(rounds), tuple(stored["winners"]), tuple(stored["rounds_won"]))

    @classmethod
    def kept_in(cls, details: Mapping[str, Any] | None) -> Self | None:
        return cls.from_json(details["report"]) if details and "report" in details else None

    def as_json(self) -> dict[str, Any]:
        rounds = [{"winner": r.winner, "half_points": list(r.half_points)} for r in self.rounds]
        return {"rounds": rounds, "winners": [*self.winners], "rounds_won": [*self.rounds_won]}

    def __str__(self) -> str:
        """Rounds won in seat order, or W and L where those would not show who won."""
        if self.is_won_on_rounds:
            return "–".join(map(str, self.rounds_won))
        return "–".join("W" if seat in self.winners else "L" for seat in self.seats)

    @property
    def is_won_on_rounds(self) -> bool:
        """Whether one player won more of its rounds than any other."""
        return bool(self.rounds) and len(_leaders(self.rounds_won)) == 1

    @property
    def seats(self) -> range:
        return range(len(self.rounds_won))

    @property
    def half_points(self) -> list[int]:
        """Each seat's total over the rounds that have points, tied ones included."""
        noted = [each.half_points for each in self.rounds if each.half_points]
        return [sum(each[seat] for each in noted) for seat in self.seats]

    @property
    def has_points(self) -> bool:
        return any(each.half_points for each in self.rounds)

    @property
    def has_all_points(self) -> bool:
        return bool(self.rounds) and all(each.half_points for each in self.rounds)

    @property
    def detail(self) -> tuple[int, int]:
        """Of two accounts that agree, the one with more of this tells more."""
        return sum(bool(each.half_points) for each in self.rounds), len(self.rounds)

    def agrees_with(self, other: "TableReport") -> bool:
        """Whether both can describe one table. A tie without points may be left out."""
        if self.winners != other.winners:
            return False
        mine, theirs = self.rounds, other.rounds
        if not (mine and theirs):
            return True
        if len(mine) != len(theirs):
            mine, theirs = (
                tuple(r for r in each if r.winner is not None) for each in (mine, theirs)
            )
        return len(mine) == len(theirs) and all(map(RoundReport.agrees_with, mine, theirs))


def judge(
    terms: TableTerms,
    names: Sequence[str],
    rounds: Sequence[RoundReport],
    named: Sequence[int] = (),
) -> TableReport:
    """Refuses what cannot be a finished table. `named` are the seats said to have won it."""
    named = tuple(sorted(set(named)))
    if len(rounds) > MAX_ROUNDS:
        raise Refused(_("A match is cancelled after %d rounds. Void the table.") % MAX_ROUNDS)
    if not rounds:
        return _winners_alone(terms, len(names), named)
    won = tuple(sum(each.winner == seat for each in rounds) for seat in range(len(names)))
    if (count := terms.fixed_rounds(len(names))) is None:
        winners = _first_to(terms.wins_needed, names, rounds)
    else:
        _check_count(terms, len(names), count, len(rounds))
        winners = _best_overall(terms, names, TableReport(tuple(rounds), named, won))
    if named and named != winners:
        problem = _("Those rounds give the table to %(winners)s, not to %(named)s.")
        raise Refused(problem % {"winners": _list(names, winners), "named": _list(names, named)})
    return TableReport(tuple(rounds), winners, won)


def _winners_alone(terms: TableTerms, seats: int, named: tuple[int, ...]) -> TableReport:
    """The winner is credited with the rounds that they must have won."""
    if not named:
        raise Refused(_("The result is missing. Give each round's points or winner."))
    if terms.fixed_rounds(seats) is not None:
        certain = int(terms.is_wargame and len(named) == 1)
    elif len(named) == 1:
        certain = terms.wins_needed
    else:
        raise Refused(_("In %s a table has one winner, and cannot be shared.") % terms.title)
    return TableReport((), named, tuple(certain * (seat in named) for seat in range(seats)))


def _first_to(needed: int, names: Sequence[str], rounds: Sequence[RoundReport]) -> tuple[int, ...]:
    won = [0] * len(names)
    for number, each in enumerate(rounds, 1):
        if each.winner is None:
            continue
        won[each.winner] += 1
        if won[each.winner] < needed:
            continue
        if number < len(rounds):
            problem = _("%(name)s won the table in round %(number)d, so no round can follow it.")
            raise Refused(problem % {"name": names[each.winner], "number": number})
        return (each.winner,)
    problem = _("The table is not finished: it goes on until somebody's wins reach %d.")
    raise Refused(problem % needed)


def _check_count(terms: TableTerms, seats: int, needed: int, given: int) -> None:
    if given == needed:
        return
    if terms.is_wargame:
        raise Refused(_("A wargame is a single round, not %d.") % given)
    problem = _(
        "In rotating prey %(seats)d players play exactly %(needed)d rounds, not %(given)d. "
        "A tied round counts as one, and is not played again."
    )
    raise Refused(problem % {"seats": seats, "needed": needed, "given": given})


def _best_overall(terms: TableTerms, names: Sequence[str], said: TableReport) -> tuple[int, ...]:
    """The most rounds and then the most points. Without points, the players' word settles it."""
    if said.has_all_points:
        return _leaders(list(zip(said.rounds_won, said.half_points, strict=True)))
    level = _leaders(said.rounds_won)
    if len(level) == 1:
        return level
    if not said.winners:
        problem = _(
            "%s are level on rounds won, so points decide. Give the points of every round, or "
            "say who won the table."
        )
        raise Refused(problem % _list(names, level))
    if terms.is_wargame and len(said.winners) == 1:
        raise Refused(_("A tied battle is shared. Name everyone who had the highest score."))
    return said.winners if set(said.winners) <= set(level) else level


def _leaders(merits: Sequence[Any]) -> tuple[int, ...]:
    best = max(merits)
    return tuple(seat for seat, merit in enumerate(merits) if merit == best)


def _list(names: Sequence[str], seats: Sequence[int]) -> str:
    return ", ".join(names[seat] for seat in seats)
