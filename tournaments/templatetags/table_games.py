"""The dice table's corner of a player's scorecard."""

from collections.abc import Sequence
from typing import Any

from django import template

from tournaments.models import Entry
from tournaments.selectors.table_games import live_games, may_call_off, open_matches

register = template.Library()


@register.inclusion_tag("tournaments/partials/dice_table.html")
def dice_table_card(player: Entry) -> dict[str, Any]:
    event, games = player.event, live_games(player)
    may_play = player.active and not event.finished
    paired, started = event.stage.rules.paired, {table.match for table in games}
    return {
        "player": player,
        "games": [
            (table, _rivals(player, table.entries), may_call_off(table.game)) for table in games
        ],
        "matches": [
            (match, _rivals(player, match.players))
            for match in (open_matches(player) if may_play and paired else ())
            if match not in started
        ],
        "may_challenge": may_play and not paired,
    }


def _rivals(player: Entry, entries: Sequence[Entry | None]) -> list[str]:
    return [entry.name for entry in entries if entry and entry != player]
