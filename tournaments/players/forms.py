"""Forms about players."""

import random
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.codes import new_token
from tournaments.models import Entry, Event, Member, SignUp
from tournaments.names import MAX_BADGE, MAX_NAME_LENGTH, player_key
from tournaments.players.offers import Offers
from tournaments.shared.forms import RangesField
from tournaments.shared.members import MAX_CONTACT_LENGTH


class FighterForm(forms.Form):
    """Its page includes shared/_fighter_list.html, which offers the admitted fighters."""

    fighter = forms.CharField(
        label=_("Fighter"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"list": "fighter-list", "autocomplete": "off"}),
    )

    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["fighter"].required = event.stage.rules.needs_fighter


class OwnFighterForm(FighterForm):
    """A player's own choice, drawn by scorecard/_choose_fighter.html with tiles under the box.

    A script copies a tapped tile into the box. Without one, the tile arrives beside it.
    """

    use_required_attribute = False  # The browser would insist on the box, though a tile will do.

    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(event, **kwargs)
        self.offers = Offers(event)
        box = self.fields["fighter"]
        box.help_text = _("Tap one below, or type to search.")
        box.widget.attrs |= {
            "hx-get": reverse("events:fighters", args=[event.slug]),
            "hx-trigger": "input delay:250ms",
            "hx-target": "#fighter-tiles",
            "hx-sync": "this:replace",
        }
        if tapped := self._tapped():
            self.data = {name: self.data[name] for name in self.data} | {"fighter": tapped}

    def _tapped(self) -> str:
        """A tile cannot be unticked, so a name that was typed on this page comes before it."""
        if self.data.get("fighter", "").strip() not in ("", self.data.get("fighter_shown")):
            return ""
        if self.data.get("tile") == "" and self.offers.starters:  # Choose for me.
            # By the form's token where it has one, so that sending it twice chooses alike.
            return random.Random(self.data.get("token")).choice(self.offers.starters).name
        return str(self.data.get("tile", ""))


class JoinForm(OwnFighterForm):
    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("Everyone will see it. A nickname is fine."),
        widget=forms.TextInput({"required": True}),
    )
    token = forms.RegexField(r"^[0-9a-f]{32}$", initial=new_token, widget=forms.HiddenInput)

    field_order = ["name", "fighter"]

    def is_by(self, member: Member) -> bool:
        """A phone may be lent to a friend, who types another name."""
        return self.is_valid() and player_key(self.cleaned_data["name"]) == member.key

    def namesake_in(self, event: Event) -> Entry | SignUp | Member | None:
        """Somebody who may be this very person, until they say otherwise."""
        if not (self.is_valid() and event.self_join):
            return None
        key = player_key(self.cleaned_data["name"])
        same: list[Entry | SignUp | Member] = [*event.entries.filter(key=key)]
        same += [each for each in event.sign_ups.all() if player_key(each.name) == key]
        same += event.series.members.filter(key=key) if event.series else []
        is_resent = any(each.token == self.cleaned_data["token"] for each in same)
        if (
            not same
            or is_resent
            or self.data.get("other_than") == str(getattr(same[0], "badge", "waiting"))
        ):
            return None
        return same[0]


class PlayerForm(FighterForm):
    name = forms.CharField(label=_("Display name"), max_length=MAX_NAME_LENGTH)
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=MAX_BADGE, required=False)
    club = forms.CharField(
        label=_("Club"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=_("Or a family or a shop. A Swiss can keep its players apart at first."),
    )
    full_name = forms.CharField(label=_("Full name"), max_length=MAX_NAME_LENGTH, required=False)
    contact = forms.CharField(
        label=_("Contact"),
        max_length=MAX_CONTACT_LENGTH,
        required=False,
        help_text=_("Only the desk sees the full name and contact."),
    )

    field_order = ["name", "fighter"]


class NewPlayerForm(PlayerForm):
    badge = forms.IntegerField(
        label=_("Badge number"),
        min_value=0,
        max_value=MAX_BADGE,
        required=False,
        help_text=_("If blank, the next free one."),
    )


class EditPlayerForm(PlayerForm):
    seen_details = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, entry: Entry, **kwargs: Any) -> None:
        details = {
            "name": entry.name,
            "fighter": entry.fighter_name,
            "seed": entry.seed,
            "club": entry.club,
            "full_name": entry.player.full_name,
            "contact": entry.player.contact,
        }
        super().__init__(entry.event, initial=details | {"seen_details": ascii(details)}, **kwargs)


class CopyRosterForm(forms.Form):
    source = forms.ModelChoiceField(
        Event.objects.none(), label=_("Event"), to_field_name="slug", empty_label=_("Choose…")
    )
    badges = RangesField(_("Only these badges"), "12, 40-60")
    with_dropped = forms.BooleanField(label=_("Include those who dropped out"), required=False)

    def __init__(self, events: QuerySet[Event], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["source"].queryset = events  # type: ignore[attr-defined]
