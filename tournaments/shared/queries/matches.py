"""Finding matches, and describing them for the API and exports."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound
from tournaments.formats.history import DECIDED, Status
from tournaments.formats.multiplayer.notation import write_result
from tournaments.formats.multiplayer.report import TableReport
from tournaments.formats.outcome import read_outcome
from tournaments.models import Entry, Event, Match, Seat, Stage

MAX_MATCH_NUMBER = 2**31 - 1
DESCRIBED_FIELDS = (
    *("number", "round", "bracket", "table"),
    *("status", "result", "scores", "depth", "played_at", "details"),
)

Pair = frozenset[int]  # Two entries' keys.


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    # Prefetching "seats__entry" would build a condition too deep for SQLite, from 1,000 players.
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("entry")))


def match_numbered(event: Event, number: int) -> Match:
    """Names a match to a service, which looks it up under the lock. Nothing is read."""
    return Match(event=event, number=number)


def find_match(event: Event, number: int) -> Match:
    if 0 < number <= MAX_MATCH_NUMBER:
        for match in with_players(event.matches.filter(number=number).order_by()):
            return match
    details = {"event": event.name, "number": number}
    raise NotFound(_("%(event)s has no match %(number)d.") % details)


def matches_of(entry: Entry) -> list[Match]:
    played = entry.seats.values("match_id")
    matches = Match.objects.filter(pk__in=played).select_related("stage")
    return list(with_players(matches))


def shared_matches(one: Entry, other: Entry) -> list[int]:
    """The keys of the matches that both have a seat in. A big event costs no more."""
    seats = Seat.objects.filter(entry_id__in=(one.pk, other.pk)).order_by()
    seated = Counter(seats.values_list("match_id", flat=True))
    return [match for match, count in seated.items() if count == 2]


def matches_between(stage: Stage, one: Entry, other: Entry) -> list[Match]:
    """Oldest first, without the void ones."""
    return [
        match
        for match in with_players(Match.objects.filter(pk__in=shared_matches(one, other)))
        if match.stage_id == stage.pk and match.status != Status.VOID
    ]


def facing_seats(match: Match, player: Entry) -> tuple[Seat, Seat]:
    """The player's seat, and their opponent's."""
    first, second = match.seats.all()
    return (first, second) if first.entry_id == player.pk else (second, first)


def count_meetings(stage: Stage) -> Counter[Pair]:
    """How often each pair has met. Pending and disputed matches count, and void ones do not."""
    seats = Seat.objects.filter(match__stage=stage).exclude(match__status=Status.VOID)
    players = defaultdict(list)
    for match_id, entry_id in seats.order_by().values_list("match_id", "entry_id"):
        players[match_id].append(entry_id)
    return Counter(map(frozenset, players.values()))


def describe_matches(matches: QuerySet[Match]) -> list[dict[str, Any]]:
    rows = list(matches.values("pk", "stage__number", *DESCRIBED_FIELDS))
    seated = defaultdict(list)
    seats = Seat.objects.filter(match__in=matches.order_by().values("pk"))
    for match_id, name, badge in seats.values_list("match_id", "entry__name", "entry__badge"):
        seated[match_id].append((name, badge))
    return [_describe(row, seated[row["pk"]]) for row in rows]


def match_json(match: Match, players: Sequence[Entry | None] = ()) -> dict[str, Any]:
    """For a match as `find_match` or a service gave it. Knowing its `players` spares a query."""
    row = {name: getattr(match, name) for name in DESCRIBED_FIELDS}
    players = players or match.players
    seated = [(entry.name, entry.badge) if entry else (None, None) for entry in players]
    return _describe(row | {"stage__number": match.stage.number}, seated)


def matches_json(event: Event) -> dict[str, Any]:
    return {"matches": describe_matches(event.matches.all())}


def _describe(row: Any, seated: Sequence[tuple[str | None, int | None]]) -> dict[str, Any]:
    names = [name for name, _badge in seated]
    report = TableReport.kept_in(row["details"])
    winner = None if report else _winning_seat(row)
    described = {
        "id": row["number"],
        "stage": row["stage__number"],
        "round": row["round"],
        "bracket": row["bracket"] or None,
        "table": row["table"],
        "players": names,
        "badges": [badge for _name, badge in seated],
        "status": str(row["status"]),
        "result": row["result"] or None,
        "winner": None if winner is None else names[winner],
        "scores": row["scores"] or None,
        "check": str(row["depth"]) or None,
        "time": row["played_at"] and row["played_at"].astimezone(UTC).isoformat(timespec="seconds"),
    }
    return described | _describe_table(described, report) if report else described


def _describe_table(match: dict[str, Any], report: TableReport) -> dict[str, Any]:
    names = match["players"]
    winners = [names[seat] for seat in report.winners] if match["status"] in DECIDED else []
    return {
        "winner": winners[0] if len(winners) == 1 else None,
        "winners": winners,
        "scores": write_result(report.rounds, report.winners, match["badges"]),
        "rounds": [
            {"winner": None if r.winner is None else names[r.winner], "points": r.points or None}
            for r in report.rounds
        ],
    }


def _winning_seat(row: Any) -> int | None:
    if row["status"] == Status.BYE:
        return 0
    return read_outcome(row["result"]).winner if row["status"] in DECIDED else None
