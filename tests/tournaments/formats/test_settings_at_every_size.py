"""What each setting promises, for 2 to 64 players, while people drop and results are corrected."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby, permutations, product
from math import comb, factorial, prod
from random import Random

import pytest

from benchmarks.pairing import complete_graph_pairing
from tests.simulated import SimulatedEvent, coin_flips
from tests.sweeps import IS_THOROUGH
from tournaments.formats.brackets.shape import rounds_for, seed_order
from tournaments.formats.history import Status
from tournaments.formats.pairing.choose import choose_round
from tournaments.formats.pairing.field import BYE, Field, bye_in
from tournaments.formats.round_robin import struck_off
from tournaments.formats.seating import assign_tables
from tournaments.formats.seeding import for_a_bracket, make_cut
from tournaments.formats.swiss import Unpairable, field_of

every_size = pytest.mark.parametrize("size", range(2, 65) if IS_THOROUGH else [2, 3, 5, 8, 13])
ANY_RESULT = ("WW", "WLW", "LL", "LWL", "1-1", "W time", "forfeit win")


def mishap(event, rng, *, flip=("WW", "LL")):
    """Perhaps a correction, and perhaps a drop."""
    played = [meeting for meeting in event.meetings if meeting.was_played]
    if played and rng.random() < 0.5:
        event.record({rng.choice(played).number: rng.choice(flip)})
    staying = sorted({each.badge for each in event.history.entrants} - event.history.gone)
    if len(staying) > 2 and rng.random() < 0.4:
        event.drop(rng.choice(staying))


def join_clubs(event, rng):
    names = [*"ABCDEFGH"[: rng.choice([1, 2, 3, 8])], ""]
    entrants = [replace(each, club=rng.choice(names)) for each in event.history.entrants]
    event.history = replace(event.history, entrants=entrants)


def pairs_of(fixtures):
    return [(*each.players, BYE)[:2] for each in fixtures]


def length(event, meeting):
    return event.rules.length_of(meeting, event.history.settings, event.history.state)


BRACKETS = [
    ("single-elimination", {}),
    ("single-elimination", {"third_place": True}),
    ("double-elimination", {}),
    ("double-elimination", {"drop_ins": "dynamic"}),
]


@every_size
def test_a_long_match_has_two_players_who_finish_in_the_top(size):
    rng = Random(size)
    for format, settings in BRACKETS:
        top = rng.choice([2, 3, 4, 5, 8])
        event = SimulatedEvent(format, size, final_wins_needed=4, finals_top=top, **settings)
        lengths = {each.number: length(event, each) for each in event.meetings}
        for step in range(1000):
            if not event.open:
                break
            event.play_open(coin_flips(rng))
            if step < 4:
                mishap(event, rng)
        ranks, gone = event.ranks, event.history.gone
        for meeting in (each for each in event.meetings if each.was_played):
            assert length(event, meeting) == lengths.get(meeting.number, 4)
            if length(event, meeting) == 4:
                assert all(ranks[badge] <= top for badge in set(meeting.seated) - gone)


@every_size
def test_a_match_is_long_exactly_when_losing_from_there_on_stays_in_the_top(size):
    rng = Random(size)
    for format, settings in BRACKETS[:3] * 2:
        event = SimulatedEvent(format, size, final_wins_needed=4, **settings)
        target = rng.choice([m for m in event.meetings if m.status != Status.BYE][-12:]).number
        doomed = None
        while event.open:
            results = {m.number: "LL" if m.players[0] == doomed else "WW" for m in event.open}
            event.record(results)
            doomed = event.meetings[target - 1].players[1] if target in results else doomed
        if doomed is None:
            continue  # It turned out to be a bye.
        for top in range(2, size + 1):
            event.history = replace(
                event.history, settings=event.history.settings | {"finals_top": top}
            )
            assert (length(event, event.meetings[target - 1]) == 4) == (event.ranks[doomed] <= top)


@pytest.mark.parametrize(
    ("format", "top", "long"),
    [
        ("single-elimination", 2, {"winners 4"}),
        ("single-elimination", 4, {"winners 3", "winners 4", "losers 1"}),
        ("double-elimination", 2, {"final 1", "final 2"}),
        ("double-elimination", 3, {"final 1", "final 2", "winners 4", "losers 6"}),
    ],
)
def test_which_rounds_are_finals(format, top, long):
    event = SimulatedEvent(format, 16, final_wins_needed=3, finals_top=top, third_place=True)
    event.play_out(lambda _meeting: "LL")
    assert {f"{m.bracket} {m.round}" for m in event.meetings if length(event, m) == 3} == long


@every_size
def test_a_seeded_first_round_pairs_the_top_half_with_the_bottom(size):
    rng, event = Random(size), SimulatedEvent("swiss", size, first_round="seeded")
    mishap(event, rng)
    line = sorted(set(range(1, size + 1)) - event.history.gone)
    bye = [(line.pop(), BYE)] if len(line) % 2 else []
    half = len(line) // 2
    assert pairs_of(event.pair()) == [*zip(line[:half], line[half:], strict=True), *bye]

    event.play_open(coin_flips(rng))
    mishap(event, rng)
    settings = event.history.settings | {"allow_rematches": True}
    seeded, plain = (
        replace(event.history, settings=settings | {"first_round": each})
        for each in ("seeded", "random")
    )
    assert event.rules.next_round(seeded) == event.rules.next_round(plain)


@every_size
def test_a_seeded_round_has_the_fewest_clubmates_that_it_can(size):
    for seed in range(8):
        event = SimulatedEvent("swiss", size, first_round="seeded", apart_rounds=1)
        join_clubs(event, Random(f"{size}/{seed}"))
        field, pairs = field_of(event.history, 1), pairs_of(event.pair())
        assert sorted(p for pair in pairs for p in pair if p != BYE) == field.players
        largest = field.largest_club()[1]
        if 2 * largest <= size + 1:
            assert field.club_matches(pairs) == 0
        else:
            assert field.club_matches(pairs) <= largest - size // 2


@every_size
def test_clubmates_meet_early_only_if_nothing_else_pairs_the_field(size):
    rng = Random(size)
    apart = rng.randint(1, 4)
    event = SimulatedEvent("swiss", size, apart_rounds=apart, rounds=min(size - 1, apart + 1))
    join_clubs(event, rng)
    for number in range(1, event.history.settings["rounds"] + 1):
        field = field_of(event.history, number)
        assert number <= apart or not field.clubs
        best = complete_graph_pairing(field)
        try:
            pairs = pairs_of(event.pair())
        except Unpairable:
            assert complete_graph_pairing(replace(field, clubs={})) is None
            return
        assert sorted(p for pair in pairs for p in pair if p != BYE) == field.players
        assert not any(field.meetings(*pair) for pair in pairs)
        assert (field.club_matches(pairs) == 0) == (best is not None)
        if best and size > 16:  # Smaller fields may pay to keep later rounds open.
            assert field.cost(pairs) == field.cost(best)
            assert field.claim_to_bye(bye_in(pairs)) == field.claim_to_bye(bye_in(best))
        event.play_open(coin_flips(rng, ANY_RESULT))
        mishap(event, rng)


@pytest.mark.parametrize(("size", "members"), [(10, 7), (200, 140), (200, 200)])
def test_a_club_of_more_than_half_has_as_few_matches_as_it_can(size, members):
    field = Field(dict.fromkeys(range(size), 0), {}, {}, dict.fromkeys(range(members), "shop"))
    assert field.club_matches(choose_round(field, Random(1)).pairs) == members - size // 2


@every_size
def test_no_rate_counts_for_less_than_the_floor(size):
    rng = Random(size)
    floor = rng.choice(["1/3", "0", "0.5"])
    event = SimulatedEvent("swiss", size, rate_floor=floor, allow_rematches=True)
    for _round in range(4):
        event.pair()
        event.play_open(coin_flips(rng, ANY_RESULT))
        mishap(event, rng)
    rows = {row.badge: row for row in event.rules.standings(event.history)}

    def rate(part, whole):
        return max(Fraction(floor), Fraction(part, whole or 1))

    for badge, row in rows.items():
        met = [b for m in event.meetings if m.outcome and badge in m.players for b in m.players]
        rivals = [rows[other] for other in met if other != badge]
        rates = [rate(r.figures["points"], 3 * r.tally.matches_played) for r in rivals]
        assert row.figures["opponents_match_win"] == sum(rates) / Fraction(len(rates) or 1)
        assert row.figures["round_win"] == rate(row.tally.rounds_won, row.tally.rounds_played)
    assert all(floor in each.definition for each in event.rules.workings(event.history, 1)[1:])


@every_size
def test_a_double_round_robin_plays_every_pair_once_a_lap_and_ranks_by_its_tiebreaks(size):
    rng = Random(size)
    keys = rng.sample(["head_to_head", "batting_average", "round_difference", "rounds_won"], 3)
    event = SimulatedEvent("round-robin", size, meetings=2, tiebreaks=",".join(keys))
    lap = size - 1 + size % 2
    for second in (False, True):
        met = [sorted(m.players) for m in event.meetings if (m.round > lap) == second]
        assert sorted(map(tuple, met)) == list(combinations(range(1, size + 1), 2))

    late = event.arrive()
    assert Counter(frozenset(m.players) for m in event.meetings) == dict.fromkeys(
        map(frozenset, combinations(range(1, late + 1), 2)), 2
    )
    assert max(Counter((b, m.round) for m in event.meetings for b in m.players).values()) == 1
    for share in (0.3, 0.6, 1):
        event.record({m.number: rng.choice(ANY_RESULT) for m in event.open if rng.random() < share})
        mishap(event, rng)
    assert event.rules.is_complete(event.history)

    struck = struck_off(event.history)
    wins = [
        (m.players[m.outcome.winner], m.players[1 - m.outcome.winner])
        for m in event.meetings
        if m.outcome and m.outcome.winner is not None and struck.isdisjoint(m.players)
    ]
    tallies = {row.badge: row.tally for row in event.rules.standings(event.history)}
    merit = {badge: (tally.matches_won,) for badge, tally in tallies.items()}
    for key in keys:
        among_level = Counter(one for one, other in wins if merit[one] == merit[other])
        for badge, tally in tallies.items():
            figures = {
                "head_to_head": among_level[badge],
                "batting_average": tally.average or 0,
                "round_difference": tally.rounds_won - tally.rounds_lost,
                "rounds_won": tally.rounds_won,
            }
            merit[badge] += (figures[key],)
    assert event.ranks == {b: 1 + sum(m > merit[b] for m in merit.values()) for b in merit}


@every_size
def test_tables_count_up_from_the_first_around_those_that_are_fixed(size):
    matches = [(badge, badge + 1) for badge in range(0, size - 1, 2)]
    tables = assign_tables(matches, {0: 41}, taken=[43], first=40)
    assert tables == [41, 40, 42, *range(44, 80)][: len(matches)]


def mates_by_round(groups):
    """How many pairs of one group could meet by round 1, by round 2 and so on."""
    rounds = rounds_for(len(groups))
    line = {seed: at for at, seed in enumerate(seed_order(rounds))}
    parts = (
        Counter((line[seed] >> number, group) for seed, group in enumerate(groups, 1))
        for number in range(1, rounds + 1)
    )
    return [sum(comb(count, 2) for count in part.values()) for part in parts]


@every_size
def test_a_cut_keeps_group_mates_apart_for_as_long_as_swaps_allow(size):
    rng = Random(size)
    for groups in (2, 3, 4, rng.randint(5, 16)):
        event = SimulatedEvent("round-robin", max(size + 4, 2 * groups), groups=groups)
        event.play_open(coin_flips(rng))
        mishap(event, rng)
        standings = event.rules.standings(event.history)
        plain = make_cut(standings, size, rng, gone=event.history.gone)
        through = for_a_bracket(plain, standings).through
        group = {row.badge: row.figures["group"] for row in standings}
        place = {row.badge: row.figures["group_rank"] for row in standings}

        assert sorted(through) == sorted(plain.through)
        assert [place[badge] for badge in through] == [place[badge] for badge in plain.through]
        found = mates_by_round([group[badge] for badge in through])
        tiers = [[group[b] for b in tier] for _place, tier in groupby(plain.through, place.get)]
        if prod(factorial(len(tier)) for tier in tiers) < 3000:
            orders = product(*map(permutations, tiers))
            assert found == min(mates_by_round(sum(order, ())) for order in orders)
        elif groups > 3:
            assert found[0] == 0
        if found == mates_by_round([group[badge] for badge in plain.through]):
            assert through == plain.through
