"""The rematch-free pairing with the least sum of squared differences in points.

Each attempt solves an easier problem, whose cost is a lower bound, and then removes its rematches
by swapping players on equal points, which costs nothing. If that works, the bound is met and the
pairing is the best. The first attempt ignores who has met whom. Each later one respects it in the
score groups where the swapping got stuck, and lets a few stand-ins speak for each other group.
Two players of a club that is kept apart count as having met.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations, groupby
from random import Random

from tournaments.formats.pairing.field import BYE, Field, Pair
from tournaments.formats.pairing.matching import cheapest_matching


def cheapest_pairing(field: Field, rng: Random) -> list[Pair] | None:
    """The bye goes to the strongest claim that allows a pairing. None if nothing does."""
    order = field.players
    rng.shuffle(order)
    if not field.is_odd:
        return _Search(field, order, may_sit_out=[]).run()
    for _claim, claimants in groupby(sorted(order, key=field.claim_to_bye), field.claim_to_bye):
        pairs = _Search(field, order, may_sit_out=list(claimants)).run()
        if pairs is not None:
            return pairs
    return None


def pairing_with_fewest_rematches(field: Field, rng: Random) -> list[Pair]:
    """For a field in which old opponents or clubmates must meet. Every pair is weighed."""
    players = field.players
    rng.shuffle(players)
    # Each weight is more than all the lesser considerations can add up to.
    club_weight = len(players) * max(field.points.values()) ** 2 + 1
    bye_weight = club_weight * (len(players) if field.clubs else 1)
    rematch_weight = bye_weight * (len(players) + 1)
    edges = [
        (
            i,
            j,
            field.meetings(one, other) * rematch_weight
            + field.are_clubmates(one, other) * club_weight
            + field.gap(one, other),
        )
        for (i, one), (j, other) in combinations(enumerate(players), 2)
    ]
    if field.is_odd:
        claims = sorted({field.claim_to_bye(player) for player in players})
        edges += [
            (i, len(players), claims.index(field.claim_to_bye(player)) * bye_weight)
            for i, player in enumerate(players)
        ]
        players.append(BYE)
    return [(players[i], players[j]) for i, j in cheapest_matching(len(players), edges) or []]


class _Search:
    def __init__(self, field: Field, order: list[int], may_sit_out: list[int]) -> None:
        self.field = field
        self.first_claimant = may_sit_out[0] if may_sit_out else None
        self.may_sit_out = set(may_sit_out)
        self.groups: dict[int, list[int]] = defaultdict(list)
        for player in order:
            self.groups[field.points[player]].append(player)

    def run(self) -> list[Pair] | None:
        troubled: set[int] = set()
        pairs: list[Pair] | None = self._neighbours()
        while pairs is not None:
            partner = dict(pairs) | {other: one for one, other in pairs}
            stuck = self._swap_out_rematches(partner)
            if not stuck:
                return [(one, other) for one, other in partner.items() if one < other]
            troubled |= {self.field.points[player] for player in stuck}
            pairs = self._solve_exactly_for(troubled)
        return None

    def _allowed(self, one: int, other: int) -> bool:
        if one == BYE or other == BYE:
            return max(one, other) in self.may_sit_out
        clubs = self.field.clubs
        if one in clubs and clubs[one] == clubs.get(other):
            return False
        return other not in self.field.opponents.get(one, ())

    def _neighbours(self) -> list[Pair]:
        line = [player for points in sorted(self.groups) for player in self.groups[points]]
        if self.first_claimant is not None:
            line.remove(self.first_claimant)
            line += [self.first_claimant, BYE]
        return list(zip(line[::2], line[1::2], strict=True))

    def _swap_out_rematches(self, partner: dict[int, int]) -> list[int]:
        """Mend what can be mended for free, and return the players who are still in a rematch."""
        players = [player for group in self.groups.values() for player in group]
        clashing = [player for player in players if not self._allowed(player, partner[player])]
        for player in clashing:
            if not self._allowed(player, partner[player]):
                self._swap_with_an_equal(player, partner)
        return [player for player in clashing if not self._allowed(player, partner[player])]

    def _swap_with_an_equal(self, player: int, partner: dict[int, int]) -> None:
        rival = partner[player]
        for equal in self.groups[self.field.points[player]]:
            theirs = partner[equal]
            if equal != rival and self._allowed(equal, rival) and self._allowed(player, theirs):
                partner.update({equal: rival, rival: equal, player: theirs, theirs: player})
                return

    def _solve_exactly_for(self, troubled: Collection[int]) -> list[Pair] | None:
        """The cheapest pairing, if players outside the troubled groups had met nobody.

        While two of a group's stand-ins play each other, more of them could not lower the cost.
        So a group is widened only when all of its stand-ins were drawn away.
        """
        points = self.field.points
        widths = {
            level: len(group) if level in troubled else min(len(group), 4 - len(group) % 2)
            for level, group in sorted(self.groups.items())
        }
        while True:
            nodes = [player for level in widths for player in self.groups[level][: widths[level]]]
            pairs = self._match(nodes, troubled)
            spare = {points[a] for a, b in pairs or [] if b != BYE and points[a] == points[b]}
            narrow = [
                level
                for level, width in widths.items()
                if width < len(self.groups[level]) and level not in spare
            ]
            if not narrow:
                break
            for level in narrow:
                widths[level] += 2
        if pairs is None:
            return None
        rest = [player for level in widths for player in self.groups[level][widths[level] :]]
        return pairs + list(zip(rest[::2], rest[1::2], strict=True))

    def _match(self, nodes: list[int], troubled: Collection[int]) -> list[Pair] | None:
        points = self.field.points
        real = {player for player in nodes if points[player] in troubled}
        edges = [
            (i, j, self.field.gap(one, other))
            for (i, one), (j, other) in combinations(enumerate(nodes), 2)
            if one not in real or other not in real or self._allowed(one, other)
        ]
        if self.first_claimant is not None:
            edges += [
                (i, len(nodes), 0)
                for i, player in enumerate(nodes)
                if player in self.may_sit_out
                or (player not in real and points[player] == points[self.first_claimant])
            ]
            nodes = [*nodes, BYE]
        found = cheapest_matching(len(nodes), edges)
        return None if found is None else [(nodes[i], nodes[j]) for i, j in found]
