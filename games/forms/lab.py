"""The lab's questions. A valid form has a `study`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import Refused
from brawlboard.forms import refusals_as_errors
from fighters.selectors import search_fighters, set_names
from games.bots.registry import BOTS
from games.forms.fields import FighterOrRecipeField
from games.lab.fairness import ROUNDS, Fairness
from games.lab.matchups import Check, Matchups
from games.lab.odds import Odds
from games.lab.study import DEFAULT_PLAYER, MOST_TRIALS, Fighter, Study

PLAYERS = ("steady", "strong", "greedy")
MOST_IN_A_HEAT_MAP = 40


def _players() -> list[tuple[str, str]]:
    return [(name, f"{BOTS[name].title}: {BOTS[name].text}") for name in PLAYERS]


def _sets() -> list[tuple[str, Any]]:
    return [("", _("No set")), *((name, name) for name in set_names(with_recipes=True))]


class StudyForm(forms.Form):
    player = forms.ChoiceField(
        label=_("Who plays"),
        choices=_players,
        initial=DEFAULT_PLAYER,
        required=False,
        widget=forms.RadioSelect,
    )
    trials = forms.IntegerField(
        label=_("Matches for each pair"),
        help_text=_("Leave this empty for a sensible number."),
        min_value=1,
        max_value=MOST_TRIALS,
        required=False,
    )

    study: Study

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("player", "trials")]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        with refusals_as_errors():
            self.study = self.ask(player=given["player"] or DEFAULT_PLAYER, trials=given["trials"])

    def ask(self, **settings: Any) -> Study:
        raise NotImplementedError


class OddsForm(StudyForm):
    first = FighterOrRecipeField(label=_("First fighter"))
    second = FighterOrRecipeField(label=_("Second fighter"))

    def ask(self, **settings: Any) -> Study:
        given = self.cleaned_data
        return Odds(first=given["first"], second=given["second"], **settings)


class _CompanyForm(StudyForm):
    set_name = forms.ChoiceField(label=_("A set of fighters"), choices=_sets, required=False)
    others = forms.CharField(
        label=_("Other fighters"),
        help_text=_("One name or recipe on each line."),
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_others(self) -> list[Fighter]:
        lines = [line.strip() for line in self.cleaned_data["others"].splitlines() if line.strip()]
        if len(lines) > MOST_IN_A_HEAT_MAP:
            message = _("List at most %(most)d fighters, not %(count)d.")
            raise forms.ValidationError(message % {"most": MOST_IN_A_HEAT_MAP, "count": len(lines)})
        return list(filter(None, (FighterOrRecipeField(label=line).clean(line) for line in lines)))

    def company(self) -> tuple[Fighter, ...]:
        set_name = self.cleaned_data["set_name"]
        members = list(search_fighters(set_name=set_name)) if set_name else []
        known = [(each.name, each.recipe) for each in members if each.has_recipe]
        return tuple(dict.fromkeys(known + self.cleaned_data["others"]))


class MatchupsForm(_CompanyForm):
    def ask(self, **settings: Any) -> Study:
        fighters = self.company()
        if len(fighters) > MOST_IN_A_HEAT_MAP:
            message = _("A heat map on a page has room for %(most)d fighters, not %(count)d.")
            raise Refused(message % {"most": MOST_IN_A_HEAT_MAP, "count": len(fighters)})
        return Matchups(fighters=fighters, **settings)


class CheckForm(_CompanyForm):
    newcomer = FighterOrRecipeField(label=_("Your recipe"))

    field_order = ["newcomer"]

    def ask(self, **settings: Any) -> Study:
        return Check(newcomer=self.cleaned_data["newcomer"], fighters=self.company(), **settings)


class FairnessForm(StudyForm):
    trials = forms.IntegerField(
        label=_("Rounds for each variant"), min_value=1, max_value=MOST_TRIALS, initial=ROUNDS
    )

    def ask(self, **settings: Any) -> Study:
        return Fairness(**settings)
