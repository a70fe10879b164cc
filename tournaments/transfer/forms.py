from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from tournaments.models import Series


class RestoreForm(forms.Form):
    file = forms.FileField(
        label=_("The event's file"),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    slug = forms.CharField(
        label=_("End of the web address"),
        required=False,
        help_text=_("Leave it blank to keep the old one, which printed links and QR codes need."),
    )


class ChallongeForm(forms.Form):
    file = forms.FileField(
        label=_("The tournament's file"),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    slug = forms.CharField(
        label=_("End of the web address"),
        required=False,
        help_text=_("Such as spring-open. If blank, it is made for you."),
    )
    wins_needed = forms.IntegerField(
        label=_("Rounds to win a match"),
        required=False,
        help_text=_(
            "For matches that are still to be played, and fixed once there are results. If blank, "
            "it is the winners' commonest score, or 3 where nobody kept score."
        ),
    )

    def __init__(self, series: QuerySet[Series], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["series"] = forms.ModelChoiceField(
            series,
            label=_("Series"),
            to_field_name="slug",
            required=False,
            empty_label=_("None"),
            help_text=_("Players become the members who have their names, or else new members."),
            widget=forms.Select if series else forms.HiddenInput,
        )
