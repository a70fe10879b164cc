"""One Swiss round, by the five rules in their order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from tournaments.formats.pairing.cheapest import cheapest_pairing, pairing_with_fewest_rematches
from tournaments.formats.pairing.field import BYE, Field, Pair, bye_in
from tournaments.formats.pairing.lookahead import EXACT_UP_TO, Outlook, Planner, cannot_get_stuck

LOOK_AHEAD_UP_TO = 128
"""Larger fields could get stuck only after more than 64 rounds."""

ALTERNATIVES_TRIED = 24
WEIGH_EVERY_PAIR_UP_TO = 128


@dataclass(frozen=True)
class Choice:
    pairs: list[Pair]
    """The matches, and whoever sits out paired with `BYE`."""
    looked_ahead: bool = False
    """Whether a closer pairing was passed over, to keep later rounds pairable."""


def choose_round(
    field: Field, rng: Random, *, later_rounds: int = 0, allow_rematches: bool = False
) -> Choice | None:
    """None if every pairing has a rematch, and those are not allowed."""
    closest = _closest(field, rng)
    if closest is None:
        return Choice(pairing_with_fewest_rematches(field, rng)) if allow_rematches else None
    if cannot_get_stuck(field, later_rounds) or len(field.points) > LOOK_AHEAD_UP_TO:
        return Choice(closest)
    pairs = _LookAhead(field, rng).best(closest, min(later_rounds, len(field.points) - 1))
    return Choice(pairs, looked_ahead=_merit(field, pairs) != _merit(field, closest))


def _closest(field: Field, rng: Random) -> list[Pair] | None:
    """Clubmates meet only if nothing else pairs the field, and then as few as can be."""
    club, size = field.largest_club()
    fits = 2 * size <= len(field.points) + 1
    pairs = cheapest_pairing(field, rng) if fits else None
    if pairs is not None or not field.clubs:
        return pairs
    if not fits and len(field.points) > WEIGH_EVERY_PAIR_UP_TO:
        # Most are of one club, so the fewest of them meet when no two of the others do.
        others = dict.fromkeys((p for p in field.points if field.clubs.get(p) != club), "others")
        pairs = cheapest_pairing(replace(field, clubs=others), rng)
    pairs = pairs or pairing_with_fewest_rematches(field, rng)
    return None if any(field.meetings(*pair) for pair in pairs) else pairs


def _merit(field: Field, pairs: list[Pair]) -> tuple[tuple[int, int], int]:
    return field.claim_to_bye(bye_in(pairs)), field.cost(pairs)


class _LookAhead:
    def __init__(self, field: Field, rng: Random) -> None:
        self.field, self.rng = field, rng
        self.order = field.players
        rng.shuffle(self.order)
        self.index = {player: i for i, player in enumerate(self.order)} | {BYE: BYE}
        self.outlook = Outlook.of(field, self.order)
        self.planner = Planner()

    def best(self, closest: list[Pair], later_rounds: int) -> list[Pair]:
        """The best pairing among those that leave the most rounds pairable."""
        second_bye = self._byes_had(closest) > min(self.outlook.byes) and self.field.is_odd
        for rounds in range(later_rounds, 0, -1):
            if self._leaves(closest, rounds):
                break
            # A plan shares byes fairly, so none exists when this very round cannot.
            plan = [] if second_bye else self.planner.plan(self.outlook, rounds + 1)
            if plan is None:
                continue
            for pairs in self._alternatives(closest, plan):
                if self._leaves(pairs, rounds):
                    return pairs
        return closest

    def _byes_had(self, pairs: list[Pair]) -> int:
        return self.field.claim_to_bye(bye_in(pairs))[0]

    def _leaves(self, pairs: list[Pair], rounds: int) -> bool:
        after = self.outlook.after((self.index[one], self.index[other]) for one, other in pairs)
        return self.planner.plan(after, rounds) is not None

    def _by_badge(self, pairs: list[Pair]) -> list[Pair]:
        return [(self.order[i], BYE if j == BYE else self.order[j]) for i, j in pairs]

    def _alternatives(self, closest: list[Pair], plan: list[list[Pair]]) -> list[list[Pair]]:
        if len(self.order) <= EXACT_UP_TO:
            found = [self._by_badge(pairs) for pairs in self._every_pairing()]
        else:
            found = [*self._near(closest), *(self._by_badge(pairs) for pairs in plan)]
        fair = [pairs for pairs in found if self._byes_had(pairs) == self._byes_had(closest)]
        most = self.field.club_matches(closest)
        fair = [pairs for pairs in fair if self.field.club_matches(pairs) <= most]
        self.rng.shuffle(fair)
        return sorted(fair, key=lambda pairs: _merit(self.field, pairs))

    def _every_pairing(self) -> Iterator[list[Pair]]:
        everyone = self.outlook.everyone
        if not self.field.is_odd:
            yield from self.planner.pairings(self.outlook, everyone)
            return
        for player in range(self.outlook.size):
            for pairs in self.planner.pairings(self.outlook, everyone & ~(1 << player)):
                yield [*pairs, (player, BYE)]

    def _near(self, closest: list[Pair]) -> Iterator[list[Pair]]:
        """The closest pairings that each do without one match of `closest`."""
        met = self.field.opponents
        for one, other in [pair for pair in closest if BYE not in pair][:ALTERNATIVES_TRIED]:
            banned = {one: [*met.get(one, ()), other], other: [*met.get(other, ()), one]}
            pairs = _closest(replace(self.field, opponents={**met, **banned}), self.rng)
            if pairs is not None:
                yield pairs
