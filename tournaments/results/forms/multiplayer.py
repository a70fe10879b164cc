"""The form for a table's result, on a player's card and at the desk."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from brawlboard.core.errors import Refused
from tournaments.checks.submission import Submission
from tournaments.formats.multiplayer.notation import TIE, read_half_points, write_result
from tournaments.formats.multiplayer.report import RoundReport, TableReport, judge
from tournaments.results.forms.duel import WithRecord
from tournaments.shared.queries.multiplayer import TableMatch

ROOM_FOR_TIES = 3
MOST_ROUNDS = 60  # A longer match is given by its winner or its record, or typed at the desk.


class TableForm(WithRecord):
    """A winner or everyone's points for each round. `result` is the same in words, for the desk."""

    result = forms.CharField(
        label=gettext_lazy("Or type it"),
        required=False,
        help_text=gettext_lazy("Such as: Ada; tie; 42 31.5 20; #12. Points go in seat order."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    seen_version = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    seating = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, table: TableMatch, *, start_from: TableReport | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.table, self.badges = table, [entry.badge for entry in table.entries]
        self.initial = {"seen_version": table.match.version, "seating": str(self.badges)}
        seats, wins = len(self.badges), table.terms.wins_needed
        self.fixed = table.terms.fixed_rounds(seats)
        longest = seats * (wins - 1) + 1 + ROOM_FOR_TIES
        recorded = len(table.report.rounds) if table.report else 0
        self.numbers = range(1, min(self.fixed or max(longest, recorded), MOST_ROUNDS) + 1)
        players = [(str(e.badge), name) for e, name in zip(table.entries, table.names, strict=True)]
        for number in self.numbers:
            self._add_round(number, players)
        self.fields["winners"] = forms.MultipleChoiceField(
            label=_("Who won the table"),
            help_text=_("Needed only if you did not note the rounds, or they leave it level."),
            choices=players,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if start_from:
            self.initial |= self._as_initial(start_from)

    @property
    def rounds(self) -> list[dict[str, Any]]:
        """For the page. Those that a usual match will not reach are `is_spare`."""
        rounds = [
            {"number": n, "winner": self[f"winner{n}"], "points": list(self._points_fields(n))}
            for n in self.numbers
        ]
        used = [n for n in self.numbers if self[f"winner{n}"].value() or self._has_points(n)]
        shown = max([self.fixed or 2 * self.table.terms.wins_needed - 1, *used])
        return [each | {"is_spare": n > shown} for n, each in enumerate(rounds, 1)]

    @property
    def shows_points(self) -> bool:
        needed = self.fixed or self.table.match.event.required_check == "scores"
        return bool(needed) or any(map(self._has_points, self.numbers))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("seating") not in (None, "", str(self.badges)):
            self.resend_with(seating=self.badges)
            raise forms.ValidationError(
                _("The players at this table have changed. Check the form, and send it again.")
            )
        if self.errors or data["result"]:
            return
        rounds = [each for number in self.numbers if (each := self._read_round(number))]
        winners = [self.badges.index(int(badge)) for badge in self._winners_meant(rounds)]
        data["result"] = write_result(rounds, winners, self.badges)

    def resend_with(self, **hidden: object) -> None:
        """The page now shows what has changed, so sending the form again may go through."""
        data: Any = copy(self.data)
        for name, value in hidden.items():
            data[name] = str(value)
        self.data = data

    def submission(self) -> Submission:
        return Submission(self.cleaned_data["result"], record=self.game_record)

    def _winners_meant(self, rounds: list[RoundReport]) -> list[str]:
        """A tick that the form came with gives way to rounds, or a sole winner, given since."""
        ticked: list[str] = self.cleaned_data["winners"]
        new = [badge for badge in ticked if badge not in self.initial.get("winners", [])]
        if new:
            return ticked if self.fixed else new
        with suppress(Refused):  # Then the rounds name no winner by themselves.
            judge(self.table.terms, self.table.names, rounds)
            return []
        return ticked

    def _add_round(self, number: int, players: list[tuple[str, str]]) -> None:
        self.fields[f"winner{number}"] = forms.ChoiceField(
            label=_("Winner of round %d") % number,
            choices=[("", _("Winner…")), *players, (TIE, _("A tie"))],
            required=False,
        )
        for badge, name in players:
            # Not a number pad, since some have no minus sign, and Poison makes scores negative.
            self.fields[f"points{number}_{badge}"] = forms.CharField(
                label=name,
                max_length=12,
                required=False,
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    def _points_fields(self, number: int) -> Iterator[forms.BoundField]:
        return (self[f"points{number}_{badge}"] for badge in self.badges)

    def _has_points(self, number: int) -> bool:
        return any(field.value() for field in self._points_fields(number))

    def _read_round(self, number: int) -> RoundReport | None:
        chosen = self.cleaned_data[f"winner{number}"]
        typed = [self.cleaned_data[field.name] for field in self._points_fields(number)]
        winner = self.badges.index(int(chosen)) if chosen.isdecimal() else None
        if not any(typed):
            return RoundReport(winner) if chosen else None
        try:
            if not all(typed):
                raise Refused(_("Give everyone's points for this round, or nobody's."))
            scored = RoundReport.of_points([read_half_points(text) for text in typed])
            if chosen and scored.winner != winner:
                raise Refused(_("The highest score wins a round, and these points disagree."))
        except Refused as refusal:
            self.add_error(f"winner{number}", str(refusal))
            return None
        return scored

    def _as_initial(self, report: TableReport) -> dict[str, Any]:
        """Only what cannot be worked out, so that changing one figure contradicts no other."""
        initial: dict[str, Any] = {}
        for number, each in enumerate(report.rounds, 1):
            for badge, points in zip(self.badges, each.points, strict=False):
                initial[f"points{number}_{badge}"] = str(points)
            if not each.points:
                winner = TIE if each.winner is None else str(self.badges[each.winner])
                initial[f"winner{number}"] = winner
        if not (report.has_all_points or report.is_won_on_rounds):
            initial["winners"] = [str(self.badges[seat]) for seat in report.winners]
        return initial
