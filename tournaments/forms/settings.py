"""Forms for an event's settings, built from the options that the commands also read."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.event_options import EVENT_OPTIONS, LIST_OPTIONS, TIME_OPTIONS, Moment, Names, Zone
from tournaments.formats.base import Format
from tournaments.formats.options import Choice, Number, Option, Switch
from tournaments.formats.swiss import Tiebreaks
from tournaments.forms.tiebreaks import TiebreaksWidget
from tournaments.models import Event
from tournaments.selectors.events import current_settings, settings_mark

CLOCK_TIME = "%Y-%m-%dT%H:%M"
DEFAULT_LENGTH = timedelta(hours=24)


def field_for(option: Option) -> forms.Field:
    """The services check each value, so these only choose the control."""
    common: dict[str, Any] = {
        "label": gettext(option.label),
        "help_text": gettext(option.help) if option.help else "",
        "initial": _as_shown(option, option.default),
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
            common["help_text"] = gettext("Each decides between those whom the last left level.")
            return forms.CharField(widget=TiebreaksWidget, **common)
        case Names():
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


class EventForm(OptionsForm):
    name = forms.CharField(label=_("Name"), max_length=120)

    def __init__(self, rules: Format, **kwargs: Any) -> None:
        super().__init__((*EVENT_OPTIONS, *rules.options), **kwargs)
        self.rules = rules

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (gettext(self.rules.name), self.group(self.rules.options)),
            (gettext("Hours"), [*self.group(TIME_OPTIONS), self["timezone"]]),
            (gettext("Reports"), [self["self_join"], self["confirmation"], self["required_check"]]),
            (gettext("Fighters"), [self["legal_only"], *self.group(LIST_OPTIONS)]),
        ]


class NewEventForm(EventForm):
    slug = forms.SlugField(
        label=_("Address"),
        max_length=60,
        required=False,
        help_text=_("The end of the event's web address. If blank, it is made from the name."),
    )

    def __init__(self, rules: Format, zone: ZoneInfo, **kwargs: Any) -> None:
        super().__init__(rules, **kwargs)
        self.show({"timezone": zone.key, "self_join": True})
        if not rules.paired:
            # Added in UTC, so that a change of the clocks leaves it at 24 real hours.
            start = timezone.now().astimezone(UTC).replace(second=0, microsecond=0)
            hours = {"starts_at": start, "ends_at": start + DEFAULT_LENGTH}
            self.show({key: moment.astimezone(zone) for key, moment in hours.items()})

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:60]
        return slug or f"event-{Event.objects.count() + 1}"


class EditEventForm(EventForm):
    seen_settings = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(event.stage.rules, **kwargs)
        self.initial.update(name=event.name, seen_settings=settings_mark(event))
        self.show(
            {
                key: value.astimezone(event.zone) if isinstance(value, datetime) else value
                for key, value in current_settings(event).items()
            }
        )

    @property
    def settings(self) -> dict[str, object]:
        """Only what changed, though a new zone means the clock times on the form anew."""
        changed = set(self.changed_data)
        if "timezone" in changed:
            changed.update(option.key for option in TIME_OPTIONS)
        return {key: value for key, value in super().settings.items() if key in changed}


def _as_shown(option: Option, value: Any) -> Any:
    if isinstance(value, datetime):
        return value.strftime(CLOCK_TIME)
    if isinstance(value, list | tuple):
        return ("\n" if isinstance(option, Names) else ", ").join(value)
    return value
