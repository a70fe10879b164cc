"""Forms for typing cards in, choosing what to print, and uploading art."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Event, Stage
from tournaments.paper.queries import fighters_in
from tournaments.paper.sheets.base import Job, Sheet
from tournaments.paper.wifi import Wifi
from tournaments.shared.forms import UNREMEMBERED, OnceForm, RangesField


class CardOwnerForm(forms.Form):
    owner = forms.CharField(
        label=_("Whose card is it?"),
        max_length=120,
        help_text=_("Type the badge number or the name, and press Enter."),
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
    )


class CardLineForm(OnceForm):
    line = forms.CharField(
        label=_("Next line"),
        max_length=240,
        required=False,
        help_text=_(
            "The opponent's badge number, the marks, then Enter: 12wlw. Enter alone ends the card."
        ),
        widget=forms.TextInput(UNREMEMBERED | {"class": "mono line-input", "autofocus": True}),
    )
    scores = forms.CharField(
        label=_("Scores, if the card has them"),
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "42:31.5 20:38 40:29"}),
    )


PAPERS = {"letter": _("Letter"), "a4": _("A4")}
MAX_COPIES = 200
MAX_WIFI_NAME_BYTES = 32
AS_TYPED = UNREMEMBERED | {"autocapitalize": "none"}


class PrintForm(forms.Form):
    paper = forms.ChoiceField(label=_("Paper"), choices=PAPERS)
    stage = forms.TypedChoiceField(label=_("Stage"), coerce=int)
    round = forms.IntegerField(label=_("Round"), required=False, min_value=1, max_value=10_000)
    badges = RangesField(_("Only these badges"), "12, 40-60")
    copies = forms.IntegerField(label=_("How many pages"), min_value=1, max_value=MAX_COPIES)
    pages = RangesField(_("Only these pages"), "17-30")
    # Taken as typed, since a space at either end can be part of them.
    wifi = forms.CharField(
        label=_("Wifi name"), required=False, strip=False, widget=forms.TextInput(AS_TYPED)
    )
    wifi_password = forms.CharField(
        label=_("Wifi password"),
        required=False,
        strip=False,
        min_length=8,
        max_length=64,
        widget=forms.TextInput(AS_TYPED),
    )

    def __init__(self, query: QueryDict, sheet: Sheet, stages: list[Stage], paper: str) -> None:
        defaults = {"paper": paper, "stage": stages[-1].number, "copies": 1}
        super().__init__(defaults | {key: value for key, value in query.items() if value})
        self.stages = {stage.number: stage for stage in stages}
        self.fields["stage"].choices = [  # type: ignore[attr-defined]
            (stage.number, f"{stage.number}. {gettext(stage.rules.name)}") for stage in stages
        ]
        asked = {"paper", *sheet.asks}
        if sheet.numbered and "copies" not in asked:
            asked.add("pages")
        if len(stages) == 1:
            asked.discard("stage")
        self.fields = {name: field for name, field in self.fields.items() if name in asked}

    def clean_wifi(self) -> str:
        name: str = self.cleaned_data["wifi"]
        if len(name.encode()) > MAX_WIFI_NAME_BYTES:
            raise forms.ValidationError(_("No wifi has a name as long as that."))
        if self.data.get("wifi_password") and not name:
            raise forms.ValidationError(_("Give the wifi’s name as well as its password."))
        return name

    def job(self, event: Event, site: str) -> Job:
        chosen = self.cleaned_data
        options: dict[str, Any] = {
            key: chosen[key] for key in ("badges", "round", "copies") if key in chosen
        }
        if chosen.get("wifi"):
            options["wifi"] = Wifi(chosen["wifi"], chosen["wifi_password"])
        return Job(event, site, self.stages[chosen.get("stage", max(self.stages))], **options)


class ArtForm(forms.Form):
    fighter = forms.ChoiceField(label=_("For everyone who uses"), required=False)
    player = forms.CharField(
        label=_("Or for one player"),
        help_text=_("A name, or a badge number such as #12."),
        required=False,
        max_length=120,
        widget=forms.TextInput({"list": "player-list", "autocomplete": "off"}),
    )
    picture = forms.FileField(
        label=_("Picture"),
        help_text=_("JPEG, PNG, GIF or WebP. A square one fits best."),
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/gif,image/webp"}),
    )

    def __init__(self, event: Event, **arguments: Any) -> None:
        super().__init__(**arguments)
        choices = [("", _("Choose a fighter")), *((name, name) for name in fighters_in(event))]
        self.fields["fighter"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if bool(self.data.get("fighter")) == bool(self.data.get("player", "").strip()):
            raise forms.ValidationError(_("Choose a fighter or a player, but not both."))
