"""The shape of a bracket: its matches, and where each gets its two players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Side(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"


class Spot(NamedTuple):
    """One match's place in the bracket. Rounds count from 1, and positions from 0 at the top."""

    side: Side
    round: int
    position: int = 0


@dataclass(frozen=True)
class Seed:
    number: int


@dataclass(frozen=True)
class WinnerOf:
    spot: Spot


@dataclass(frozen=True)
class LoserOf:
    spot: Spot


@dataclass(frozen=True)
class DropIn:
    """One of the losers of a winners round. Which one is chosen when that round is complete."""

    round: int


Source = Seed | WinnerOf | LoserOf | DropIn
Sources = tuple[Source, Source]
Shape = Mapping[Spot, Sources]
"""Each match comes after those that feed it."""

FINAL = Spot(Side.FINAL, 1)
RESET = Spot(Side.FINAL, 2)
THIRD_PLACE = Spot(Side.LOSERS, 1)


def rounds_for(players: int) -> int:
    """⌈log₂ players⌉, and at least 1."""
    return max(1, (players - 1).bit_length())


def seed_order(rounds: int) -> list[int]:
    """Seeds from top to bottom. Neighbours play."""
    order = [1]
    for _round in range(rounds):
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def drop_in_order(winners_round: int, count: int) -> list[int]:
    """For each losers match from the top, the position whose loser drops into it."""
    natural = list(range(count))
    top, bottom = natural[: count // 2], natural[count // 2 :]
    cycle = (natural[::-1], top[::-1] + bottom[::-1], bottom + top, natural)
    return cycle[(winners_round - 2) % len(cycle)]


def drop_in_round(winners_round: int) -> int:
    """The losers round that a winners round's losers join."""
    return max(1, 2 * (winners_round - 1))


@cache
def single_shape(rounds: int, *, third_place: bool) -> Shape:
    shape: dict[Spot, Sources] = {}
    spots = _add_round(shape, Side.WINNERS, 1, [Seed(number) for number in seed_order(rounds)])
    for number in range(2, rounds + 1):
        if third_place and number == rounds:
            _add_round(shape, Side.LOSERS, 1, [LoserOf(spot) for spot in spots])
        spots = _add_round(shape, Side.WINNERS, number, [WinnerOf(spot) for spot in spots])
    return shape


@cache
def double_shape(rounds: int, *, dynamic: bool) -> Shape:
    """Without the reset, which exists only once the first final has forced it."""
    shape: dict[Spot, Sources] = {}
    upper = _add_round(shape, Side.WINNERS, 1, [Seed(number) for number in seed_order(rounds)])
    survivors: list[Source] = [LoserOf(spot) for spot in upper]
    for number in range(2, rounds + 1):
        upper = _add_round(shape, Side.WINNERS, number, [WinnerOf(spot) for spot in upper])
        lower = _add_round(shape, Side.LOSERS, drop_in_round(number) - 1, survivors)
        arrivals: list[Source] = [
            DropIn(number) if dynamic and len(upper) > 1 else LoserOf(upper[position])
            for position in drop_in_order(number, len(upper))
        ]
        line = [
            source
            for arrival, spot in zip(arrivals, lower, strict=True)
            for source in (arrival, WinnerOf(spot))
        ]
        joined = _add_round(shape, Side.LOSERS, drop_in_round(number), line)
        survivors = [WinnerOf(spot) for spot in joined]
    shape[FINAL] = (WinnerOf(upper[0]), survivors[0])
    return shape


def _add_round(
    shape: dict[Spot, Sources], side: Side, number: int, line: Sequence[Source]
) -> list[Spot]:
    spots = [Spot(side, number, position) for position in range(len(line) // 2)]
    shape.update(zip(spots, zip(line[::2], line[1::2], strict=True), strict=True))
    return spots
