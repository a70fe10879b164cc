"""The form that takes a private code."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.shared.forms import UNREMEMBERED


class PrivateCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your private code"),
        max_length=40,
        help_text=_("The long one on your private slip, not the short one on your badge."),
        widget=forms.TextInput(UNREMEMBERED | {"class": "mono", "autofocus": True}),
    )
