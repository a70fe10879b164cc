from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import MAX_ANNOUNCEMENT_LENGTH


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Tell the hall"),
        help_text=_("It stays on the big screen and the public page until you take it down."),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
