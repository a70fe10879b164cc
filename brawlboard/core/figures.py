"""Rounding as people do it. Python's own takes a half to the even side, and so 53.25 to 53.2."""

from fractions import Fraction
from math import floor


def percent(rate: Fraction | float, places: int = 0) -> str:
    """A rate of 0 or more, with halves rounded up."""
    # A float is taken as it prints, since 0.285 is stored as a little less than that.
    exact = Fraction(str(rate)) if isinstance(rate, float) else rate
    whole, part = divmod(floor(exact * 100 * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}%" if places else f"{whole}%"
