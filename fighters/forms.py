from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.forms import refusals_as_errors
from fighters import selectors, services
from fighters.names import MAX_NAME_LENGTH
from fighters.recipes import SKILL_NAMES

RECIPE_INPUT = forms.TextInput(
    # A phone's corrections would change the codes, whose case matters.
    attrs={"class": "mono", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
)


class FilterForm(forms.Form):
    q = forms.CharField(
        label=_("Name, set or dice"),
        required=False,
        max_length=100,
        widget=forms.SearchInput(attrs={"autocomplete": "off"}),
    )
    set = forms.ChoiceField(label=_("Set"), required=False)
    skill = forms.ChoiceField(
        label=_("Skill"),
        required=False,
        choices=[("", _("Any")), *sorted(SKILL_NAMES.items(), key=lambda skill: skill[1])],
    )
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("Everyone")),
            ("legal", _("Tournament legal")),
            ("homemade", _("Home-made")),
        ],
    )

    def __init__(self, *args: Any, is_organizer: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_organizer:
            self.fields["show"].choices += [("hidden", _("Hidden"))]  # type: ignore[attr-defined]
        self.fields["set"].choices = [  # type: ignore[attr-defined]
            ("", _("Any")),
            *((name, name) for name in selectors.set_names()),
        ]


class HomemadeForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    recipe = forms.CharField(
        label=_("Recipe"),
        required=False,
        widget=RECIPE_INPUT,
        help_text=_(
            "Such as (4) (6) p(12) (20) (X). Without one, results are checked as W and L only."
        ),
    )
    biography = forms.CharField(
        label=_("Biography"),
        required=False,
        max_length=services.MAX_BIOGRAPHY_LENGTH,
        widget=forms.Textarea(attrs={"rows": 4}),
        help_text=_("Optional. It is shown on the fighter's page."),
    )

    def clean_name(self) -> str:
        with refusals_as_errors():
            return services.clean_name(self.cleaned_data["name"])

    def clean_recipe(self) -> str:
        with refusals_as_errors():
            return services.clean_recipe(self.cleaned_data["recipe"])


class HouseRecipeForm(forms.Form):
    recipe = forms.CharField(
        label=_("Recipe"),
        required=False,
        widget=RECIPE_INPUT,
        help_text=_(
            "The dice printed on the real badge, such as (4) (6) (12) (20) (X). "
            "Leave it empty to use the house recipe."
        ),
    )

    def clean_recipe(self) -> str:
        with refusals_as_errors():
            return services.clean_recipe(self.cleaned_data["recipe"])
