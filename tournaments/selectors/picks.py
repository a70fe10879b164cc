"""Which fighters a Swiss-6 player has used, and whether they may use one again."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max

from tournaments.formats.history import Badge, Status
from tournaments.formats.swiss_6 import may_repeat
from tournaments.models import Entry, Seat, Stage
from tournaments.selectors.history import outline_of

UNPLAYED = (Status.VOID, Status.FORFEIT, Status.BYE)


@dataclass(frozen=True)
class Stable:
    """One player's fighters. It holds their secret picks, so only they may see it."""

    seats: list[Seat]
    rounds_to_come: int
    distinct: int

    @property
    def used(self) -> list[str]:
        return self.used_outside(None)

    @property
    def still_needed(self) -> int:
        return max(0, self.distinct - len(self.used))

    @property
    def repeats_left(self) -> int:
        return max(0, self.matches_after(None) - self.still_needed)

    def used_outside(self, seat: Seat | None) -> list[str]:
        return list(dict.fromkeys(each.pick for each in self.seats if each.pick and each != seat))

    def matches_after(self, seat: Seat | None) -> int:
        unpicked = [s for s in self.seats if s.match.status == Status.OPEN and not s.pick]
        return self.rounds_to_come + sum(each != seat for each in unpicked)

    def barred_at(self, seat: Seat) -> list[str]:
        """The fighters that the player may not repeat in this seat's match."""
        used = self.used_outside(seat)
        free = may_repeat(used, matches_after=self.matches_after(seat), distinct=self.distinct)
        return [] if free else used


def stable_of(stage: Stage, entry: Entry) -> Stable:
    seats = Seat.objects.filter(entry=entry, match__stage=stage).exclude(match__status__in=UNPLAYED)
    return Stable(
        list(seats.select_related("match").order_by("match__round", "match__number")),
        _rounds_to_come(stage),
        stage.settings["distinct_fighters"],
    )


def unproven_stables(stage: Stage) -> list[Badge]:
    """Those who have not shown enough different fighters, because results came in without one."""
    seats = Seat.objects.filter(match__stage=stage, match__status=Status.CONFIRMED)
    played: dict[Badge, list[str]] = defaultdict(list)
    for badge, fighter in seats.values_list("entry__badge", "fighter_name"):
        played[badge].append(fighter)
    distinct = stage.settings["distinct_fighters"]
    return sorted(
        badge
        for badge, fighters in played.items()
        if "" in fighters and len(set(fighters) - {""}) < min(distinct, len(fighters))
    )


def _rounds_to_come(stage: Stage) -> int:
    """Swiss rounds that are not paired yet, each of which should bring one more match."""
    planned = stage.paired_rules.planned_rounds(outline_of(stage))
    if planned is None:
        return 0
    latest = stage.matches.exclude(status=Status.VOID).aggregate(round=Max("round"))["round"]
    return max(0, planned - (latest or 0))
