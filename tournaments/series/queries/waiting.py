"""What is waiting for one member, in every event of the series."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.utils import timezone

from tournaments.checks.agreement import Action
from tournaments.display.queries.pairings import IN_PLAY
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, Match, Member
from tournaments.shared.queries.events import closed_to_players
from tournaments.shared.queries.players import Admission


@dataclass(frozen=True)
class Waiting:
    match: Match
    opponents: list[Entry]


class OwnEvent:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.event, self.card = entry, entry.event, PhoneCard(entry)

    @cached_property
    def next_match(self) -> Waiting | None:
        return next(iter(self._to_play), None)

    @cached_property
    def to_confirm(self) -> list[Waiting]:
        return [
            self._waiting(match)
            for match in self.card.matches
            if match.status == Status.PENDING and Action.DISPUTE in self.card.say_in(match).may
        ]

    @property
    def must_check_in(self) -> bool:
        is_absent = self.entry.active and not self.entry.checked_in
        return is_absent and self.event.stage.rules.paired and not closed_to_players(self.event)

    def can_play(self, opponent: Entry) -> bool:
        if self.card.may_challenge:
            has_begun = not (self.event.starts_at and self.event.starts_at > timezone.now())
            is_open = has_begun and opponent in self.card.opponents
            return is_open and self.card.meetings_left(opponent) != 0
        in_play = (match for match in self.card.matches if match.status in IN_PLAY)
        return self.card.is_playing and any(opponent in match.players for match in in_play)

    @property
    def _to_play(self) -> list[Waiting]:
        matches = [m for m in self.card.matches if m.status == Status.OPEN and m.stage.rules.paired]
        return [self._waiting(m) for m in sorted(matches, key=lambda m: (m.round or 0, m.number))]

    def _waiting(self, match: Match) -> Waiting:
        return Waiting(match, [other for other in match.players if other and other != self.entry])


@dataclass(frozen=True)
class Opening:
    """An event that a member may join, and the fighter that they would bring."""

    event: Event
    fighter: str

    @property
    def needs_a_fighter(self) -> bool:
        return self.event.stage.rules.needs_fighter and not self.fighter


def entries_of(member: Member) -> list[Entry]:
    order = (F("event__starts_at").asc(nulls_last=True), "event__created_at")
    return list(member.entries.select_related("event").order_by(*order))


def own_events(member: Member) -> list[OwnEvent]:
    """Those that are not over, with any that have something waiting first."""
    own = [OwnEvent(entry) for entry in entries_of(member) if not entry.event.finished]
    return sorted(own, key=lambda each: not (each.next_match or each.to_confirm))


def openings_for(member: Member) -> list[Opening]:
    events = member.series.events.filter(self_join=True, finished_at=None, unlisted=False)
    used = member.entries.exclude(fighter_name="").order_by("-pk")
    fighters = list(used.values_list("fighter_name", flat=True))
    openings = []
    events = events.exclude(entries__member=member).exclude(sign_ups__member=member)
    for event in events.order_by("starts_at", "created_at"):
        if not closed_to_players(event):
            admitted = Admission(event).fighters().filter(name__in=fighters)
            names = set(admitted.values_list("name", flat=True))
            openings.append(Opening(event, next((each for each in fighters if each in names), "")))
    return openings


def shared_events(member: Member, other: Member) -> list[tuple[OwnEvent, Entry]]:
    """The unfinished events that both are in, each with the other's entry."""
    theirs = {entry.event_id: entry for entry in other.entries.all()}
    return [(own, theirs[own.event.pk]) for own in own_events(member) if own.event.pk in theirs]
