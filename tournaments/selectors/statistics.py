"""Figures for interest, from the matches that two players really played, in every stage."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from django.db.models import FilteredRelation, Q, QuerySet

from tournaments.formats import FORMATS
from tournaments.formats.history import Badge, Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Event, Match
from tournaments.selectors.history import outline_of
from tournaments.standings.tally import Tally

BOTH_BADGES = ("first__entry__badge", "second__entry__badge")


@dataclass(frozen=True, slots=True)
class Moment:
    """A player's average after one of their matches."""

    order: int  # How many matches the whole event had played by then.
    time: datetime | None
    average: Fraction


@dataclass
class FighterRecord:
    name: str
    recipe: str
    players: set[Badge] = field(default_factory=set)
    tally: Tally = field(default_factory=Tally)


def standings_columns(event: Event) -> Mapping[str, str]:
    """The key and label of each figure that the format ranks by."""
    return event.stage.rules.columns(outline_of(event.stage))


def main_figure(event: Event) -> tuple[str, str] | None:
    """For a table with room for only one. None means the batting average."""
    return next(iter(standings_columns(event).items()), None)


def averages_over_time(event: Event, badges: Collection[Badge]) -> dict[Badge, list[Moment]]:
    tallies = {badge: Tally() for badge in badges}
    moments = defaultdict(list)
    duels = _duels(event).order_by("played_at", "number")
    rows = duels.values_list("played_at", "result", *BOTH_BADGES)
    for order, (time, result, *players) in enumerate(rows, 1):
        for seat, badge in enumerate(players):
            if tally := tallies.get(badge):
                tally.add(read_outcome(result), seat)
                if tally.average is not None:
                    moments[badge].append(Moment(order, time, tally.average))
    return dict(moments)


def results_by_fighter(event: Event) -> list[FighterRecord]:
    """Most played first. A fighter picked for one match counts in place of the player's own."""
    own = {badge: rest for badge, *rest in event.entries.values_list("badge", *_fighter(""))}
    records: dict[str, FighterRecord] = {}
    columns = (*BOTH_BADGES, *_fighter("first__"), *_fighter("second__"))
    for result, one, other, *picks in _duels(event).values_list("result", *columns):
        for seat, (badge, pick) in enumerate([(one, picks[:2]), (other, picks[2:])]):
            name, recipe = pick if pick[0] else own.get(badge, pick)
            if not name:
                continue
            if name not in records:
                records[name] = FighterRecord(name, recipe)
            records[name].players.add(badge)
            records[name].tally.add(read_outcome(result), seat)
    return sorted(records.values(), key=lambda each: (-each.tally.matches_played, each.name))


def _fighter(prefix: str) -> tuple[str, str]:
    return f"{prefix}fighter_name", f"{prefix}recipe"


def _duels(event: Event) -> QuerySet[Match]:
    """One row a match, with its two seats as `first` and `second`."""
    for_two = [key for key, rules in FORMATS.items() if not rules.multiplayer]
    played = event.matches.filter(status=Status.CONFIRMED, stage__format__in=for_two)
    return played.order_by().annotate(
        first=FilteredRelation("seats", condition=Q(seats__position=0)),
        second=FilteredRelation("seats", condition=Q(seats__position=1)),
    )
