"""What a player's scorecard says besides their results: whom to play, and where."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import nsmallest

from django.db import connection

from brawlboard.server.polls import PageVersion
from tournaments.display.queries.pairings import Appointment, Pairings
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.formats.history import UNFINISHED, Status
from tournaments.models import Entry, Seat, Stage
from tournaments.names import tidy_text
from tournaments.results.knock_on import struck_by_leaving
from tournaments.results.picks import PickedFighters, may_name_late, picked_fighters
from tournaments.shared.queries.players import Admission

# Every card asks this every few seconds, and the ORM takes ten times as long to write the query
# as the database takes to answer it.
QUERY = """
    SELECT
        event.stamp, entry.name, entry.fighter_name, entry.status, entry.checked_in,
        entry.open_to_challenges, entry.whereabouts, event.finished_at,
        stage.id, stage.clock_ends_at, stage.clock_seconds_left,
        SUM(seat.id), SUM(played.version), SUM(played."table"),
        SUM((
            SELECT COUNT(NULLIF(fighter_name || secret_pick, '')) FROM tournaments_seat
            WHERE match_id = played.id
        )),
        (
            SELECT SUM(game.id) FROM tournaments_tableplayer place
            JOIN tournaments_tablegame game ON game.id = place.table_game_id
            WHERE place.entry_id = entry.id AND NOT game.called_off
        )
    FROM tournaments_event event
    JOIN tournaments_entry entry ON entry.event_id = event.id
    LEFT JOIN tournaments_stage stage ON stage.event_id = event.id AND stage.started_at IS NOT NULL
    LEFT JOIN tournaments_seat seat ON seat.entry_id = entry.id
    LEFT JOIN tournaments_match played ON played.id = seat.match_id
    WHERE event.slug = %s AND entry.token = %s
    GROUP BY event.id, entry.id, stage.id
    ORDER BY stage.number DESC
"""


def card_version(slug: str, token: str) -> PageVersion | None:
    """None for a link that does not work."""
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [slug, tidy_text(token)])
        rows = cursor.fetchall()
    if not rows:
        return None
    stamp, *own = rows[0]
    return PageVersion(own=_digest(own), rest=_digest(stamp))


def _digest(shown: object) -> str:
    return hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class PickBox:
    mine: str
    theirs: str
    """Blank until both picks are in."""
    they_have_picked: bool
    may_change: bool
    barred: list[str]


class NextMatches:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.stage = entry, entry.event.stage
        self._pairings = _shared_pairings(self.stage, entry.event.stamp)
        self._appointments = self._pairings.appointments_of(entry.badge)

    @property
    def takes_part(self) -> bool:
        return any(each.badge == self.entry.badge for each in self._pairings.history.entrants)

    @property
    def is_over(self) -> bool:
        """Whether this stage has nothing more for the player."""
        rules, history = self._pairings.rules, self._pairings.history
        return len(self._pairings.rounds) >= (rules.planned_rounds(history) or 0)

    @cached_property
    def lost_by_leaving(self) -> list[str]:
        history, label = self._pairings.history, self._pairings.label
        return struck_by_leaving(self.stage, history, self.entry.badge, label)

    @property
    def has_bye(self) -> bool:
        meetings = (each.pairing.meeting for each in self._appointments)
        current = self._pairings.current_round
        return any(each.status == Status.BYE and each.round == current for each in meetings)

    @cached_property
    def upcoming(self) -> list[tuple[Appointment, PickBox | None]]:
        due = (each for each in self._appointments if each.pairing.meeting.status in UNFINISHED)
        return [(each, self._pick_box(each.pairing.number)) for each in due]

    @cached_property
    def picked(self) -> PickedFighters | None:
        return (
            picked_fighters(self.stage, self.entry) if self._pairings.rules.picks_fighters else None
        )

    @cached_property
    def unnamed(self) -> list[tuple[Seat, str, bool]]:
        """Results without the player's fighter, each with its opponent and if they may name it."""
        rivals = {each.pairing.number: each.opponents for each in self._appointments}
        return [
            (seat, rivals[seat.match.number][0].label, may_name_late(seat))
            for seat in (self.picked.unnamed if self.picked else ())
            if seat.match.number in rivals
        ]

    @property
    def fighters(self) -> list[tuple[str, str]]:
        """Names and recipes to offer, without those that may not be repeated."""
        boxes = [set(box.barred) for _each, box in self.upcoming if box and box.may_change]
        boxes += [set() for *_which, may_name in self.unnamed if may_name]
        if not boxes:
            return []
        offered = Admission(self.entry.event).fighters().exclude(name__in=set.intersection(*boxes))
        return list(offered.values_list("name", "recipe"))

    @cached_property
    def _rival_seats(self) -> dict[int, Seat]:
        mine = Seat.objects.filter(entry=self.entry).values("match")
        return {
            s.match_id: s for s in Seat.objects.filter(match__in=mine).exclude(entry=self.entry)
        }

    def _pick_box(self, number: int) -> PickBox | None:
        if self.picked is None:
            return None
        # The pairings were read a moment earlier, so a match may have gone since.
        seat = next((each for each in self.picked.seats if each.match.number == number), None)
        theirs = seat and self._rival_seats.get(seat.match_id)
        if not (seat and theirs):
            return None
        may_change = seat.match.status == Status.OPEN and not seat.fighter_name
        return PickBox(
            seat.pick,
            theirs.fighter_name,
            bool(theirs.pick),
            may_change,
            self.picked.barred_at(seat),
        )


@lru_cache(maxsize=4)
def _shared_pairings(stage: Stage, stamp: str) -> Pairings:
    """Hundreds of cards ask at once, so they share one reading of each version."""
    return Pairings(stage)


MOST_SUGGESTIONS = 6


@dataclass(frozen=True)
class Suggestion:
    opponent: Entry
    meetings_left: int
    is_new: bool


def suggest_opponents(card: PhoneCard) -> list[Suggestion]:
    """Those who are open to challenges, new ones first, and then anybody not met yet."""
    if card.stage.rules.paired:
        return []
    met = {row.opponent.pk for row in card.rivalries}

    def order(other: Entry) -> tuple:
        # Counting on from the player's own badge keeps everyone from being sent to number 1.
        around = (other.badge < card.entry.badge, other.badge)
        return (not other.open_to_challenges, other.pk in met, -left[other.pk], around)

    willing = [
        other
        for other in card.opponents
        if other.active and (other.open_to_challenges or other.pk not in met)
    ]
    left = {other.pk: card.meetings_left(other) or 0 for other in willing}
    best = nsmallest(MOST_SUGGESTIONS, (other for other in willing if left[other.pk]), key=order)
    return [Suggestion(other, left[other.pk], other.pk not in met) for other in best]
