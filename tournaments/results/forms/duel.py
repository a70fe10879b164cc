"""Forms that take a duel's result."""

import json
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brawlboard.core.limits import MAX_BODY_BYTES
from brawlboard.forms import refusals_as_errors
from tournaments.checks.submission import Submission
from tournaments.files.records import read_record
from tournaments.formats.history import UNSETTLED, Placed, Status
from tournaments.formats.outcome import Outcome
from tournaments.models import Match, Stage
from tournaments.shared.queries.events import hours_of
from tournaments.shared.queries.matches import with_players

ROOM_FOR_TIES = 3
FIGHTER_FIELDS = ("player_fighter", "opponent_fighter")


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


class WithRecord(forms.Form):
    """A browser cannot put a file back in a form, so a page that asks a question carries it."""

    record = RecordField()
    kept_record = forms.JSONField(required=False, widget=forms.HiddenInput)

    @property
    def game_record(self) -> Any:
        uploaded = self.cleaned_data.get("record")
        return self.cleaned_data.get("kept_record") if uploaded is None else uploaded

    @property
    def record_to_keep(self) -> str:
        return "" if self.game_record is None else json.dumps(self.game_record)

    def keep_record(self) -> None:
        kept = {"kept_record": self.record_to_keep}
        self.data = {name: self.data[name] for name in self.data} | kept


def example_win(stage: Stage, match: Placed | None = None) -> Outcome:
    """A result that this match, or most of the stage, would accept, to show how one is written."""
    more_wins = stage.length_of(match) - 1
    return Outcome.of_marks("WL" + "W" * more_wins if more_wins else "W")


class ResultForm(WithRecord):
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
    field_order = ["result", "scores", "record"]

    def __init__(self, stage: Stage, *, match: Match | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.stage = stage
        self.fields["result"].widget.attrs["placeholder"] = example_win(stage, match).marks

    def submission(self) -> Submission:
        data = self.cleaned_data
        time = data.get("time", "")
        return Submission(data["result"], data["scores"], self.game_record, time=time)


class EnterResultForm(ResultForm):
    """Its page includes shared/_player_list.html, which offers the players."""

    player = forms.CharField(
        label=_("Player"), widget=forms.TextInput({"list": "player-list", "autocomplete": "off"})
    )
    opponent = forms.CharField(
        label=_("Opponent"), widget=forms.TextInput({"list": "player-list", "autocomplete": "off"})
    )
    time = forms.CharField(
        label=_("Time played"), required=False, help_text=_("Such as 14:30. If blank, now.")
    )
    # The answer to "Is this the same match?": `new`, or a match as `number:version`.
    meeting = forms.RegexField(r"^(new|[0-9]{1,9}:[0-9]{1,9})$", required=False)

    @property
    def lengths_by_player(self) -> str:
        """For the keys, where matches differ in length: by each way to name a player in one."""
        stage = self.stage
        if not stage.length_note:
            return ""
        in_play = stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED])
        lengths = {
            name.lower(): stage.length_of(match)
            for match in with_players(in_play)
            for entry in filter(None, match.players)
            for name in (entry.name, str(entry), f"#{entry.badge}")
        }
        return json.dumps(lengths)

    def clean_time(self) -> str:
        text: str = self.cleaned_data["time"]
        if text:
            with refusals_as_errors():
                hours_of(self.stage).check_past(text, timezone.now())
        return text

    @property
    def which_match(self) -> dict[str, Any]:
        if ":" not in (answer := self.cleaned_data["meeting"]):
            return {"new_meeting": True if answer else None}
        number, version = map(int, answer.split(":"))
        return {"match": number, "seen_version": version}


class CorrectionForm(ResultForm):
    seen_version = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    # From a button that upholds an account with its scores.
    upheld = forms.CharField(required=False, widget=forms.HiddenInput)

    def add_fighters(self, match: Match) -> None:
        """For Swiss-6. A pick that is still secret is not shown."""
        for name, seat in zip(FIGHTER_FIELDS, match.seats.all(), strict=False):
            self.fields[name] = forms.CharField(
                label=_("Fighter of %s") % (seat.entry and match.event.label(seat.entry)),
                max_length=80,
                required=False,
                initial=seat.fighter_name,
                widget=forms.TextInput({"list": "fighter-list", "autocomplete": "off"}),
            )
        if match.decided:
            self.fields["result"].help_text = _("Leave it blank to correct only the fighters.")
        self.order_fields(["result", *FIGHTER_FIELDS])

    def submission(self) -> Submission:
        result, has_scores, scores = self.cleaned_data["upheld"].partition("|")
        if has_scores:
            return Submission(result, scores)
        fighters = {name: self.cleaned_data.get(name, "") for name in FIGHTER_FIELDS}
        return replace(super().submission(), **fighters)
