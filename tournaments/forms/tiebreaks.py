"""Choosing the order of the tiebreaks from lists, by their names."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.standings.metrics import TIEBREAKS


class TiebreaksWidget(forms.MultiWidget):
    """A list for each place in the order. Its value is the setting's own text."""

    def __init__(self) -> None:
        choices = [("", "–"), *((key, _(metric.label)) for key, metric in TIEBREAKS.items())]
        labels = (_("Tiebreak %d") % place for place in range(1, len(TIEBREAKS) + 1))
        super().__init__([forms.Select({"aria-label": label}, choices) for label in labels])

    def decompress(self, value: str | None) -> list[str]:
        return value.split(",") if value else []

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        chosen = filter(None, super().value_from_datadict(data, files, name))
        return ",".join(dict.fromkeys(chosen))
