"""A sweep over hundreds of like cases takes every one in CI, and a fixed quarter elsewhere."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("CI"))

slow = pytest.mark.skipif(not IS_THOROUGH, reason="Slow, so it runs when CI is set.")


def sweep_takes(place):
    # Pairs of neighbours, so that both odd and even sizes are among them.
    return IS_THOROUGH or place % 8 < 2


def sweep(cases):
    return [case for place, case in enumerate(cases) if sweep_takes(place)]


def examples(count):
    return count if IS_THOROUGH else count // 4
