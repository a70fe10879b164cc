"""Finds Skill attacks when dice can count for other than their faces, or lend points."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.attacks.base import Found, Indexed
from games.engine.attacks.sums import bits_of, loans, shifted
from games.engine.dice import Die
from games.engine.errors import Unreadable
from games.engine.limits import MAX_FIRE_WAYS

NOBODY, NEEDS_COMPANY, ENOUGH = range(3)


class Team(NamedTuple):
    """All that the dice still to come need to know about those already decided."""

    strength: int = NOBODY
    has_sidelined: bool = False
    headroom: int = 0  # What the attackers can take, less what has been lent.


class SkillSearch:
    """Decides each die in turn: it attacks, lends or stays out.

    Running totals are bits above `offset`. `completable` says which totals can still reach a
    target, so the search enters no dead end and finding the first attack is as cheap as proving
    that there is none.
    """

    def __init__(
        self, attackers: Indexed, lenders: Indexed, aims: Mapping[int, int], *, gang_only: bool
    ) -> None:
        self.attackers, self.aims, self.gang_only = attackers, aims, gang_only
        self.indexes = sorted({*attackers, *lenders})
        self.amounts = {i: die.skills.contributions(die) for i, die in attackers.items()}
        self.loans = {i: loans(die) for i, die in lenders.items()}
        self.offset = sum(max(0, -min(amounts)) for amounts in self.amounts.values())
        self.most_fire = min(
            sum(die.value - die.floor for die in lenders.values()),
            max(aims.values()) + self.offset,
        )
        self.goals = bits_of(aims.values()) << self.offset
        self.known: dict[tuple[int, Team], int] = {}
        self.loans_tried = 0

    def attacks(self) -> Found:
        return self._extend(0, (), {Team(): 1 << self.offset})

    def _extend(self, place: int, chosen: tuple[int, ...], totals: dict[Team, int]) -> Found:
        if place == len(self.indexes):
            reached = 0
            for bits in totals.values():
                reached |= bits >> self.offset
            yield from (
                (chosen, (aim,)) for aim, value in self.aims.items() if reached >> value & 1
            )
            return
        index = self.indexes[place]
        for attacks in (True, False):
            onward: dict[Team, int] = {}
            for team, bits in totals.items():
                for after, amounts in self._ways(index, team, attacks=attacks):
                    if live := shifted(bits, amounts) & self._completable(place + 1, after):
                        onward[after] = onward.get(after, 0) | live
            if onward:
                yield from self._extend(place + 1, (*chosen, index) if attacks else chosen, onward)

    def _completable(self, place: int, team: Team) -> int:
        if place == len(self.indexes):
            return self.goals if team.strength == ENOUGH and team.headroom >= 0 else 0
        if (place, team) not in self.known:
            bits = 0
            for attacks in (True, False):
                for after, amounts in self._ways(self.indexes[place], team, attacks=attacks):
                    bits |= shifted(self._completable(place + 1, after), amounts, -1)
            self.known[place, team] = bits
        return self.known[place, team]

    def _ways(
        self, index: int, team: Team, *, attacks: bool
    ) -> Iterator[tuple[Team, Sequence[int]]]:
        """What the team becomes, and what the die may add to the total."""
        if attacks:
            die = self.attackers.get(index)
            if die and not (die.skills.sidelined and team.has_sidelined):
                yield self._joined(team, die), self.amounts[index]
            return
        yield team, (0,)
        for loan in self.loans.get(index, ()):
            if loan <= min(self.most_fire, self.most_fire + team.headroom):
                self.loans_tried += 1
                if self.loans_tried > MAX_FIRE_WAYS:
                    raise Unreadable(_("There are too many ways to use these Fire dice to check."))
                yield Team(team.strength, team.has_sidelined, team.headroom - loan), (loan,)

    def _joined(self, team: Team, die: Die) -> Team:
        lonely = team.strength == NOBODY and (self.gang_only or die.skills.needs_company)
        return Team(
            NEEDS_COMPANY if lonely else ENOUGH,
            team.has_sidelined or die.skills.sidelined,
            min(team.headroom + die.size - die.value, self.most_fire),
        )
