"""Who stands where in a bracket. It is worked out afresh from the seeds and the results."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from tournaments.formats.brackets.drop_ins import order_avoiding_rematches
from tournaments.formats.brackets.shape import (
    FINAL,
    RESET,
    DropIn,
    LoserOf,
    Seed,
    Shape,
    Side,
    Source,
    Spot,
    WinnerOf,
    drop_in_round,
)


class Vacancy(Enum):
    AWAITED = "awaited"
    NOBODY = "nobody"


Occupant = int | Vacancy


class Verdict(NamedTuple):
    """A recorded result. It holds only while these are the two who reach its match."""

    players: tuple[int | None, ...]
    winner: Occupant
    """Nobody after a double forfeit, and awaited while a report is not confirmed."""


class Node(NamedTuple):
    """One match of the bracket, as things stand."""

    sources: tuple[Source, Source]
    occupants: tuple[Occupant, Occupant]
    players: tuple[int, ...]
    """The occupants who are known."""
    winner: Occupant
    loser: Occupant
    recorded: bool = False
    """Whether a verdict holds here."""

    @property
    def is_contested(self) -> bool:
        """Whether two players meet here, now or later."""
        return Vacancy.NOBODY not in self.occupants

    @property
    def is_decided(self) -> bool:
        return self.winner is not Vacancy.AWAITED


@dataclass
class Bracket:
    shape: Shape
    seeds: Sequence[int | None]
    """Badge numbers from the first seed down. None is a bye."""
    verdicts: Mapping[Spot, Verdict] = field(default_factory=dict)
    gone: Collection[int] = ()
    reset: bool = False
    drop_ins: dict[int, list[int]] = field(default_factory=dict)
    """The dynamic orders chosen so far, by winners round. Those now due are added."""
    grand_final: bool = True
    nodes: dict[Spot, Node] = field(init=False)

    def __post_init__(self) -> None:
        self.nodes = {}
        self.drop_ins = dict(self.drop_ins)
        for spot, (top, bottom) in self.shape.items():
            if isinstance(top, DropIn):
                top = self._drop_in(top, spot)
            self.nodes[spot] = self._node(spot, (top, bottom))
        final = self.nodes.get(FINAL)
        if self.reset and final and len(final.players) == 2 and final.winner == final.players[1]:
            self.nodes[RESET] = self._node(RESET, (LoserOf(FINAL), WinnerOf(FINAL)))

    @property
    def decider(self) -> Spot:
        """The match whose winner is the champion."""
        return next(reversed(self.nodes))

    @property
    def champion(self) -> int | None:
        winner = self.nodes[self.decider].winner
        return winner if isinstance(winner, int) else None

    def round(self, side: Side, number: int) -> list[Node]:
        return [node for spot, node in self.nodes.items() if spot[:2] == (side, number)]

    def origin(self, source: Source) -> Source:
        """What a slot really waits for, looking back through any byes on the way."""
        while isinstance(source, WinnerOf) and not self.nodes[source.spot].is_contested:
            node = self.nodes[source.spot]
            source = node.sources[node.occupants[0] is Vacancy.NOBODY]
        return source

    def _occupant(self, source: Source) -> Occupant:
        if isinstance(source, WinnerOf):
            return self.nodes[source.spot].winner
        if isinstance(source, LoserOf):
            return self.nodes[source.spot].loser
        if isinstance(source, Seed):
            player = self.seeds[source.number - 1]
            return Vacancy.NOBODY if player is None else player
        return Vacancy.AWAITED

    def _node(self, spot: Spot, sources: tuple[Source, Source]) -> Node:
        top, bottom = occupants = self._occupant(sources[0]), self._occupant(sources[1])
        if spot == FINAL and not self.grand_final and top is not Vacancy.NOBODY:
            unbeaten = (top,) if isinstance(top, int) else ()
            return Node(sources, (top, Vacancy.NOBODY), unbeaten, top, bottom)
        players = tuple([each for each in occupants if isinstance(each, int)])
        if Vacancy.NOBODY in occupants:
            through = bottom if top is Vacancy.NOBODY else top
            return Node(sources, occupants, players, through, Vacancy.NOBODY)
        verdict = self.verdicts.get(spot)
        if verdict is not None and verdict.players == occupants:
            winner, recorded = verdict.winner, True
        else:
            winner, recorded = self._walkover(players), False
        loser = winner if isinstance(winner, Vacancy) else occupants[top == winner]
        return Node(sources, occupants, players, winner, loser, recorded)

    def _walkover(self, players: tuple[int, ...]) -> Occupant:
        staying = [player for player in players if player not in self.gone]
        if len(players) < 2 or len(staying) == 2:
            return Vacancy.AWAITED
        return staying[0] if staying else Vacancy.NOBODY

    def _drop_in(self, source: DropIn, spot: Spot) -> Source:
        if spot.position == 0 and source.round not in self.drop_ins:
            self._choose_drop_ins(source.round)
        order = self.drop_ins.get(source.round)
        return LoserOf(Spot(Side.WINNERS, source.round, order[spot.position])) if order else source

    def _choose_drop_ins(self, number: int) -> None:
        arrivals = [node.loser for node in self.round(Side.WINNERS, number)]
        survivors = [node.winner for node in self.round(Side.LOSERS, drop_in_round(number) - 1)]
        if Vacancy.AWAITED in arrivals + survivors:
            return
        met: dict[Occupant, set[Occupant]] = defaultdict(set)
        for node in self.nodes.values():
            if len(node.players) == 2:
                met[node.players[0]].add(node.players[1])
                met[node.players[1]].add(node.players[0])
        self.drop_ins[number] = order_avoiding_rematches(
            number, [[rival in met[arrival] for rival in survivors] for arrival in arrivals]
        )
