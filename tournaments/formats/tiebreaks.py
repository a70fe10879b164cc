"""The setting that lists a format's tiebreaks, in order."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.options import Text
from tournaments.standings.metrics import TIEBREAKS, Metric


@dataclass(frozen=True, kw_only=True)
class Tiebreaks(Text):
    key: str = "tiebreaks"
    label: str = gettext_noop("Tiebreaks, in order")
    help: str = gettext_noop("Each decides between those whom the last left level.")
    metrics: Mapping[str, Metric] = field(default_factory=TIEBREAKS.copy)

    def parse(self, text: str) -> str:
        keys = text.lower().replace("-", "_").replace(",", " ").split()
        keys = ["batting_average" if key == "average" else key for key in keys]
        if not keys or len(set(keys)) < len(keys) or not set(keys) <= set(self.metrics):
            raise self.refuse(text, _("a list, without repeats, of %s") % ", ".join(self.metrics))
        return ",".join(keys)

    def in_words(self, value: str) -> str:
        return ", ".join(_(metric.label) for metric in self.chosen(value))

    def chosen(self, value: str) -> list[Metric]:
        """Swiss-6 has one list for both its pairings, so each takes those that it knows."""
        keys = [key for key in value.split(",") if key in self.metrics] or self.default.split(",")
        return [self.metrics[key] for key in keys]
