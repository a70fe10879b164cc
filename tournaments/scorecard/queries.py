"""What a player's scorecard says besides their results: whom to play, and where."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from tournaments.display.queries.pairings import Appointment, Pairings
from tournaments.formats.history import UNFINISHED, Status
from tournaments.models import Entry, Seat, Stage
from tournaments.results.knock_on import struck_by_leaving
from tournaments.results.picks import PickedFighters, may_name_late, picked_fighters
from tournaments.shared.queries.players import Admission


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
