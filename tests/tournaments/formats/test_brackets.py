from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from benchmarks.pairing import rematches_in_a_bracket
from brawlboard.core.errors import Conflict
from tests.simulated import SimulatedEvent, coin_flips, favourite_wins
from tests.sweeps import sweep
from tournaments.formats.brackets.shape import (
    LoserOf,
    Side,
    Spot,
    double_shape,
    seed_order,
)
from tournaments.formats.history import Status

DOUBLE_PLACES = [1, 2, 3, 4] + [
    first + 1
    for half in (2, 4, 8, 16, 32, 64)
    for first in (2 * half, 3 * half)
    for _ in range(half)
]


def double(players, **settings):
    return SimulatedEvent("double-elimination", players, **settings)


def losses(event):
    return Counter(m.players[1 - m.outcome.winner] for m in event.having(Status.CONFIRMED))


def test_eight_are_seeded_so_that_the_best_meet_last():
    assert seed_order(3) == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize(
    ("drop_ins", "sizes"), [("fixed", range(2, 131)), ("dynamic", [*range(2, 35), 64, 100, 130])]
)
def test_every_double_elimination_ends_with_one_champion_and_the_right_places(drop_ins, sizes):
    for size in sweep(sizes):
        event = double(size, drop_ins=drop_ins)
        event.play_out(coin_flips(Random(size)))
        was_reset = event.at("final", 1).outcome.winner == 1
        assert len(event.having(Status.CONFIRMED)) == 2 * size - 2 + was_reset
        assert sorted(event.ranks.values()) == DOUBLE_PLACES[:size]
        lost = losses(event)
        assert all(lost[p] == (was_reset if r == 1 else 2) for p, r in event.ranks.items())
        assert event.rules.is_complete(event.history)


@pytest.mark.parametrize("third_place", [False, True])
def test_every_single_elimination_ends_with_one_champion_and_the_right_places(third_place):
    for size in sweep(range(2, 131)):
        event = SimulatedEvent("single-elimination", size, third_place=third_place)
        event.play_out(coin_flips(Random(size)))
        bronze = third_place and size >= 4
        places = [1] + [2 ** (n.bit_length() - 1) + 1 for n in range(1, size)]
        if bronze:
            places[3] = 4
        assert len(event.having(Status.CONFIRMED)) == size - 1 + bronze
        assert sorted(event.ranks.values()) == places


def test_eight_players_are_placed():
    single, event = SimulatedEvent("single-elimination", 8, third_place=True), double(8)
    single.play_out(favourite_wins)
    event.play_out(favourite_wins)
    assert [single.ranks[seed] for seed in range(1, 9)] == [1, 2, 3, 4, 5, 5, 5, 5]
    assert [event.ranks[seed] for seed in range(1, 9)] == [1, 2, 3, 4, 5, 5, 7, 7]


def test_a_place_is_final_from_the_moment_it_is_given():
    for seed in range(40):
        rng, given = Random(seed), set()
        event = double(rng.randint(3, 14))
        while event.open:
            event.record({rng.choice(event.open).number: rng.choice(["WW", "LL"])})
            given |= {(badge, rank) for badge, rank in event.ranks.items() if rank}
        assert given == set(event.ranks.items())


def test_without_the_reset_one_final_decides():
    event = double(2, reset=False)
    event.beat(1, 2)
    event.beat(2, 1)
    assert (event.open, event.ranks) == ([], {2: 1, 1: 2})


def test_a_slot_looks_through_byes_to_the_match_that_it_waits_for():
    event = double(5)
    bracket = event.rules.bracket(event.history)
    waiting = bracket.nodes[Spot(Side.LOSERS, 2, 0)].sources[1]
    assert bracket.origin(waiting) == LoserOf(Spot(Side.WINNERS, 1, 1))
    assert [m.players for m in event.open] == [(4, 5), (2, 3)]
    assert [m.players for m in event.having(Status.BYE)] == [(1,), (2,), (3,)]


def test_32_players_drop_in_so_that_no_repeat_can_come_before_losers_round_5():
    shape = double_shape(5, dynamic=False)
    arrivals = [shape[Spot(Side.LOSERS, 4, i)][0].spot for i in range(4)]
    assert arrivals == [Spot(Side.WINNERS, 3, number - 1) for number in (2, 1, 4, 3)]

    def winners_matches_behind(source):
        """Where anybody who comes from this source can have played."""
        if not hasattr(source, "spot"):
            return set()
        return {source.spot}.union(*map(winners_matches_behind, shape[source.spot]))

    for spot, (top, bottom) in shape.items():
        if spot.side == Side.LOSERS and spot.round < 5:
            assert not winners_matches_behind(top) & winners_matches_behind(bottom), spot


def test_dynamic_drop_ins_have_fewer_rematches():
    fixed, dynamic = (
        sum(rematches_in_a_bracket(4, Random(seed), dynamic=order) for seed in range(200))
        for order in (False, True)
    )
    assert dynamic < fixed < 0.9 * 200


