"""Who sits where in a casual game, of any kind: people, bots, and whose screen they use."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.rulebook import Rule
from games.forms.fields import NameField
from games.models.played import new_token
from games.services.seats import name_apart
from games.services.storage import NewSeat


def bot_choices(bots: Mapping[str, Rule]) -> list[tuple[str, str]]:
    return [(key, _("Bot: %(name)s") % {"name": bot.title}) for key, bot in bots.items()]


class SeatingForm(forms.Form):
    """`token` is that of the screen that sent it."""

    seat_parts: tuple[str, ...] = ("name", "bot")

    screens = forms.ChoiceField(
        label=gettext_lazy("Screens"),
        choices=[
            ("shared", gettext_lazy("Share this screen")),
            ("own", gettext_lazy("A phone each: I take the first seat, and hand out the rest")),
        ],
        initial="shared",
        widget=forms.RadioSelect,
    )

    def __init__(
        self, *args: Any, seat_count: int, bots: Mapping[str, Rule], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.seat_numbers, self.token = range(seat_count), new_token()
        holders = [("", _("A person")), *bot_choices(bots)]
        for seat in self.seat_numbers:
            self.fields[f"name{seat}"] = NameField(label=_("Name (optional)"))
            self.fields[f"bot{seat}"] = forms.ChoiceField(
                label=_("Played by"), choices=holders, required=False
            )

    @property
    def seat_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}{seat}"] for part in self.seat_parts] for seat in self.seat_numbers]

    @property
    def seats(self) -> list[NewSeat]:
        """Once the form is valid."""
        given = self.cleaned_data
        names = [given[f"name{seat}"] or self.usual_name(seat) for seat in self.seat_numbers]
        people = [seat for seat in self.seat_numbers if not given[f"bot{seat}"]]
        here = people if given["screens"] == "shared" else people[:1]
        return [
            NewSeat(name, token=self.token if seat in here else "", bot=given[f"bot{seat}"])
            for seat, name in enumerate(_told_apart(names))
        ]

    def usual_name(self, seat: int) -> str:
        """For a seat whose name was left blank."""
        return ""


class InvitationForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"))
    token = forms.CharField(widget=forms.HiddenInput, initial=new_token)


def seats_asked_for(text: object, allowed: range) -> int:
    """The number of seats in an address or a form, or the fewest if it is not allowed."""
    return next((count for count in allowed if str(count) == str(text)), allowed[0])


def _told_apart(names: Sequence[str]) -> list[str]:
    apart: list[str] = []
    for seat, name in enumerate(names):
        others = [*names[:seat], *names[seat + 1 :], *apart]
        apart.append(name_apart(name or f"{_('Player')} {seat + 1}", seat, others))
    return apart
