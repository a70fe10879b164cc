from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.simulated import SimulatedEvent, coin_flips, favourite_wins
from tournaments.formats.history import Status
from tournaments.formats.round_robin import groups_of


def round_robin(players, **settings):
    return SimulatedEvent("round-robin", players, **settings)


def nobody_plays_twice_in_a_round(event):
    return max(Counter((p, m.round) for m in event.meetings for p in m.players).values()) == 1


@pytest.mark.parametrize("size", range(2, 18))
def test_everyone_meets_everyone_once_in_the_fewest_rounds(size):
    event = round_robin(size)
    pairs = sorted(tuple(sorted(meeting.players)) for meeting in event.open)
    assert pairs == list(combinations(range(1, size + 1), 2))
    assert max(meeting.round for meeting in event.open) == size - 1 + size % 2
    assert nobody_plays_twice_in_a_round(event)


def test_sitting_out_is_not_a_win():
    event = round_robin(5)
    event.beat(1, 2)
    assert len(event.meetings) == 10
    assert [event.row(badge).tally.matches_played for badge in range(1, 6)] == [1, 1, 0, 0, 0]


def test_leaving_before_half_way_makes_your_matches_count_for_nobody():
    event = round_robin(6)
    event.beat(1, 6)
    event.beat(6, 2)
    event.drop(6)
    assert (len(event.having(Status.CONFIRMED)), len(event.having(Status.VOID))) == (2, 3)
    assert [event.row(badge).tally.matches_played for badge in range(1, 7)] == [0] * 6

    event.reinstate(6)
    assert len(event.open) == 13
    assert event.row(1).tally.matches_won == 1


def test_leaving_after_half_way_forfeits_the_rest():
    event = round_robin(6)
    for winner in (1, 2, 3):
        event.beat(winner, 6)
    event.drop(6)
    assert len(event.having(Status.FORFEIT)) == 2
    assert [event.row(badge).tally.matches_won for badge in range(1, 7)] == [1, 1, 1, 1, 1, 0]
    assert event.row(5).tally.rounds_won == 0


def test_a_tie_goes_to_matches_among_the_tied_before_batting_average():
    event = round_robin(4)
    for winner, loser, result in [
        (1, 2, "WLW"),
        (1, 3, "WLW"),
        (4, 1, "WW"),
        (2, 3, "WW"),
        (2, 4, "WW"),
        (3, 4, "WLW"),
    ]:
        event.beat(winner, loser, result)
    assert event.row(2).tally.average > event.row(1).tally.average
    assert event.ranks == {1: 1, 2: 2, 3: 3, 4: 4}

    event.history.settings["rank_by"] = "rounds"
    assert event.ranks[2] == 1


def test_a_circle_of_wins_is_settled_by_batting_average():
    event = round_robin(3)
    event.beat(1, 2, "WLW")
    event.beat(2, 3, "WLW")
    event.beat(3, 1, "WW")
    assert event.ranks == {3: 1, 2: 2, 1: 3}


def test_groups_share_out_the_seeds_and_their_winners_rank_first():
    event = round_robin(8, groups=2)
    assert groups_of(event.history) == {1: [1, 4, 5, 8], 2: [2, 3, 6, 7]}
    assert len(event.open) == 12
    event.play_out(favourite_wins)
    assert [event.ranks[seed] for seed in range(1, 9)] == [1, 1, 3, 3, 5, 5, 7, 7]


def test_a_large_field_splits_by_itself():
    assert {len(group) for group in groups_of(round_robin(80).history).values()} == {8}


def test_a_latecomer_plays_whoever_was_sitting_out():
    event = round_robin(5)
    before = list(event.meetings)
    event.arrive()
    assert event.meetings[:10] == before
    assert sorted(meeting.round for meeting in event.meetings[10:]) == [1, 2, 3, 4, 5]


def test_random_round_robins_always_finish():
    for seed in range(400):
        rng = Random(seed)
        event = round_robin(rng.randint(2, 9), groups=rng.randint(1, 3))
        for _step in range(8):
            if event.open:
                event.record({rng.choice(event.open).number: rng.choice(["WW", "LL", "WL time"])})
            if rng.random() < 0.1:
                event.arrive()
            if rng.random() < 0.3:
                event.change(rng.choice(event.history.entrants).badge, dropped=rng.random() < 0.7)
            assert event.keep_up() == [], seed
            assert not event.history.gone & {p for m in event.open for p in m.players}, seed
        event.play_out(coin_flips(rng))
        rows = event.rules.standings(event.history)
        assert event.rules.is_complete(event.history), seed
        assert sum(r.tally.rounds_won for r in rows) == sum(r.tally.rounds_lost for r in rows)
        assert nobody_plays_twice_in_a_round(event), seed
