"""Forms for the convention floor: codes, paper cards and invitations."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.results import OnceForm
from tournaments.models import Membership

# A shared screen must not offer one player's code to the next.
UNREMEMBERED = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


class PrivateCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your private code"),
        max_length=40,
        help_text=_("The long one on your private slip, not the short one on your badge."),
        widget=forms.TextInput(UNREMEMBERED | {"class": "mono", "autofocus": True}),
    )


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


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"),
        initial=Membership.Role.SCOREKEEPER,
        widget=forms.RadioSelect,
        choices=[
            (Membership.Role.SCOREKEEPER, _("Scorekeeper: enters results and settles disputes")),
            (Membership.Role.ORGANIZER, _("Co-organizer: does everything but delete the event")),
        ],
    )
    note = forms.CharField(label=_("Who is it for?"), max_length=80, required=False)
