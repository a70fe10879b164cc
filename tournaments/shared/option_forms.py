"""Forms built from the same options that `--set KEY=VALUE` takes."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext

from tournaments.event_options import Moment, Names, Paragraphs, Zone
from tournaments.formats.options import Choice, Number, Option, Switch
from tournaments.formats.tiebreaks import Tiebreaks
from tournaments.standings.metrics import Metric


class TiebreaksWidget(forms.MultiWidget):
    """A list for each place in the order. Its value is the setting's own text."""

    def __init__(self, metrics: Mapping[str, Metric]) -> None:
        choices = [("", "–"), *((key, gettext(metric.label)) for key, metric in metrics.items())]
        labels = (gettext("Tiebreak %d") % place for place in range(1, len(metrics) + 1))
        super().__init__([forms.Select({"aria-label": label}, choices) for label in labels])

    def decompress(self, value: str | None) -> list[str]:
        return value.split(",") if value else []

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        chosen = filter(None, super().value_from_datadict(data, files, name))
        return ",".join(dict.fromkeys(chosen))


CLOCK_TIME = "%Y-%m-%dT%H:%M"


def field_for(option: Option) -> forms.Field:
    """The services check each value, so these only choose the control."""
    common: dict[str, Any] = {
        "label": gettext(option.label),
        "help_text": gettext(option.help) if option.help else "",
        "initial": _as_shown(option, option.offered or option.default),
        "required": False,
    }
    match option:
        case Switch():
            return forms.BooleanField(**common)
        case Number():
            return forms.IntegerField(min_value=option.lowest, max_value=option.highest, **common)
        case Choice():
            choices = [(key, gettext(label)) for key, label in option.choices.items()]
            return forms.ChoiceField(choices=choices, **common)
        case Zone():
            zones = [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]
            return forms.CharField(widget=forms.Select(choices=zones), **common)
        case Moment():
            return forms.CharField(widget=forms.TextInput({"type": "datetime-local"}), **common)
        case Tiebreaks():
            return forms.CharField(widget=TiebreaksWidget(option.metrics), **common)
        case Names() | Paragraphs():
            return forms.CharField(widget=forms.Textarea({"rows": 3}), **common)
    return forms.CharField(**common)


class OptionsForm(forms.Form):
    """Has a field for each option. `settings` is what to give the service."""

    def __init__(self, options: Iterable[Option], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = list(options)
        self.fields.update({option.key: field_for(option) for option in self.options})

    @property
    def settings(self) -> dict[str, object]:
        return {option.key: self.cleaned_data[option.key] for option in self.options}

    def show(self, values: dict[str, Any]) -> None:
        for option in self.options:
            if option.key in values:
                self.initial[option.key] = _as_shown(option, values[option.key])

    def group(self, options: Iterable[Option]) -> list[forms.BoundField]:
        return [self[option.key] for option in options]

    def in_sight(self, options: Iterable[Option]) -> list[forms.BoundField]:
        return self.group(option for option in options if not option.folded)

    def folded(self, options: Iterable[Option]) -> tuple[list[forms.BoundField], bool]:
        """The other fields, and whether to show them after all, since one is set or wrong."""
        folded = [option for option in options if option.folded]
        return self.group(folded), any(map(self._stands_out, folded))

    def _stands_out(self, option: Option) -> bool:
        field = self[option.key]
        usual = {str(value) for value in (option.default, option.offered, None, "")}
        return bool(field.errors) or str(field.value()) not in usual


def _as_shown(option: Option, value: Any) -> Any:
    if isinstance(value, datetime):
        return value.strftime(CLOCK_TIME)
    if isinstance(value, list | tuple):
        return ("\n" if isinstance(option, Names) else ", ").join(value)
    return value
