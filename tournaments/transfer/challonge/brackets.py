"""Finds the seeds and drop-ins that give our bracket the shape of Challonge's.

Its own seeds are not enough: it can pair them in sequence, and it drops losers in by other orders.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.formats.brackets.shape import Side, Spot, rounds_for, seed_order
from tournaments.transfer.challonge.reading import ChallongeMatch


class Feeder(NamedTuple):
    match: int
    is_loser: bool


Source = int | Feeder | None  # A player who starts here, one who comes from a match, or nobody.


@dataclass(frozen=True)
class Seeding:
    seeds: dict[int, int]
    """By player. One that is missing is a bye."""
    drop_ins: dict[int, list[int]] = field(default_factory=dict)


class Branch(NamedTuple):
    """A losers match with all that feed it."""

    position: int | None
    """Known only if a loser of the first round is beneath it, since those cannot be moved."""
    drop_ins: dict[int, list[int | None]]


def in_order_of_play(matches: Sequence[ChallongeMatch], rounds: int) -> list[ChallongeMatch]:
    """Winners, losers and then the finals, of which the reset is the one that the other feeds."""
    round_of = {match.id: match.round for match in matches}

    def place(match: ChallongeMatch) -> tuple:
        part = 1 if match.round <= 0 else 0 if match.round <= rounds else 2
        feeders = (match.player1_prereq_match_id, match.player2_prereq_match_id)
        is_reset = any(round_of.get(each) == match.round for each in feeders if each is not None)
        return part, abs(match.round), is_reset, match.id

    return sorted(matches, key=place)


def find_seeding(
    matches: Sequence[ChallongeMatch], players: Sequence[int], *, is_double: bool
) -> Seeding | None:
    """For matches in order of play, and players best seed first. None if links are missing."""
    sources = _sources(matches)
    rounds = rounds_for(len(players))
    last = [
        match.id
        for match in matches
        if match.round == rounds
        and not any(isinstance(each, Feeder) and each.is_loser for each in sources[match.id])
    ]
    is_unlinked = any(None in sources[match.id] for match in matches if match.round <= rounds)
    lacks_losers = is_double and sum(match.round < 0 for match in matches) < len(players) - 2
    if len(last) != 1 or is_unlinked or lacks_losers:
        return None
    tracer = _Tracer(sources, players)
    line = tracer.line_up(Feeder(last[0], False), rounds)
    seats = zip(line, seed_order(rounds), strict=True)
    seeds = {player: seed for player, seed in seats if player is not None}
    if set(seeds) != set(players):
        raise _unusual()
    if not is_double or rounds == 1:
        return Seeding(seeds)
    tracer.find_spots(line)
    lowest = min(matches, key=lambda match: match.round)
    orders = tracer.branch(Feeder(lowest.id, False), 2 * (rounds - 1)).drop_ins
    return Seeding(seeds, {number: _filled(order) for number, order in orders.items()})


def _unusual() -> Refused:
    return Refused(
        _(
            "The file has a bracket of a shape that Brawlboard cannot hold, such as one in which "
            "some players start in the losers bracket, or are in no match."
        )
    )


def _sources(matches: Sequence[ChallongeMatch]) -> dict[int, list[Source]]:
    """Where the file gives no link, a player comes from the last match that they were in."""
    known = {match.id for match in matches}
    sources: dict[int, list[Source]] = {}
    came_by: dict[int | None, Source] = {}
    for match in matches:
        seats = [
            (match.player1_id, match.player1_prereq_match_id, match.player1_is_prereq_match_loser),
            (match.player2_id, match.player2_prereq_match_id, match.player2_is_prereq_match_loser),
        ]
        sources[match.id] = [
            Feeder(feeder, is_loser) if feeder in known else came_by.get(player, player)
            for player, feeder, is_loser in seats
        ]
        for player in match.players:
            came_by[player] = Feeder(match.id, match.winner_id not in (None, player))
    return sources


class _Tracer:
    """Follows links back from the last match. Each step goes down a round, so a loop ends too."""

    def __init__(self, sources: dict[int, list[Source]], players: Sequence[int]) -> None:
        self.sources = sources
        self.rank = {player: place for place, player in enumerate(players)}
        self.lines: dict[Feeder, list[int | None]] = {}
        self.dropped_from: dict[Source, Spot] = {}

    def feeders(self, source: Source) -> list[Source]:
        """Whoever did not win a match to get here came by a bye."""
        if isinstance(source, Feeder) and not source.is_loser:
            return self.sources[source.match]
        return [source, None]

    def best_in(self, line: Sequence[int | None]) -> int:
        return min(self.rank[p] if p is not None else len(self.rank) for p in line)

    def line_up(self, source: Source, number: int) -> list[int | None]:
        """The first round's seats beneath a match of this winners round, better seeds on top."""
        if number == 0:
            if isinstance(source, Feeder):
                raise _unusual()
            return [source]
        halves = [self.line_up(each, number - 1) for each in self.feeders(source)]
        top, bottom = sorted(halves, key=self.best_in)
        if isinstance(source, Feeder):
            self.lines[source] = top + bottom
        return top + bottom

    def find_spots(self, line: Sequence[int | None]) -> None:
        seat_of = {player: seat for seat, player in enumerate(line)}
        for link, beneath in self.lines.items():
            number, position = rounds_for(len(beneath)), seat_of[beneath[0]] // len(beneath)
            self.dropped_from[Feeder(link.match, True)] = Spot(Side.WINNERS, number, position)

    def branch(self, source: Source, number: int) -> Branch:
        """For whoever comes out of a match of this losers round, as we number them."""
        feeders = self.feeders(source)
        spots = [self.dropped_from.get(each) for each in feeders]
        if number == 1:
            if sum(spot.round == 1 for spot in spots if spot) != 2 - feeders.count(None):
                raise _unusual()
            return Branch(_agreed({spot.position // 2 for spot in spots if spot}), {})
        if number % 2 == 0:
            dropping, arrival, survivor = number // 2 + 1, None, source
            for seat, spot in enumerate(spots):
                if spot and spot.round == dropping:
                    arrival, survivor = spot.position, feeders[1 - seat]
            below = self.branch(survivor, number - 1)
            return Branch(below.position, below.drop_ins | {dropping: [arrival]})
        top, bottom = (self.branch(each, number - 1) for each in feeders)
        if (top.position or 0) % 2 == 1 or (
            bottom.position is not None and bottom.position % 2 == 0
        ):
            top, bottom = bottom, top
        return Branch(
            _agreed({each.position // 2 for each in (top, bottom) if each.position is not None}),
            {
                dropping: order + bottom.drop_ins[dropping]
                for dropping, order in top.drop_ins.items()
            },
        )


def _agreed(positions: set[int]) -> int | None:
    if len(positions) > 1:
        raise _unusual()
    return min(positions, default=None)


def _filled(order: list[int | None]) -> list[int]:
    """A winners match that was a bye drops nobody, and so takes whichever place is left."""
    spare = sorted(set(range(len(order))) - set(order))
    if len(spare) != order.count(None):
        raise _unusual()
    return [spare.pop() if position is None else position for position in order]
