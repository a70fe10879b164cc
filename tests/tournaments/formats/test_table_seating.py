from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.multiplayer.seats import Acquaintance, seat_players, table_sizes

TABLE = range(3, 9)


@pytest.mark.parametrize(
    ("players", "wanted", "sizes"),
    [
        (13, 5, [5, 4, 4]),
        (11, 5, [6, 5]),
        (12, 5, [4, 4, 4]),
        (5, 3, [5]),
        (7, 3, [4, 3]),
        (9, 8, [5, 4]),
        (3, 8, [3]),
        (2, 4, []),
    ],
)
def test_tables_come_as_near_to_the_size_as_the_field_allows(players, wanted, sizes):
    assert table_sizes(players, wanted, TABLE) == sizes


@given(st.integers(3, 400), st.sampled_from(TABLE))
def test_every_field_of_three_or_more_fits_even_tables_that_the_variant_seats(players, wanted):
    sizes = table_sizes(players, wanted, TABLE)
    assert sum(sizes) == players
    assert set(sizes) <= set(TABLE)
    assert max(sizes) - min(sizes) <= 1
    assert players % wanted or set(sizes) == {wanted}


def seatings(players, size, count, seed):
    earlier, repeats = [], []
    for number in range(count):
        met, sizes = Acquaintance(earlier), table_sizes(players, size, TABLE)
        tables = seat_players(range(players), sizes, met, Random(f"{seed}/{number}"))
        assert [len(table) for table in tables] == sizes
        assert sorted(player for table in tables for player in table) == list(range(players))
        repeats.append(old_opponents(tables, earlier))
        earlier += tables
    return earlier, repeats


def old_opponents(tables, earlier):
    pairs = [set(pair) for table in tables for pair in combinations(table, 2)]
    return sum(pair <= set(old) for pair in pairs for old in earlier)


def every_seating(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        for rest in every_seating([each for each in players if each not in table], sizes[1:]):
            yield [table, *rest]


@given(st.integers(6, 9), st.integers(3, 5), st.integers(2, 4), st.integers())
def test_a_small_field_gets_the_best_of_all_its_seatings(players, size, count, seed):
    tables, repeats = seatings(players, size, count, seed)
    sizes = table_sizes(players, size, TABLE)
    earlier = tables[: -len(sizes)]
    options = every_seating(range(players), sizes)
    assert repeats[-1] == min(old_opponents(each, earlier) for each in options)


@pytest.mark.parametrize(("players", "size", "count"), [(16, 4, 3), (40, 4, 6), (301, 5, 8)])
def test_nobody_meets_twice_in_a_field_with_room_to_spare(players, size, count):
    assert seatings(players, size, count, seed=1)[1] == [0] * count


def test_thirteen_at_five_repeat_only_what_three_tables_force():
    # Spread over three tables, the old five make two pairs again, and each old four makes one.
    assert {seatings(13, 5, 2, seed)[1][1] for seed in range(5)} == {2 + 1 + 1}


def test_the_seed_decides_the_seating():
    assert seatings(20, 4, 2, seed=1) == seatings(20, 4, 2, seed=1) != seatings(20, 4, 2, seed=2)
