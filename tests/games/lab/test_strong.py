import random

import pytest

from games.bots.play import play_game
from games.bots.strong import search
from games.bots.strong.endgame import Solver
from games.bots.strong.levels import LEVELS
from games.bots.strong.options import legal_moves, sizings
from games.bots.strong.race import race
from games.engine import VARIANTS, Match, Round, Side, line_up, read_row, referee_game
from games.engine.rules import agree_rules
from games.engine.variants import Turn

STRONG = LEVELS["strong"]


def duel(mine, theirs):
    sides = (Side(read_row(mine)), Side(read_row(theirs)))
    return Round(agree_rules("duel", 2), sides, Turn(0, (0, 1)), {})


@pytest.fixture
def little_thought(monkeypatch):
    """Legality does not depend on how long the bot thinks."""
    effort = search.Effort(fast_playouts=20, engine_work=10)
    monkeypatch.setattr(type(STRONG), "effort", effort)
    monkeypatch.setattr(search, "FULL_EFFORT", effort)
    monkeypatch.setattr(search, "ENGINE_ENDGAME_STEPS", 40)
    monkeypatch.setattr("games.bots.strong.preparation.ENGINE_WORK", 10)


@pytest.mark.parametrize("skill", ["", "I"], ids=["fast path", "engine"])
def test_it_takes_the_dangerous_die_and_not_the_biggest(skill):
    state = duel(f"{skill}(20):10", "(6):6 (8):1")

    moves = legal_moves(state)
    chances = dict(zip(moves, search.exact_chances(state, moves), strict=True))

    # The die that is left captures the 20 if that rerolls no higher than it shows.
    assert {move.targets: chance for move, chance in chances.items()} == pytest.approx(
        {(0,): 19 / 20, (1,): 14 / 20}
    )
    assert STRONG.choose_move(state, random.Random(0)).targets == (0,)


def test_the_solver_counts_the_last_roll_of_a_value_die():
    sides = (Side(read_row("v(4):4")), Side(read_row("(1):1"), read_row("(2):1")))
    state = duel("(1):1", "(1):1")._replace(sides=sides)

    # It scores 1 and half of its new face against 2, so a 1 loses and a 2 ties.
    assert Solver(100).chances(state) == pytest.approx([2.5 / 4, 1.5 / 4])


def test_a_race_finds_the_best_and_keeps_to_its_budget():
    spent = []

    def trial(choice, count, seed):
        spent.append(count)
        return choice * count

    assert race([3, 9, 1, 7, 5], trial, tries=300, seed=0) == [9, 7, 5, 3, 1]
    assert sum(spent) <= 300


def test_it_beats_greedy_in_a_mirror_match():
    fighters = [("Mirror", "(6) (8) (10) (12) (20)")] * 2
    games = (play_game(fighters, seed=seed, players=["strong", "greedy"]) for seed in range(20))

    assert sum(game["claim"]["winner"] == 0 for game in games) >= 14


def test_a_seed_repeats_a_game():
    fighters = [("Ann", "(4) (8) (X)"), ("Bo", "(6) (20) (Y)")]

    def play(seed):
        return play_game(fighters, seed=seed, players=["strong"])

    assert play(1) == play(1) != play(2)


def test_it_picks_a_size_for_a_reason():
    match = Match.start([("Ann", "p(Y)"), ("Bo", "s(1)")])  # Nobody can take a high Poison die.

    assert STRONG.decide(match, 0, random.Random(0)) == {"type": "sizes", "swing": {"Y": 1}}


def test_an_opponents_secret_size_changes_nothing():
    match = Match.start([("Ann", "(4) (8) (X)"), ("Bo", "(X) (X) (X)")])
    sealed = [match.apply(1, {"type": "sizes", "swing": {"X": size}}) for size in (4, 20)]

    first, second = (STRONG.decide(each, 0, random.Random(0)) for each in sealed)

    assert first == second == STRONG.decide(match, 0, random.Random(0))


def test_many_swing_letters_give_a_short_list_of_legal_sizes():
    (lineup,) = line_up([("Oregon", "(R) (S) (T) (U) (V) (W) (X) (4/8)")])

    choices = sizings(lineup, 32)

    assert 1 <= len(choices) <= 32
    assert all(len(set(each.sizes.swing.values())) == 7 for each in choices)


@pytest.mark.parametrize(
    "recipe",
    [
        "f(8) f(12) c(6) (X)!",
        "F(10) t(4) b(6) `(8)",
        "(4) r(6) r(Y) +(8)",
        "(C) k(6) g(8) J(4) ^(6)",
        "%(8) G(6) D(4) m(6) (X)?",
        "B(12) v(6) n(4) q(8) (2/12)",
    ],
)
def test_it_plays_any_skills_legally(recipe, little_thought):
    fighters = [("Ann", recipe), ("Bo", "(4) c(6) (10) (V)")]

    assert referee_game(play_game(fighters, seed=3, wins_needed=2, players=["strong"])).valid


@pytest.mark.parametrize("variant", [each for each in VARIANTS if each != "duel"])
def test_the_levels_play_every_table_legally(variant, little_thought):
    fighters = [("Ann", "(4) f(6) (X)"), ("Bo", "(6) (8)"), ("Cy", "(4) (V) r(6)")]

    record = play_game(
        fighters,
        seed=1,
        variant=variant,
        wins_needed=1,
        options=VARIANTS[variant].options,
        players=list(reversed(LEVELS)),
    )

    assert referee_game(record).valid
