"""Looks for a round's points under each way that the round could have closed."""

from collections.abc import Sequence
from functools import cache, lru_cache

from games.engine import Lineup
from games.engine.rules import Rules
from games.scorecheck.closings import Closing, closings
from games.scorecheck.dealing import Allowance, Dealer
from games.scorecheck.fates import fates_of
from games.scorecheck.plan import FateFinder, Plan, fate_finders, plan_side

Lineups = tuple[Lineup, ...]
_Way = tuple[Lineups, FateFinder, Closing]

BREADTHS = (16, 200, 2000)  # How many deals are followed at once, on each try.
ALLOWANCE = 2_000_000  # For all of a table's rounds. It bounds the time that the event is locked.


class TableSearch:
    """For one table. It keeps what a later round can use again."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.allowance = rules, Allowance(ALLOWANCE)
        self._plans = cache(_plans)
        self._dealer = lru_cache(maxsize=12)(self._new_dealer)

    def finds(self, choices: Sequence[Lineups], index: int, points: Sequence[int]) -> bool | None:
        """For the round with this index. None when the points were neither found nor ruled out."""
        waiting = [way for lineups in choices for way in self._ways(lineups, index, points)]
        for breadth in BREADTHS:
            undecided = []
            for way in waiting:
                dealer = self._dealer(*way)
                found = dealer.search(points, breadth, self.allowance) if dealer else None
                if found:
                    return True
                if found is None:
                    undecided.append(way)
            waiting = undecided
        return None if waiting else False

    def _ways(self, lineups: Lineups, index: int, points: Sequence[int]) -> list[_Way]:
        def promise(closing: Closing) -> list[tuple[int, int]]:
            # A half point is most often for a die that was kept, and so is the best score.
            return sorted(((points[s] % 2, points[s]) for s in closing.standing), reverse=True)

        *knockouts, all_pass = closings(self.rules, lineups, index)
        knockouts.sort(key=promise, reverse=True)
        ways: list[_Way] = [(lineups, fates_of, closing) for closing in knockouts]
        return ways + [(lineups, find, all_pass) for find in fate_finders(lineups)]

    def _new_dealer(self, lineups: Lineups, find: FateFinder, closing: Closing) -> Dealer | None:
        plans = self._plans(lineups, find)
        return Dealer(plans, closing) if self.allowance.spend(Dealer.cost(plans)) else None


def _plans(lineups: Lineups, find: FateFinder) -> list[Plan]:
    plans = []
    for seat, own in enumerate(lineups):
        # To one side's dice, all the others are a single rival.
        dice = tuple(die for other in lineups[:seat] + lineups[seat + 1 :] for die in other.recipe)
        plans.append(plan_side(own, own._replace(recipe=dice), find))
    return plans
