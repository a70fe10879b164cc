"""How each fighter has done in one event."""

from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from fighters.templatetags.dice import recipe_dice
from tournaments.listings.base import EventTable, styled
from tournaments.models import Event
from tournaments.selectors.statistics import FighterRecord
from tournaments.standings.tally import format_average


class FighterTable(EventTable):
    caption = _("Results by fighter")

    name = tables.Column(_("Fighter"), attrs=styled("name strong"))
    recipe = tables.Column(_("Dice"), orderable=False, attrs=styled("wide-only"))
    players = tables.Column(_("Players"), order_by="-players", attrs=styled("num wide-only"))
    matches = tables.Column(_("Matches"), order_by="-matches_won", attrs=styled("num"))
    rounds = tables.Column(_("Rounds"), order_by="-rounds_won", attrs=styled("num wide-only"))
    average = tables.Column(_("Average"), order_by="-exact", attrs=styled("num strong"))

    class Meta:
        empty_text = _("Fighters appear here once they have played a match.")

    def __init__(self, records: list[FighterRecord], event: Event) -> None:
        super().__init__([_row(record) for record in records], event)

    def render_recipe(self, value: str) -> SafeString:
        return recipe_dice(value, "small")

    def render_average(self, value: str, record: dict[str, Any]) -> SafeString:
        bar = '<progress class="average-bar" value="{}" aria-hidden="true"></progress> {}'
        return format_html(bar, f"{record['exact']:.3f}", value)


def _row(record: FighterRecord) -> dict[str, Any]:
    tally = record.tally
    drawn = f"–{tally.matches_drawn}" if tally.matches_drawn else ""
    return {
        "name": record.name,
        "recipe": record.recipe,
        "players": len(record.players),
        "matches": f"{tally.matches_won}–{tally.matches_lost}{drawn}",
        "matches_won": tally.matches_won,
        "rounds": f"{tally.rounds_won}–{tally.rounds_lost}",
        "rounds_won": tally.rounds_won,
        "average": format_average(tally.average),
        "exact": float(tally.average or 0),
    }
