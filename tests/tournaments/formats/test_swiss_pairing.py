"""Swiss pairing, checked against searches that are slow and obviously right."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from benchmarks.pairing import complete_graph_pairing
from tests.simulated import SimulatedEvent, coin_flips
from tests.sweeps import examples, sweep
from tournaments.formats.history import Status
from tournaments.formats.pairing.cheapest import cheapest_pairing
from tournaments.formats.pairing.choose import choose_round
from tournaments.formats.pairing.field import BYE, Field, bye_in
from tournaments.formats.pairing.reasons import in_words, reasons_for
from tournaments.formats.swiss import Unpairable, field_of

ANY_RESULT = ("WW", "WLW", "LL", "LWL", "WL time", "W time", "forfeit win", "double forfeit")


def field(points, met=(), byes=()):
    """Players are numbered from 1, in the order of their points."""
    opponents = {player: [] for player in range(1, len(points) + 1)}
    for one, other in met:
        opponents[one].append(other)
        opponents[other].append(one)
    return Field(dict(enumerate(points, 1)), opponents, Counter(byes))


def as_sets(pairs):
    return {frozenset(pair) for pair in pairs}


def merit(players, pairs):
    return players.claim_to_bye(bye_in(pairs)), players.cost(pairs)


def every_pairing(players, met):
    if not players:
        yield ()
        return
    first, *rest = players
    for other in rest:
        if frozenset((first, other)) not in met:
            for pairs in every_pairing([each for each in rest if each != other], met):
                yield ((first, other), *pairs)


def best_by_brute_force(players, later_rounds):
    """How a pairing is judged by rules 2 to 4, and the best judgement that any gets."""
    seats = players.players + [BYE] * players.is_odd
    start = frozenset(as_sets((a, b) for a in players.points for b in players.opponents[a]))

    def after(met, byes, pairs):
        byes = tuple((p, had + (p == bye_in(pairs))) for p, had in byes)
        return met | as_sets(pair for pair in pairs if BYE not in pair), byes

    @cache
    def depth(met, byes, limit):
        deepest, fewest = 0, min(had for _player, had in byes)
        unfair = as_sets((player, BYE) for player, had in byes if had > fewest)
        for pairs in every_pairing(seats, met | unfair):
            if deepest == limit:
                break
            deepest = max(deepest, 1 + depth(*after(met, byes, pairs), limit - 1))
        return deepest

    def judge(pairs):
        byes = tuple((player, players.byes[player]) for player in players.players)
        (had, points), cost = merit(players, pairs)
        return had, -depth(*after(start, byes, pairs), later_rounds), points, cost

    return judge, min(map(judge, every_pairing(seats, start)), default=None)


def stir(event, rng):
    """A drop, a latecomer or a correction, now and then."""
    staying = sorted(field_of(event.history).points)
    if rng.random() < 0.2 and len(staying) > 2:
        event.drop(rng.choice(staying))
    if rng.random() < 0.15:
        event.arrive()
    if rng.random() < 0.2 and (played := event.having(Status.CONFIRMED)):
        event.record({rng.choice(played).number: rng.choice(ANY_RESULT)})


@pytest.mark.parametrize("seed", range(20))
def test_the_only_pairing_without_a_rematch_is_made_whatever_the_scores(seed):
    rng = Random(seed)
    players = field([rng.choice([0, 3, 6]) for _ in range(4)], [(1, 2), (3, 4), (1, 3), (2, 4)])
    assert as_sets(choose_round(players, rng).pairs) == as_sets([(1, 4), (2, 3)])


def test_a_rematch_at_the_bottom_is_mended_further_up():
    players = field([15, 12, 9, 6, 3, 0], [(5, 6)])
    assert as_sets(choose_round(players, Random(1)).pairs) == as_sets([(1, 2), (3, 5), (4, 6)])


def test_301_players_are_paired_in_round_9_without_a_repeat_and_the_seed_decides():
    def nine_rounds(seed):
        event, results = SimulatedEvent("swiss", 301, seed=seed), coin_flips(Random(1))
        for _round in range(9):
            assert sorted(p for f in event.pair() for p in f.players) == list(range(1, 302))
            event.play_open(results)
        return [frozenset(meeting.players) for meeting in event.meetings]

    matches = nine_rounds(7)
    assert len(set(matches)) == 9 * 151
    assert matches == nine_rounds(7) != nine_rounds(8)


def test_players_who_had_byes_meet_as_often_as_any_others():
    winners = [(player, player + 12) for player in range(5, 17)]
    players = field([3] * 16 + [0] * 12, winners, byes=[1, 2, 3, 4])
    met = Counter(
        pair for seed in range(1500) for pair in as_sets(cheapest_pairing(players, Random(seed)))
    )
    for pair in combinations([1, 2, 3, 4], 2):
        assert met[frozenset(pair)] == pytest.approx(1500 / 15, abs=30)


def test_the_bye_goes_to_the_lowest_player_who_has_not_had_one():
    players = field([6, 6, 3, 1, 0], byes=[5])
    assert bye_in(choose_round(players, Random(1)).pairs) == 4


def test_a_second_bye_comes_before_a_rematch():
    players = field([3, 3, 0], [(1, 2), (1, 3)], byes=[1])
    assert as_sets(choose_round(players, Random(1)).pairs) == as_sets([(2, 3), (1, BYE)])


def test_rematches_are_as_few_as_possible_once_allowed():
    players = field([9, 6, 3, 0], [(1, 2), (1, 3), (1, 4), (3, 4), (2, 4)])
    assert choose_round(players, Random(1)) is None
    pairs = choose_round(players, Random(1), allow_rematches=True).pairs
    assert as_sets(pairs) == as_sets([(1, 4), (2, 3)])


def test_a_pairing_says_why_it_was_made():
    players = field([9, 9, 6, 6, 3, 3, 0], [(1, 2)])
    reasons = reasons_for(players, choose_round(players, Random(1)))
    assert Counter(map(in_words, reasons.values())) == {
        "paired down: has met everyone on 9 points": 2,
        "both on 3 points, drawn by lot": 1,
        "bye: fewest points among those with the fewest byes": 1,
    }


def test_cost_equals_the_complete_graph_on_tangled_fields():
    for seed in sweep(range(1500)):
        rng = Random(seed)
        size, levels, tangle = rng.randint(2, 30), rng.randint(1, 12), rng.random() ** 2
        points = [rng.randrange(levels) ** rng.choice([1, 2]) for _ in range(size)]
        met = [
            (a, b)
            for a, b in combinations(range(1, size + 1), 2)
            if rng.random() < (tangle**0.3 if points[a - 1] == points[b - 1] else tangle)
        ]
        players = field(points, met, [p for p in range(1, size + 1) if rng.random() < 0.4])
        ours, theirs = cheapest_pairing(players, rng), complete_graph_pairing(players)
        assert (ours is None) == (theirs is None), seed
        if ours:
            assert merit(players, ours) == merit(players, theirs), seed
            assert sorted(p for pair in ours for p in pair if p != BYE) == players.players
            assert not as_sets(ours) & as_sets(met), seed


def test_random_events_are_paired_at_the_least_cost():
    for seed in sweep(range(150)):
        rng = Random(seed)
        event = SimulatedEvent("swiss", rng.randint(20, 45), seed=seed)
        for _round in range(event.rules.planned_rounds(event.history)):
            players = field_of(event.history)
            pairs = [(*fixture.players, BYE)[:2] for fixture in event.pair()]
            assert merit(players, pairs) == merit(players, complete_graph_pairing(players)), seed
            stir(event, rng)
            event.play_open(coin_flips(rng, ANY_RESULT))
        assert event.rules.is_complete(event.history)


def test_small_events_follow_the_rules_in_order_through_drops_and_latecomers():
    bound = 0
    for seed in sweep(range(400)):
        rng = Random(seed)
        rounds = rng.randint(3, 6)
        event = SimulatedEvent("swiss", rng.randint(3, 7), seed=seed, rounds=rounds)
        for number in range(1, rounds + 1):
            players = field_of(event.history)
            if len(players.points) > 8:
                break
            judge, best = best_by_brute_force(players, rounds - number)
            if best is None:
                with pytest.raises(Unpairable):
                    event.pair()
                break
            pairs = [(*fixture.players, BYE)[:2] for fixture in event.pair()]
            assert judge(pairs) == best, seed
            bound += merit(players, pairs) != merit(players, cheapest_pairing(players, rng))
            event.play_open(coin_flips(rng, ANY_RESULT))
            stir(event, rng)
    assert bound > examples(10), "the look-ahead was hardly exercised"


@pytest.mark.parametrize("size", [*range(4, 13), 13, 14, 16, 20])
def test_a_field_plays_a_whole_round_robin_of_swiss_rounds(size):
    rounds = size - 1 + size % 2
    for seed in range(12 if size <= 12 else 2):
        event = SimulatedEvent("swiss", size, seed=seed, rounds=rounds)
        for _round in range(rounds):
            event.pair()
            event.play_open(coin_flips(Random(seed), ANY_RESULT))
        meetings = as_sets(meeting.players for meeting in event.meetings)
        assert len(meetings) == len(event.meetings) == rounds * ((size + 1) // 2)
