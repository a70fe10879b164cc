"""The order in which players enter a stage, and the places that they leave the event with."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from tournaments.formats.brackets.groups import Qualifier, keep_groups_apart
from tournaments.formats.history import Badge
from tournaments.standings.ranks import Standing
from tournaments.standings.tally import Tally


def seeded(seeds: Mapping[Badge, int | None], rng: Random) -> list[Badge]:
    """Those with a seed come first. Chance orders the rest, and any who share a seed."""
    badges = sorted(seeds)
    rng.shuffle(badges)
    return sorted(badges, key=lambda badge: (seeds[badge] is None, seeds[badge] or 0))


@dataclass(frozen=True)
class Cut:
    through: list[Badge]
    """Best seed first."""
    tied: list[Badge]
    """Those who share a rank across the line, some through and some not."""


def make_cut(
    standings: Sequence[Standing],
    size: int | None,
    rng: Random,
    *,
    gone: Collection[Badge] = (),
    prefer: Sequence[Badge] = (),
) -> Cut:
    """The best who are still here. Level players are ordered by `prefer`, and then by lot."""
    ranks = {row.badge: row.rank for row in standings if row.badge not in gone}
    favour = {badge: position for position, badge in enumerate(prefer)}
    order = sorted(
        seeded(ranks, rng),
        key=lambda badge: (ranks[badge] is None, ranks[badge] or 0, favour.get(badge, len(favour))),
    )
    if size is None or len(order) <= size:
        return Cut(order, [])
    last_in, first_out = ranks[order[size - 1]], ranks[order[size]]
    return Cut(order[:size], [badge for badge in order if ranks[badge] == last_in == first_out])


def for_a_bracket(cut: Cut, standings: Sequence[Standing]) -> Cut:
    """The same players, seeded so that any who shared a group meet late."""
    figures = {row.badge: row.figures for row in standings}
    if len(cut.through) < 3 or not all("group" in figures[badge] for badge in cut.through):
        return cut
    qualifiers = tuple(
        Qualifier(badge, int(figures[badge]["group"]), int(figures[badge]["group_rank"]))
        for badge in cut.through
    )
    return replace(cut, through=list(keep_groups_apart(qualifiers)))


def final_places(stages: Sequence[Sequence[Standing]]) -> list[Standing]:
    """Each player's row from the last stage that they reached, behind all who went further."""
    rows: list[Standing] = list(stages[-1])
    for earlier in reversed(stages[:-1]):
        ahead = {row.badge for row in rows}
        before = {row.badge: row.tally for row in earlier}
        rows = [
            replace(row, earlier=before.get(row.badge, Tally()) + (row.earlier or Tally()))
            for row in rows
        ]
        place_of: dict[int, int] = {}
        for row in earlier:
            if row.badge not in ahead:
                place = None if row.rank is None else place_of.setdefault(row.rank, len(rows) + 1)
                rows.append(replace(row, rank=place))
    return rows
