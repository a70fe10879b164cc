"""The forms for accounts, and how any form shows a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import Refused


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    """While cleaning: a refusal goes beside the field that is being cleaned, or on the form."""
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


class OrganizerForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Letters, digits and @ . + - _ with no spaces.")
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")
        self.fields["password2"].help_text = ""


class SetupForm(OrganizerForm):
    demo = forms.BooleanField(
        label=_("Add demo events"),
        help_text=_("Sample events to look around in. You can delete them at any time."),
        required=False,
        initial=True,
    )
