"""Forms that take a result, on a player's card and at the desk."""

from functools import lru_cache
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from brawlboard.core.limits import MAX_BODY_BYTES, MAX_PLAYERS
from brawlboard.forms import refusals_as_errors
from tournaments.checks.submission import Submission
from tournaments.files.records import read_record
from tournaments.formats.outcome import Outcome
from tournaments.models import Stage
from tournaments.shared.forms import OnceForm, UploadForm

ROOM_FOR_TIES = 3


class RecordField(forms.FileField):
    """An uploaded game record, read as JSON. The referee judges what it says."""

    def __init__(self) -> None:
        super().__init__(
            label=_("Game record"),
            required=False,
            help_text=_("A JSON file. Every move is replayed, and the result comes from it."),
        )

    def clean(self, data: Any, initial: Any = None) -> Any:
        file: UploadedFile | None = super().clean(data, initial)
        if not file:
            return None
        with refusals_as_errors():
            return read_record(file.read(MAX_BODY_BYTES + 1))


class ReportForm(OnceForm):
    """The next line of a scorecard: an opponent, and a mark to tap for each round."""

    opponent = forms.CharField(
        max_length=120, error_messages={"required": _("Choose your opponent.")}
    )
    record = RecordField()
    on_time = forms.BooleanField(label=_("Time was called before we finished"), required=False)
    meeting = forms.ChoiceField(choices=[("same", "same"), ("new", "new")], required=False)

    def __init__(self, card: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.card = card
        self.wins_needed = card.stage.settings.get("wins_needed", 1)
        self.round_numbers = range(1, 2 * self.wins_needed + ROOM_FOR_TIES)
        for number in self.round_numbers:
            choices = [(mark, mark) for mark in "WLT"]
            self.fields[f"mark{number}"] = forms.ChoiceField(choices=choices, required=False)
            for side in ("mine", "theirs"):
                self.fields[f"{side}{number}"] = forms.CharField(max_length=10, required=False)

    @property
    def rounds(self) -> list[dict[str, Any]]:
        return [
            {"number": number, "is_spare": number >= 2 * self.wins_needed}
            | {part: self[f"{part}{number}"] for part in ("mark", "mine", "theirs")}
            for number in self.round_numbers
        ]

    @property
    def opponent_options(self) -> SafeString:
        card, language, chosen = self.card, get_language(), self["opponent"].value()
        options = (
            _opponent_option(
                entry.badge,
                entry.name,
                fighter=(fighter.fighter_name, fighter.recipe),
                meetings_left=card.meetings_left(entry),
                is_chosen=chosen == f"#{entry.badge}",
                language=language,
            )
            for entry in card.opponents
            for fighter in [card.fighter_of(entry)]
        )
        return SafeString("".join(options))

    @property
    def shows_scores(self) -> bool:
        typed = any(each["mine"].value() or each["theirs"].value() for each in self.rounds)
        return typed or self.card.event.required_check == "scores"

    @property
    def new_meeting(self) -> bool | None:
        return {"new": True, "same": False}.get(self.cleaned_data["meeting"])

    def submission(self) -> Submission:
        data = self.cleaned_data
        played = [number for number in self.round_numbers if data[f"mark{number}"]]
        pairs = [(data[f"mine{number}"], data[f"theirs{number}"]) for number in played]
        result = "".join(data[f"mark{number}"] for number in played)
        return Submission(
            result=f"{result} time" if data["on_time"] else result,
            scores=" ".join(":".join(pair) if any(pair) else "-" for pair in pairs),
            record=data["record"],
        )

    def clean(self) -> None:
        data = self.cleaned_data
        marked = any(data.get(f"mark{number}") for number in self.round_numbers)
        if not (marked or data.get("record") is not None or data.get("on_time") or self.errors):
            raise forms.ValidationError(_("Tap W or L for each round."))


@lru_cache(maxsize=MAX_PLAYERS)
def _opponent_option(
    badge: int,
    name: str,
    *,
    fighter: tuple[str, str],
    meetings_left: int | None,
    is_chosen: bool,
    language: str,
) -> SafeString:
    """Kept, since hundreds of cards each list the same hundreds of players."""
    left = "" if meetings_left is None else f" · {gettext('%d left') % meetings_left}"
    return format_html(
        '<option value="#{0}" data-name="{1}" data-fighter="{2}" data-recipe="{3}"{4}>'
        "{1}&lrm; #{0}{5}</option>",  # Or a right-to-left name would turn the numbers round.
        *(badge, name, *fighter, " selected" if is_chosen else "", left),
    )


def example_win(stage: Stage) -> Outcome:
    """A result that this stage would accept, to show how one is written."""
    more_wins = stage.settings.get("wins_needed", 1) - 1
    return Outcome.of_marks("WL" + "W" * more_wins if more_wins else "W")


class ResultForm(forms.Form):
    result = forms.CharField(
        label=_("Result"),
        max_length=220,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scores = forms.CharField(
        label=_("Scores"),
        required=False,
        help_text=_("A pair for each round, like 42:31.5 20:38 40:29, or - for one not noted."),
    )
    record = RecordField()

    def __init__(self, stage: Stage, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["result"].widget.attrs["placeholder"] = example_win(stage).marks

    def submission(self) -> Submission:
        data = self.cleaned_data
        return Submission(data["result"], data["scores"], data["record"], time=data.get("time", ""))


class EnterResultForm(OnceForm, ResultForm):
    """Its page includes partials/player_list.html, which offers the players."""

    player = forms.CharField(
        label=_("Player"), widget=forms.TextInput({"list": "player-list", "autocomplete": "off"})
    )
    opponent = forms.CharField(
        label=_("Opponent"), widget=forms.TextInput({"list": "player-list", "autocomplete": "off"})
    )
    time = forms.CharField(
        label=_("Time played"), required=False, help_text=_("Such as 14:30. If blank, now.")
    )


class CorrectionForm(ResultForm):
    seen_version = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class ResultsFileForm(UploadForm):
    again = forms.BooleanField(label=_("Import it even if it came before"), required=False)
