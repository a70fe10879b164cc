"""What the desk needs to see first."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Event, LogEntry, Match
from tournaments.selectors.roster import search_entries


@dataclass(frozen=True)
class Account:
    """One person's word on a match, turned round to read as the first player's result."""

    who: Entry
    result: str
    winner: Entry | None
    on_paper: bool = False


def count_by_status(event: Event) -> Counter[str]:
    counts = event.matches.order_by().values_list("status")
    return Counter(dict(counts.annotate(Count("pk"))))


def with_player_counts(events: QuerySet[Event]) -> QuerySet[Event]:
    counted = events.annotate(player_count=Count("entries")).prefetch_related("stages")
    return counted.order_by("is_demo", "-created_at")


def search_matches(event: Event, text: str = "", status: str = "") -> QuerySet[Match]:
    matches = event.matches.order_by("-number")
    if status:
        matches = matches.filter(status=status)
    if text.strip():
        seats = search_entries(event.entries.all(), text).values("seats__match")
        matches = matches.filter(pk__in=seats)
    return matches


def search_log(event: Event, text: str = "") -> QuerySet[LogEntry]:
    log = event.log.select_related("entry", "by_entry")
    if not text.strip():
        return log
    entries = search_entries(event.entries.all(), text)
    numbers = event.matches.filter(seats__entry__in=entries).values("number")
    return log.filter(Q(entry__in=entries) | Q(by_entry__in=entries) | Q(match_number__in=numbers))


def accounts_of(match: Match) -> list[Account]:
    """What each player said, by phone and on paper."""
    accounts = []
    for seat in match.seats.all():
        if seat.entry is None:
            continue
        said = [(seat.claim, False)] if seat.claim else []
        lines = match.card_lines.all()
        said += [(line.result, True) for line in lines if line.opponent_id != seat.entry_id]
        for result, on_paper in said:
            outcome = read_outcome(result).seen_from(seat.position)
            winner = None if outcome.winner is None else match.players[outcome.winner]
            accounts.append(Account(seat.entry, str(outcome), winner, on_paper))
    return accounts
