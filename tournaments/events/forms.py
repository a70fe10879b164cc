"""Forms for an event's settings and staff."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.event_options import (
    EVENT_OPTIONS,
    LIST_OPTIONS,
    LISTING_OPTIONS,
    SIGN_UP_OPTIONS,
    TIME_OPTIONS,
)
from tournaments.events.copying import next_slug
from tournaments.formats.base import Format
from tournaments.formats.presets import FEWEST_PLAYERS, MOST_PLAYERS, Offer, Preset, StagePlan
from tournaments.models import Event, Membership
from tournaments.shared.option_forms import CLOCK_TIME, OptionsForm
from tournaments.shared.queries.events import current_settings, settings_mark

DEFAULT_LENGTH = timedelta(hours=24)


class EventForm(OptionsForm):
    name = forms.CharField(label=_("Name"), max_length=120)

    def __init__(self, rules: Format, **kwargs: Any) -> None:
        super().__init__((*EVENT_OPTIONS, *rules.options), **kwargs)
        self.rules = rules

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (gettext(self.rules.name), self.in_sight(self.rules.options)),
            (gettext("Hours"), [*self.group(TIME_OPTIONS), self["timezone"]]),
            (gettext("Reports"), [self["self_join"], self["confirmation"], self["required_check"]]),
            (gettext("Fighters"), [self["legal_only"], *self.group(LIST_OPTIONS)]),
        ]

    @property
    def folded_sections(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """What a simple event does without. Each is open if anything in it is set or wrong."""
        groups = {
            gettext("Description, room and listing"): self.group(LISTING_OPTIONS),
            gettext("Places and waiting list"): self.group(SIGN_UP_OPTIONS),
        }
        more, is_open = self.folded(self.rules.options)
        of_format = [(gettext("More settings of the format"), more, is_open)] if more else []
        return of_format + [
            (summary, fields, any(field.value() or field.errors for field in fields))
            for summary, fields in groups.items()
        ]


class NewEventForm(EventForm):
    slug = forms.SlugField(
        label=_("End of the web address"),
        max_length=60,
        required=False,
        help_text=_("Such as spring-open, for /events/spring-open/. If blank, it is made for you."),
    )

    # When the offered hours start. The page's script moves them with the zone, and says so.
    offered_from = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    script_moves_hours = forms.BooleanField(required=False, widget=forms.HiddenInput)

    later_stages: Sequence[StagePlan] = ()

    def __init__(self, rules: Format, zone: ZoneInfo, **kwargs: Any) -> None:
        super().__init__(rules, **kwargs)
        self.show({"timezone": zone.key, "self_join": True})
        self.zone = zone
        if not rules.has_rounds:
            start = timezone.now().astimezone(UTC).replace(second=0, microsecond=0)
            self.initial["offered_from"] = start.isoformat()
            self.show(self._offered(start))

    @property
    def settings(self) -> dict[str, object]:
        """Hours that are still as offered mean from now, whichever zone was chosen."""
        settings = super().settings
        start = self.cleaned_data["offered_from"]
        if not start or self.cleaned_data["script_moves_hours"]:
            return settings
        for key, moment in self._offered(start).items():
            if settings[key] != moment.strftime(CLOCK_TIME):
                break  # An end follows the start only while that is as offered too.
            settings[key] = moment.isoformat()
        return settings

    def _offered(self, start: datetime) -> dict[str, datetime]:
        # Added in UTC, so that a change of the clocks leaves it at 24 real hours.
        hours = {"starts_at": start, "ends_at": start.astimezone(UTC) + DEFAULT_LENGTH}
        return {key: moment.astimezone(self.zone) for key, moment in hours.items()}

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:60]
        return slug or f"event-{Event.objects.count() + 1}"


class SizeForm(forms.Form):
    """What the presets are worked out for. A blank means the usual."""

    players = forms.IntegerField(
        label=_("How many players?"),
        initial=16,
        min_value=FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        required=False,
    )
    hours = forms.FloatField(
        label=_("How many hours?"), initial=3, min_value=0.5, max_value=168, required=False
    )

    def __init__(self, asked: Mapping[str, Any]) -> None:
        fields = self.base_fields.items()
        super().__init__({key: asked.get(key, "").strip() or each.initial for key, each in fields})

    def offer_of(self, preset: Preset) -> Offer:
        return preset.offer(self.cleaned_data["players"], self.cleaned_data["hours"])


class PresetEventForm(NewEventForm):
    """The same form, filled in, so that it can be sent as it stands."""

    def __init__(self, offer: Offer, zone: ZoneInfo, **kwargs: Any) -> None:
        first, *self.later_stages = offer.plan.stages
        super().__init__(first.rules, zone, **kwargs)
        self.offer = offer
        self.show(first.settings)
        today = date_format(timezone.now().astimezone(zone), "j M Y")
        self.initial["name"] = f"{gettext(offer.preset.name)}, {today}"

    @property
    def has_wrong_settings(self) -> bool:
        return bool(self.errors.keys() - {"name", "prize"})

    def clean_slug(self) -> str:
        """An address that is made out of sight must be free, as for a second event on one day."""
        slug = super().clean_slug()
        is_taken = not self.cleaned_data["slug"] and Event.objects.filter(slug=slug).exists()
        return next_slug(slug) if is_taken else slug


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


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"),
        initial=Membership.Role.SCOREKEEPER,
        widget=forms.RadioSelect,
        choices=[
            (Membership.Role.SCOREKEEPER, _("Scorekeeper: enters results and settles disputes")),
            (Membership.Role.ORGANIZER, _("Co-organizer: does everything but delete the event")),
        ],
    )
    note = forms.CharField(label=_("Who is it for?"), max_length=80, required=False)
