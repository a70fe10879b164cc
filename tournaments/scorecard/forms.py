"""What a player fills in: their private code, and a report."""

import re
from functools import cached_property, lru_cache
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from brawlboard.core.limits import MAX_PLAYERS
from games.scorecheck import format_score
from tournaments.checks.submission import Checked, Submission
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.formats.history import UNSETTLED
from tournaments.formats.outcome import Ending
from tournaments.models import Entry, Match
from tournaments.results.forms.duel import ROOM_FOR_TIES, WithRecord
from tournaments.scorecard.opponents import Opponents, long_list
from tournaments.shared.forms import UNREMEMBERED, OnceForm


class PrivateCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your private code"),
        max_length=40,
        help_text=_(
            "The long one on your private slip or your card, not the short one on your badge."
        ),
        widget=forms.TextInput(UNREMEMBERED | {"class": "mono", "autofocus": True}),
    )


class ReportForm(OnceForm, WithRecord):
    """The next line of a scorecard: an opponent, and a mark to tap for each round."""

    opponent = forms.CharField(max_length=120, required=False)
    typed_opponent = forms.CharField(max_length=120, required=False)
    on_time = forms.BooleanField(label=_("Time was called before we finished"), required=False)
    # The answer to "Is yours the same match?": `new`, a match's number, or `same` for `asked`.
    meeting = forms.RegexField(r"^(same|new|[0-9]{1,9})$", required=False)
    asked = forms.IntegerField(min_value=1, required=False, widget=forms.HiddenInput)
    # The matches that the format had made when the form was shown, as `badge:number:version`.
    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    seen_up_to = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    # The numbers of the matches that it showed with no report by this player.
    unreported = forms.CharField(required=False, widget=forms.HiddenInput)
    seen_version = forms.IntegerField(min_value=0, required=False)

    def __init__(
        self,
        card: PhoneCard,
        *,
        against: Entry | None = None,
        match: Match | None = None,
        start_from: object = None,
        **kwargs: Any,
    ) -> None:
        """With `against`, it is the player's account of one match, and offers no other opponent."""
        super().__init__(**kwargs)
        self.card = card
        self.against = against
        if isinstance(start_from, Checked):
            self.initial.update(_as_initial(start_from))
        # A report goes to the first match with that opponent, so those reported already go last.
        in_play = sorted(card.in_play, key=lambda line: bool(line.mine.claim))
        self.initial["shown"] = " ".join(
            f"{line.opponent.badge}:{line.match.number}:{line.match.version}"
            for line in in_play
            if line.opponent
        )
        self.initial["seen_up_to"] = max((each.number for each in card.matches), default=0)
        self.initial["unreported"] = " ".join(
            str(line.match.number) for line in card.lines if not line.mine.claim
        )
        match = match or card.next_match
        stage = match.stage if match else card.stage
        self.wins_needed = stage.length_of(match)
        # A report that waited on a phone may be of a longer match than the card is at now.
        self.round_numbers = range(1, 2 * max(stage.rules.lengths(stage.settings)) + ROOM_FOR_TIES)
        if self.is_bound:  # A blank form's rounds are mostly drawn already.
            self._add_rounds()

    def _add_rounds(self) -> None:
        for number in self.round_numbers:
            choices = [(mark, mark) for mark in "WLT"]
            self.fields[f"mark{number}"] = forms.ChoiceField(choices=choices, required=False)
            for side in ("mine", "theirs"):
                self.fields[f"{side}{number}"] = forms.CharField(max_length=10, required=False)

    @cached_property
    def long_list(self) -> Opponents | None:
        """Where there is one, the page's script adds everyone else to `opponents`."""
        return None if self.against else long_list(self.card)

    @cached_property
    def opponents(self) -> list[Entry]:
        if self.against or not self.long_list:
            return [self.against] if self.against else self.card.opponents
        card, typed = self.card, str(self["opponent"].value()).removeprefix("#")
        by_badge = card.standings.roster.by_badge
        chosen = by_badge.get(int(typed)) if typed.isdecimal() and len(typed) < 10 else None
        met = [line.opponent for line in card.lines if line.opponent]
        near = {other.badge: other for other in (*met, chosen) if other and other != card.entry}
        waiting = {line.opponent for line in card.lines if line.match.status in UNSETTLED}
        return [other for other in near.values() if other.active or other in waiting]

    @property
    def kept_for(self) -> int | None:
        """Seconds. Blank rounds are drawn once for many cards, and filled ones never kept."""
        return 0 if self.is_bound or self.against else None

    @property
    def typed_choice(self) -> str:
        chosen = self["opponent"].value()
        return next((chosen for other in self.opponents if chosen == f"#{other.badge}"), "")

    def clean_opponent(self) -> str:
        """Without JavaScript, a long list gives way to a box to type in."""
        if opponent := self.data.get("typed_opponent", "").strip() or self.cleaned_data["opponent"]:
            return f"#{opponent}" if opponent.isdecimal() else opponent
        raise forms.ValidationError(_("Choose your opponent."))

    @cached_property
    def rounds(self) -> list[dict[str, Any]]:
        if not self.is_bound:
            self._add_rounds()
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
            for entry in self.opponents
            for fighter in [card.fighter_of(entry)]
        )
        return SafeString("".join(options))

    @property
    def shows_scores(self) -> bool:
        typed = any(each["mine"].value() or each["theirs"].value() for each in self.rounds)
        return typed or self.card.event.required_check == "scores"

    @property
    def slips(self) -> dict[str, str]:
        """What the page says of rounds that cannot be right, without asking the server."""
        unfinished = gettext(
            "%(result)s is not a finished match: somebody must win %(wins)d rounds."
        )
        return {
            "blank": gettext("Tap W or L for each round."),
            "unmarked": gettext("Round {round} has no mark."),
            "half-scored": gettext("Round {round} needs both scores, or neither."),
            "unfinished": unfinished % {"result": "{result}", "wins": self.wins_needed},
            "over-before-time": gettext("Somebody has won, so the match was over before time."),
        }

    def which_match(self, opponent: Entry) -> dict[str, Any]:
        data = self.cleaned_data
        if data["meeting"].isdecimal() or (data["meeting"] == "same" and data["asked"]):
            number = data["asked"] if data["meeting"] == "same" else int(data["meeting"])
            return {"match": number, "new_meeting": False}
        which: dict[str, Any] = {"new_meeting": True if data["meeting"] == "new" else None}
        which["seen_up_to"] = data["seen_up_to"]
        which["unreported"] = set(map(int, re.findall("[0-9]{1,9}", data["unreported"])))
        if shown := re.search(rf"\b{opponent.badge}:([0-9]{{1,9}}):([0-9]{{1,9}})", data["shown"]):
            which |= {"match": int(shown[1]), "seen_version": int(shown[2])}
        return which

    def submission(self) -> Submission:
        data = self.cleaned_data
        played = [number for number in self.round_numbers if data[f"mark{number}"]]
        pairs = [(data[f"mine{number}"], data[f"theirs{number}"]) for number in played]
        result = "".join(data[f"mark{number}"] for number in played)
        return Submission(
            result=f"{result} time" if data["on_time"] else result,
            scores=" ".join(":".join(pair) if any(pair) else "-" for pair in pairs),
            record=self.game_record,
        )

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        marked = [number for number in self.round_numbers if data[f"mark{number}"]]
        scored = [n for n in self.round_numbers if data[f"mine{n}"] or data[f"theirs{n}"]]
        for number in range(1, max(marked + scored, default=0) + 1):
            if number not in marked:
                raise forms.ValidationError(self.slips["unmarked"].format(round=number))
        if not (marked or self.game_record is not None or data["on_time"]):
            raise forms.ValidationError(self.slips["blank"])


def _as_initial(said: Checked) -> dict[str, object]:
    initial: dict[str, object] = {"on_time": said.outcome.ending is Ending.TIME}
    initial |= {f"mark{number}": mark for number, mark in enumerate(said.outcome.marks, 1)}
    for number, pair in enumerate(said.scores, 1):
        if pair:
            initial[f"mine{number}"], initial[f"theirs{number}"] = map(format_score, pair)
    return initial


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
