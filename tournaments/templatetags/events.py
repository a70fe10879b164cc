"""Pieces that an event's pages share."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from tournaments.codes import in_groups
from tournaments.display.queries.pairings import Appointment, Pairing
from tournaments.display.queries.programme import is_over
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.display.queries.top_places import played_as
from tournaments.models import Entry, Event, Match, Stage
from tournaments.results.tables import check_mark, status_pill, struck_pill
from tournaments.scorecard.queries import NextMatches
from tournaments.shared.consequences import mark_of
from tournaments.shared.pages import is_published
from tournaments.shared.queries.dice_table import is_wargame, live_games, may_call_off, open_matches
from tournaments.shared.queries.events import closed_to_players
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.multiplayer import TableMatch, table_matches
from tournaments.shared.queries.places import may_withdraw
from tournaments.shared.queries.stages import StagePage, has_page, opens_on_bracket, stages_so_far
from tournaments.templatetags.sharing import can_open

register = template.Library()


@register.filter
def has_namesake_in(event: Event, events: Iterable[Event]) -> bool:
    """As a restored copy has, which only its address tells from the original."""
    return any(other.name == event.name and other.pk != event.pk for other in events)


register.filter("in_groups", in_groups)
register.filter(mark_of)
register.filter(may_withdraw)
register.filter(is_over)
register.filter(opens_on_bracket)
register.filter(closed_to_players)
register.filter("formats", played_as)
register.filter("translated", gettext)
register.simple_tag(status_pill)
register.simple_tag(struck_pill)
register.simple_tag(check_mark)


@register.filter(expects_localtime=True)
def day_and_time(moment: datetime) -> str:
    """A weekday alone is enough only while it cannot be taken for another week's."""
    is_near = timedelta(days=-1) < moment - timezone.now() < timedelta(days=6)
    return date_format(moment, "l H:i" if is_near else "l j F Y, H:i")


@register.filter
def label_in(entry: Entry | None, event: Event) -> str:
    return event.label(entry) if entry else ""


@register.simple_tag(takes_context=True)
def tab(
    context: Context,
    route: str,
    label: str,
    *arguments: Any,
    exact: bool = False,
    current: bool = False,
) -> str:
    """A link in a row of tabs, which is current on its own page and those below it."""
    address, here = reverse(route, args=arguments), context["request"].path
    if not can_open(context["request"], address):
        return ""
    is_current = current or here == address or (not exact and here.startswith(address))
    mark = SafeString(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}</a>', address, mark, label)


@register.simple_tag(takes_context=True)
def paired_pages(context: Context, event: Event) -> dict[str, bool]:
    """Which of the pairings, bracket and cross_table pages the event has."""
    stages, published = stages_so_far(event), is_published(context["request"])
    return {
        page.value: any(has_page(stage, page, published=published) for stage in stages)
        for page in StagePage
    }


@register.simple_tag
def next_matches_of(entry: Entry) -> NextMatches | None:
    return (
        NextMatches(entry)
        if entry.event.stage.rules.has_rounds and not entry.event.finished
        else None
    )


@register.simple_tag
def table_of(match: Match) -> TableMatch:
    return TableMatch(match)


@register.simple_tag
def tables_of(stage: Stage, pairings: Iterable[Pairing]) -> list[TableMatch]:
    matches = stage.matches.filter(number__in=[pairing.number for pairing in pairings])
    return table_matches(with_players(matches.order_by("table", "number")))


@register.simple_tag
def tables_on(card: PhoneCard) -> list[dict[str, Any]]:
    """The player's tables, the latest first, each from their own seat."""
    tables = table_matches(card.matches)[::-1]
    return [_seen_by(table, card) for table in tables]


@register.filter
def seat_number(row: Appointment) -> int:
    return row.pairing.corners.index(row.player) + 1


def _seen_by(table: TableMatch, card: PhoneCard) -> dict[str, Any]:
    seat = table.entries.index(card.entry)
    return {
        "table": table,
        "place": table.places[seat],
        "line": table.lines[seat] if table.lines else None,
        "say": partial(card.say_in, table.match),  # Read only by a page that offers actions.
    }


@register.inclusion_tag("tournaments/dice_table/_seats.html")
def dice_table_seats(player: Entry) -> dict[str, Any]:
    """The games that have a seat for this player."""
    games = [(t, _rivals(player, t.entries), may_call_off(t.game)) for t in live_games(player)]
    return {"player": player, "games": games}


@register.inclusion_tag("tournaments/dice_table/_invitations.html")
def dice_table_card(player: Entry) -> dict[str, Any]:
    """The games that this player could start."""
    if player.event.finished or not player.active:
        return {}
    if player.event.stage.rules.takes_challenges:
        return {"player": player, "may_challenge": not player.by_name_only}
    playable = filter(_engine_can_play, open_matches(player))
    return {"player": player, "matches": [(m, _rivals(player, m.players)) for m in playable]}


def _engine_can_play(match: Match) -> bool:
    is_drafted = is_wargame(match.stage)
    return is_drafted or not any(seat.fighter.by_name_only for seat in match.seats.all())


def _rivals(player: Entry, entries: Sequence[Entry | None]) -> list[str]:
    return [entry.name for entry in entries if entry and entry != player]
