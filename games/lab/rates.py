"""Win rates with their uncertainty."""

from collections.abc import Sequence
from math import sqrt
from statistics import correlation
from typing import TypedDict

from brawlboard.core.figures import percent

Z_95 = 1.959964
FAIR_LOW, FAIR_HIGH = 0.45, 0.55


class Rate(TypedDict):
    """A share of wins, with its 95% confidence interval."""

    chance: float
    low: float
    high: float
    count: int


def rate(wins: float, count: int) -> Rate:
    """Wilson's interval, which stays sound near 0 and 1. With no trials, anything is possible."""
    if not count:
        return Rate(chance=0.5, low=0.0, high=1.0, count=0)
    chance, spread = wins / count, Z_95**2 / count
    middle = (chance + spread / 2) / (1 + spread)
    reach = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    low, high = max(0.0, middle - reach), min(1.0, middle + reach)
    return Rate(chance=round(chance, 4), low=round(low, 4), high=round(high, 4), count=count)


def leaning(measured: Rate) -> int:
    """1 above the fair band, -1 below it and 0 within."""
    return (measured["chance"] > FAIR_HIGH) - (measured["chance"] < FAIR_LOW)


def is_settled(measured: Rate) -> bool:
    """Whether the whole interval agrees with `leaning`."""
    return not any(measured["low"] < edge < measured["high"] for edge in (FAIR_LOW, FAIR_HIGH))


def in_figures(measured: Rate) -> str:
    low, high = percent(measured["low"], 1), percent(measured["high"], 1)
    return f"{percent(measured['chance'], 1)} ({low}–{high})"


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's coefficient. Level values share the mean of their ranks."""

    def ranks(values: Sequence[float]) -> list[float]:
        return [sorted(values).index(value) + (values.count(value) - 1) / 2 for value in values]

    return correlation(ranks(first), ranks(second))
