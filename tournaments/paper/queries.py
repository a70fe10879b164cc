"""Paper cards as the desk sees them, and which picture goes on whose badge."""

from itertools import count

from django.db.models import Count, Q, QuerySet

from tournaments.formats.history import Status
from tournaments.models import Art, CardLine, Entry, Event, Scorecard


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


class Gallery:
    """An event's pictures, without their bytes."""

    def __init__(self, event: Event) -> None:
        pictures = event.art.defer("jpeg").select_related("entry")
        self.pictures = list(pictures.order_by("fighter_name", "entry__badge"))
        self._of_players = {art.entry_id: art for art in self.pictures if art.entry_id}
        self._of_fighters = {art.fighter_name: art for art in self.pictures if art.fighter_name}

    def worn_by(self, entry: Entry) -> Art | None:
        return self._of_players.get(entry.pk) or self._of_fighters.get(entry.fighter_name)


def fighters_in(event: Event) -> list[str]:
    names = event.entries.exclude(fighter_name="").values_list("fighter_name", flat=True)
    return sorted(set(names), key=str.casefold)
