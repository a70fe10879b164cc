"""The dice table's corners of a player's scorecard."""

from collections.abc import Sequence
from typing import Any

from django import template

from tournaments.models import Entry
from tournaments.selectors.dice_table import live_games, may_call_off, open_matches

register = template.Library()


@register.inclusion_tag("tournaments/partials/dice_table_seats.html")
def dice_table_seats(player: Entry) -> dict[str, Any]:
    """The games that have a seat for this player."""
    games = [(t, _rivals(player, t.entries), may_call_off(t.game)) for t in live_games(player)]
    return {"player": player, "games": games}


@register.inclusion_tag("tournaments/partials/dice_table.html")
def dice_table_card(player: Entry) -> dict[str, Any]:
    """The games that this player could start."""
    if player.event.finished or not player.active:
        return {}
    if not player.event.stage.rules.paired:
        return {"player": player, "may_challenge": True}
    matches = [(match, _rivals(player, match.players)) for match in open_matches(player)]
    return {"player": player, "matches": matches}


def _rivals(player: Entry, entries: Sequence[Entry | None]) -> list[str]:
    return [entry.name for entry in entries if entry and entry != player]
