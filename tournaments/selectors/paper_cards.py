"""Paper cards, as the desk sees them."""

from itertools import count

from django.db.models import Count, Q, QuerySet

from tournaments.formats.history import Status
from tournaments.models import CardLine, Entry, Event, Scorecard


def cards_handed_in(event: Event) -> QuerySet[Scorecard]:
    cards = event.stage.scorecards.select_related("entry").annotate(
        line_count=Count("lines"),
        disputed=Count("lines", filter=Q(lines__match__status=Status.DISPUTED)),
    )
    return cards.filter(line_count__gt=0).order_by("entry__badge")


def lines_on_card(entry: Entry) -> QuerySet[CardLine]:
    lines = CardLine.objects.filter(card__stage=entry.event.stage, card__entry=entry)
    return lines.select_related("opponent", "match")


def next_meeting(entry: Entry, opponent: Entry) -> str:
    """The number for a line that was typed without one. Blank where none would be right."""
    stage = entry.event.stage
    if stage.rules.paired:
        return ""
    used = list(lines_on_card(entry).filter(opponent=opponent).values_list("meeting", flat=True))
    number = next(each for each in count(used.count(None) + 1) if each not in used)
    return str(number) if number <= stage.settings["max_meetings"] else ""
