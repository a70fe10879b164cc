"""The forms at the desk of a series."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.events.services import INVITABLE
from tournaments.models import Member, Series
from tournaments.names import MAX_BADGE, MAX_NAME_LENGTH
from tournaments.paper.forms import PAPERS
from tournaments.series.options import SERIES_OPTIONS
from tournaments.series.services.events import Likeness
from tournaments.shared.forms import RangesField
from tournaments.shared.members import MAX_CONTACT_LENGTH
from tournaments.shared.option_forms import OptionsForm


class NewSeriesForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    slug = forms.SlugField(
        label=_("End of the web address"),
        max_length=60,
        required=False,
        help_text=_("Such as club, for /series/club/. If blank, it is made for you."),
    )

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:60]
        return slug or f"series-{Series.objects.count() + 1}"


class SettingsForm(OptionsForm):
    name = forms.CharField(label=_("Name"), max_length=120)

    def __init__(self, series: Series, **kwargs: Any) -> None:
        super().__init__(SERIES_OPTIONS, initial={"name": series.name}, **kwargs)
        values = {option.key: getattr(series, option.key) for option in SERIES_OPTIONS}
        self.show(values | {"place_points": list(map(str, series.place_points))})


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Display name"), max_length=MAX_NAME_LENGTH)
    full_name = forms.CharField(label=_("Full name"), max_length=MAX_NAME_LENGTH, required=False)
    contact = forms.CharField(
        label=_("Contact"),
        max_length=MAX_CONTACT_LENGTH,
        required=False,
        help_text=_("Only the desk sees the full name and contact."),
    )


class NewMemberForm(MemberForm):
    badge = forms.IntegerField(
        label=_("Badge number"),
        min_value=0,
        max_value=MAX_BADGE,
        required=False,
        help_text=_("If blank, the next free one."),
    )


class MergeForm(forms.Form):
    other = forms.CharField(
        label=_("Their other name or badge"),
        max_length=120,
        help_text=_("A name, or a badge number such as #12."),
    )


class MatchesForm(forms.Form):
    """A choice for each player who may be a member already."""

    NEW = "new"

    def __init__(self, found: list[Likeness], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.newcomers = [each.entry for each in found if not each.candidates]
        for each in found:
            if each.candidates:
                choices = [(str(member.badge), _described(member)) for member in each.candidates]
                self.fields[f"badge-{each.entry.badge}"] = forms.ChoiceField(
                    label=str(each.entry),
                    help_text=each.entry.player.contact,
                    choices=[
                        ("", gettext("Choose…")),
                        *choices,
                        (self.NEW, gettext("A new member")),
                    ],
                    initial=each.member.badge if each.member else "" if each.in_doubt else self.NEW,
                )

    @property
    def chosen(self) -> dict[int, int | None]:
        return {
            int(name.removeprefix("badge-")): None if value == self.NEW else int(value)
            for name, value in self.cleaned_data.items()
        }


def _described(member: Member) -> str:
    return f"{member} ({member.contact})" if member.contact else str(member)


class StaffForm(forms.Form):
    user = forms.ModelChoiceField(User.objects.none(), label=_("Who"), empty_label=_("Choose…"))
    role = forms.ChoiceField(label=_("Role"), choices=[(each, each.label) for each in INVITABLE])

    def __init__(self, users: QuerySet[User], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["user"].queryset = users  # type: ignore[attr-defined]


class PrintPassesForm(forms.Form):
    paper = forms.ChoiceField(label=_("Paper"), choices=PAPERS)
    badges = RangesField(_("Only these badges"), "12, 40-60")


class RestoreSeriesForm(forms.Form):
    file = forms.FileField(
        label=_("The file of the series"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