def test_a_correction_touches_only_the_matches_that_follow_from_it():
    event = double(8)
    event.play_open(favourite_wins)
    event.play_open(favourite_wins)
    first = event.at("winners", 1)
    assert event.record({first.number: "WLW"}) == []
    touched = {(f.bracket, f.round, f.slot) for f in event.record({first.number: "LL"})}
    assert touched == {
        ("winners", 2, "0"),
        ("winners", 3, "0"),
        ("losers", 1, "0"),
        ("losers", 2, "0"),
        ("losers", 2, "1"),
    }
    assert [m.players for m in event.open] == [(8, 4), (1, 5)]


def test_a_correction_that_unforces_the_reset_voids_it():
    event = double(2)
    event.beat(1, 2)
    event.beat(2, 1)
    event.beat(2, 1)
    event.record({event.at("final", 1).number: "WW"})
    assert event.at("final", 2).status == Status.VOID
    assert event.ranks == {1: 1, 2: 2}


def test_two_who_leave_before_their_match_share_a_place_and_nobody_wins_it():
    event = double(4)
    event.drop(1)
    event.drop(4)
    assert event.at("winners", 1).result == "double forfeit"
    event.beat(2, 3)
    assert event.open == [event.at("final", 1)]
    event.beat(2, 3)
    assert event.ranks == {2: 1, 3: 2, 1: 3, 4: 3}


def test_a_walkover_stays_won_when_its_winner_leaves_after_play_has_gone_on():
    event = SimulatedEvent("single-elimination", 8)
    event.drop(8)
    event.beat(4, 5)
    event.drop(1)
    event.play_out(favourite_wins)

    assert event.at("winners", 1).result == "forfeit win"
    assert event.at("winners", 2).result == "forfeit loss"
    assert [event.ranks[seed] for seed in range(1, 9)] == [3, 1, 3, 2, 5, 5, 5, 5]


def test_a_walkover_reopens_for_a_loser_who_comes_back_while_others_have_played():
    event = SimulatedEvent("single-elimination", 8)
    event.drop(8)
    event.beat(2, 7)
    event.reinstate(8)

    assert event.at("winners", 1).status == Status.OPEN


def test_a_double_forfeit_in_the_final_makes_no_champion():
    event = SimulatedEvent("single-elimination", 2)
    event.record({1: "double forfeit"})
    assert event.ranks == {1: 2, 2: 2}


def test_one_disqualification_gives_walkovers_in_both_brackets_as_opponents_arrive():
    event = double(8)
    event.beat(1, 8)
    event.change(1, disqualified=True)
    assert event.having(Status.FORFEIT) == []
    event.play_out(favourite_wins)
    forfeits = [(m.bracket, m.round, m.players) for m in event.having(Status.FORFEIT)]
    assert forfeits == [("winners", 2, (1, 4)), ("losers", 2, (1, 6))]


def test_coming_back_reopens_a_walkover_unless_play_has_gone_on():
    event = double(4)
    event.drop(4)
    event.reinstate(4)
    assert [m.players for m in event.open] == [(1, 4), (2, 3)]
    event.drop(4)
    event.beat(2, 3)
    event.beat(1, 2)
    event.reinstate(4)
    assert event.at("winners", 1).status == Status.FORFEIT
    assert [m.players for m in event.open] == [(4, 3)]


def test_a_latecomer_takes_a_bye_and_moves_nobody():
    event = double(5)
    before = event.open
    event.arrive()
    assert [m.players for m in event.open if m not in before] == [(1, 6)]
    assert all(meeting in event.open for meeting in before)


def test_a_full_bracket_turns_a_latecomer_away():
    with pytest.raises(Conflict, match="no bye left"):
        double(4).arrive()


def test_random_brackets_survive_drops_returns_latecomers_forfeits_and_corrections():
    results = ("WW", "LL", "WLW", "LWL", "W time", "forfeit win", "forfeit loss", "double forfeit")
    kinds = [
        ("single-elimination", {"third_place": True}),
        ("single-elimination", {}),
        ("double-elimination", {}),
        ("double-elimination", {"drop_ins": "dynamic", "reset": False}),
    ]
    for seed in sweep(range(600)):
        rng = Random(seed)
        kind, settings = kinds[seed % 4]
        event = SimulatedEvent(kind, rng.randint(2, 11), **settings)
        while event.open:
            played, luck = [m for m in event.meetings if m.was_played], rng.random()
            if luck < 0.1:
                event.change(rng.choice(event.history.entrants).badge, dropped=rng.random() < 0.7)
            elif luck < 0.15:
                with suppress(Conflict):
                    event.arrive()
            elif luck < 0.2 and played:
                event.record({played[0].number: rng.choice(results)})
                continue
            else:
                event.record({rng.choice(event.open).number: rng.choice(results)})
            assert all(meeting in event.meetings for meeting in played), seed
            busy = [player for meeting in event.open for player in meeting.players]
            assert len(busy) == len(set(busy) - event.history.gone), seed
        assert event.keep_up() == [], seed
        assert event.rules.is_complete(event.history), seed
        ranks = list(event.ranks.values())
        assert ranks.count(1) <= 1, seed
        assert all(r == 1 + sum(o < r for o in ranks) for r in ranks if r > 2), seed
