"""What the pages of any event show of a `tables` stage."""

from collections.abc import Iterable
from typing import Any

from django import template

from tournaments.formats.history import Status
from tournaments.models import Match, Stage
from tournaments.selectors.matches import with_players
from tournaments.selectors.multiplayer import Sitting, sittings
from tournaments.selectors.pairings import Appointment, Pairing
from tournaments.selectors.scorecards import Card

register = template.Library()


@register.simple_tag
def sitting_of(match: Match) -> Sitting:
    return Sitting(match)


@register.simple_tag
def sittings_of(stage: Stage, pairings: Iterable[Pairing]) -> list[Sitting]:
    matches = stage.matches.filter(number__in=[pairing.number for pairing in pairings])
    return sittings(with_players(matches.order_by("table", "number")))


@register.simple_tag
def tables_on(card: Card) -> list[dict[str, Any]]:
    """The player's tables, the latest first, each from their own seat."""
    tables = sittings(card.matches)[::-1]
    return [_seen_by(table, table.entries.index(card.entry)) for table in tables]


@register.filter
def seat_number(row: Appointment) -> int:
    return row.pairing.corners.index(row.player) + 1


def _seen_by(table: Sitting, seat: int) -> dict[str, Any]:
    has_spoken = seat in table.agreed or seat in table.objections
    return {
        "table": table,
        "place": table.places[seat],
        "line": table.lines[seat] if table.lines else None,
        "has_objected": seat in table.objections,
        "has_agreed": seat in table.agreed,
        "may_answer": table.match.status == Status.PENDING and not has_spoken,
        "may_object": table.match.decided and table.is_open_to(seat),
    }
