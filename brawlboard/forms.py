"""The forms for accounts, and how any form shows a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin, UserCreationForm
from django.contrib.auth.models import User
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


class NewPasswordForm(SetPasswordMixin, forms.Form):
    account = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("-is_superuser", "-is_staff", "username"),
        label=_("Account"),
        empty_label=None,
    )
    password1, password2 = SetPasswordMixin.create_password_fields(
        label1=_("New password"), label2=_("The same again")
    )
    password1.help_text = _("At least 8 characters, and hard to guess.")
    password2.help_text = ""

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(self.cleaned_data.get("account", User()))
