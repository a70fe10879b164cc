import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from fighters.models import Fighter
from fighters.templatetags.dice import recipe_dice


class FighterTable(tables.Table):  # type: ignore[misc]
    caption = _("Fighters")

    name = tables.Column(
        verbose_name=_("Fighter"), order_by="key", attrs={"cell": {"class": "name"}}, linkify=True
    )
    recipe = tables.Column(verbose_name=_("Dice"), orderable=False, empty_values=())
    set_name = tables.Column(
        verbose_name=_("Set"), order_by=("set_name", "key"), attrs={"cell": {"class": "wide-only"}}
    )
    tournament_legal = tables.Column(
        verbose_name=_("Standing"),
        order_by=("-tournament_legal", "key"),
        attrs={"cell": {"class": "wide-only"}},
    )

    class Meta:
        order_by = "name"
        empty_text = _("No fighter fits that. Try fewer letters, or clear a filter.")

    def render_recipe(self, record: Fighter) -> str:
        if record.recipe:
            return recipe_dice(record.recipe, "small")
        note = (
            _("Copies the opponent")
            if record.has_recipe
            else _("No recipe: checked only by W and L")
        )
        return format_html('<span class="muted">{}</span>', note)

    def render_tournament_legal(self, record: Fighter) -> str:
        if record.has_house_recipe:
            tone, text = "warn", _("House recipe")
        elif record.origin == Fighter.Origin.HOMEMADE:
            tone, text = "info", _("Home-made")
        elif record.tournament_legal:
            tone, text = "good", _("Tournament legal")
        else:
            return format_html('<span class="pill">{}</span>', _("Casual play"))
        return format_html('<span class="pill pill--{}">{}</span>', tone, text)
