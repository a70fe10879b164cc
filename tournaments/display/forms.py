from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models.awards import MAX_TITLE_LENGTH
from tournaments.models.events import MAX_ANNOUNCEMENT_LENGTH


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Tell the hall"),
        help_text=_("It stays on the big screen and the public page until you take it down."),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class AwardForm(forms.Form):
    title = forms.CharField(
        label=_("Award"), help_text=_("Such as Best costume."), max_length=MAX_TITLE_LENGTH
    )
    player = forms.CharField(
        label=_("Player"),
        help_text=_("A name, or a badge number as #12."),
        widget=forms.TextInput({"autocomplete": "off", "list": "award-names"}),
    )
