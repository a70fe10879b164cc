"""Ranking by a list of metrics, each of which separates those whom the last left level."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from brawlboard.core.i18n import gettext as _
from tournaments.formats.history import Badge
from tournaments.standings.metrics import Metric
from tournaments.standings.ranks import Standing
from tournaments.standings.records import Records
from tournaments.standings.workings import Working


class Ladder:
    def __init__(
        self, records: Records, badges: Iterable[Badge], metrics: Sequence[Metric]
    ) -> None:
        self.records, self.metrics = records, metrics
        self.figures: dict[Badge, dict[str, Fraction | int]] = {badge: {} for badge in badges}
        # The sets of level players, best first: before each metric, and after the last.
        self.steps = [[set(self.figures)]]
        for metric in metrics:
            self.steps.append([part for tie in self.steps[-1] for part in self._split(tie, metric)])

    def _split(self, level: set[Badge], metric: Metric) -> list[set[Badge]]:
        by_value: dict[Fraction | int, set[Badge]] = defaultdict(set)
        for badge in level:
            value = self.figures[badge][metric.key] = metric.value(self.records, badge, level)
            by_value[value].add(badge)
        return [by_value[value] for value in sorted(by_value, reverse=True)]

    def standings(self) -> list[Standing]:
        ranked: list[Standing] = []
        for level in self.steps[-1]:
            place = len(ranked) + 1
            ranked += [
                Standing(badge, self.records.tallies[badge], self.figures[badge], place)
                for badge in sorted(level)
            ]
        return ranked

    def workings(self, badge: Badge) -> list[Working]:
        return [
            Working(
                _(metric.label),
                _(metric.definition) % {"floor": self.records.floor_as_given},
                metric.arithmetic(self.records, badge, level),
                metric.terms(self.records, badge, level),
            )
            for metric, step in zip(self.metrics, self.steps, strict=False)
            for level in step
            if badge in level
        ]
