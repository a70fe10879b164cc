"""What the desk is shown about results: what needs it, and what a change would undo."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.checks.agreement import ClaimKind, Decision
from tournaments.formats.history import History, Meeting, Status
from tournaments.formats.paired import Fixture
from tournaments.models import Entry, Event, LogEntry, Match, Stage
from tournaments.results.evidence import Evidence, contradicted, evidence_of, lookalikes
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.players import Roster, search_entries


@dataclass(frozen=True)
class Account:
    """One person's word on a duel, turned round to read as the first player's result."""

    who: Entry
    result: str
    winner: Entry | None
    on_paper: bool = False
    scores: str = ""


@dataclass(frozen=True)
class MatchAccounts:
    """A match with everything that stands said of it, for the desk to see side by side."""

    evidence: Evidence

    @property
    def match(self) -> Match:
        return self.evidence.match

    @cached_property
    def decision(self) -> Decision:
        return self.evidence.decision

    @property
    def objectors(self) -> list[Entry | None]:
        objections = (c for c in self.evidence.standing if c.kind == ClaimKind.OBJECTION)
        return [self.evidence.players[claim.seat] for claim in objections]

    @cached_property
    def accounts(self) -> list[Account]:
        players = self.evidence.players
        return [
            Account(who, claim.result, winner, claim.on_paper, claim.scores)
            for claim in sorted(self.evidence.standing, key=lambda c: (c.seat, c.on_paper))
            if claim.result and not claim.details and (who := players[claim.seat])
            for winner in [None if claim.outcome.winner is None else players[claim.outcome.winner]]
        ]


def with_accounts(matches: Iterable[Match]) -> list[MatchAccounts]:
    """For matches that were read `with_players`."""
    return [MatchAccounts(evidence) for evidence in evidence_of(matches)]


def needing_the_desk(event: Event, most: int) -> dict[str, object]:
    """Disputes, lines in doubt and waiting reports: at most so many of each."""
    matches = with_players(event.matches.prefetch_related("stage"))
    disputes = with_accounts(matches.filter(status=Status.DISPUTED)[:most])
    in_doubt = lookalikes(event.stage)
    pending = matches.filter(status=Status.PENDING).exclude(
        pk__in=[each.match.pk for each, _others in in_doubt]
    )
    shown = list(pending[:most])
    return {
        "disputes": [each for each in disputes if not each.decision.only_order_differs],
        "order_disputes": [each for each in disputes if each.decision.only_order_differs],
        "contradicted": [MatchAccounts(each) for each in contradicted(event.stage)[:most]],
        "lookalikes": [(MatchAccounts(each), others) for each, others in in_doubt[:most]],
        "pending": shown,
        "pending_count": pending.count() if len(shown) == most else len(shown),
    }


def count_by_status(event: Event) -> Counter[str]:
    counts = event.matches.order_by().values_list("status")
    return Counter(dict(counts.annotate(Count("pk"))))


def with_player_counts(events: QuerySet[Event]) -> QuerySet[Event]:
    staying = Count("entries", filter=~Q(entries__status=Entry.Status.DROPPED))
    counted = events.annotate(player_count=Count("entries"), places_taken=staying)
    counted = counted.prefetch_related("stages")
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
    return with_accounts([match])[0].accounts


@dataclass(frozen=True)
class Consequence:
    number: int
    round_name: str
    was: str
    becomes: str
    lost_result: str
    """The result that would be voided, if the match was played."""

    def __str__(self) -> str:
        if self.lost_result:
            line = _("Match %(number)d (%(round_name)s), %(was)s: %(lost_result)s is voided.")
        else:
            line = _("Match %(number)d (%(round_name)s), %(was)s, becomes %(becomes)s.")
        return line % vars(self)


def describe_repairs(
    stage: Stage, history: History, fixtures: Sequence[Fixture]
) -> list[Consequence]:
    roster = Roster(stage.event)
    meetings = {meeting.number: meeting for meeting in history.meetings}

    def players(match: Meeting | Fixture) -> str:
        if match.status == Status.VOID:
            return _("not needed")
        names = [
            _("somebody to come") if badge is None else roster.label(roster.by_badge[badge])
            for badge in match.players
        ]
        return _("a bye for %s") % names[0] if len(names) == 1 else _(" v ").join(names)

    return [
        Consequence(
            meeting.number,
            stage.paired_rules.round_name(history, fixture.bracket, fixture.round),
            was=players(meeting),
            becomes=players(fixture),
            lost_result=meeting.result if meeting.was_played else "",
        )
        for fixture in fixtures
        if (meeting := meetings.get(fixture.number or 0))
    ]
