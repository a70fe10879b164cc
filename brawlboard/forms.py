"""The forms for accounts and restoring, and how any form shows a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin, UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import Refused
from brawlboard.storage.backups.folder import Backup, Occasion, kept_backups
from brawlboard.storage.backups.second import second_backups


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

    def validate_password_for_user(
        self, user: User, password_field_name: str = "password1"
    ) -> None:
        """Django blames a weak password on its confirmation."""
        super().validate_password_for_user(user, password_field_name)  # type: ignore[misc]  # The stubs lack it.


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
        self.validate_password_for_user(self.cleaned_data.get("account", User()), "password1")


OCCASIONS = {
    Occasion.AUTOMATIC: "",
    Occasion.BEFORE_UPGRADE: _("before an upgrade"),
    Occasion.BEFORE_RESTORE: _("before a restore"),
    Occasion.SALVAGED: _("salvaged"),
}


class RestoreBackupForm(forms.Form):
    backup = forms.ChoiceField(
        label=_("A backup that Brawlboard kept"),
        required=False,
        error_messages={"invalid_choice": _("That backup is no longer there. Choose another.")},
    )
    file = forms.FileField(
        label=_("A backup file"),
        required=False,
        help_text=_("Its name ends in .sqlite3. On a stick, look in “Brawlboard backups”."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        places = {
            _("On this computer"): kept_backups(),
            _("In the second folder"): second_backups(),
        }
        groups = [
            (place, [(str(backup.file), _described(backup)) for backup in backups])
            for place, backups in places.items()
            if backups
        ]
        if groups or self.data.get("backup"):
            self.fields["backup"].choices = [("", _("Choose one")), *groups]  # type: ignore[attr-defined]
            self.fields["file"].label = _("Or a backup file")
        else:
            del self.fields["backup"]

    def clean(self) -> None:
        given = [name for name, value in self.cleaned_data.items() if value]
        if not self.errors and len(given) != 1:
            raise forms.ValidationError(_("Choose one backup: from the list, or as a file."))

    def open_chosen(self) -> IO[bytes]:
        chosen: IO[bytes] | None = self.cleaned_data["file"]
        return chosen or Path(self.cleaned_data["backup"]).open("rb")


def _described(backup: Backup) -> str:
    return ", ".join(str(part) for part in (backup.when, OCCASIONS[backup.occasion]) if part)
