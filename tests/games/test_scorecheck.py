import doctest
import gzip
import json
import random
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import pytest

from fighters.catalogue import find_fighter, read_catalogue
from fighters.recipes import SKILL_NAMES
from games.bots.play import play_game
from games.scorecheck import check_scores, format_score
from tests.sweeps import sweep


def contender(text):
    """A bare recipe, or the name of a catalogue fighter."""
    return ("Somebody", text) if "(" in text else (text, find_fighter(text).recipe)


def check(first, second, scores):
    return check_scores(
        contender(first), contender(second), tuple(map(Fraction, scores.split(":")))
    )


@pytest.mark.parametrize(
    ("first", "second", "possible", "impossible"),
    [
        pytest.param("(4) (8)", "(6) (10)", "20:4", "10:9", id="one side loses every die"),
        pytest.param("(4) (8)", "s(6) (10)", "14:7", "10:9", id="only a Shadow die can stall"),
        pytest.param("f(4) (8)", "(6) (10)", "6:8", "14:7", id="dizzy dice stall at once or never"),
        pytest.param("(X) (X)", "(6)", "9.5:7", "9.5:8", id="one size for each letter"),
        pytest.param("(X)", "(6)", "0:23", "0:24", id="swing range"),
        pytest.param("(4/8) (4/8)", "(6)", "8:8", "9:8", id="options are chosen apart"),
        pytest.param("(V,V)", "(6)", "0:17", "0:16", id="twin halves share a size"),
        pytest.param("p(20)", "(6)", "-14:0", "16:0", id="Poison kept"),
        pytest.param("p(20)", "(6)", "0:-7", "0:23", id="Poison captured"),
        pytest.param("n(8) (4)", "(6)", "2:0", "12:0", id="Null"),
        pytest.param("(4) r(10)", "(6)", "8:0", "10:0", id="Reserve stays out"),
        pytest.param("(4) r(10)", "(6)", "13:0", "18:0", id="Reserve comes in"),
        pytest.param("(4) +(10)", "(6)", "23:0", "13:0", id="Auxiliary for both or neither"),
        pytest.param("(1) `(4)", "(6)", "0:4", "2:4", id="an unused Warrior scores nothing"),
        pytest.param("b(10) (4)", "(6)", "8:0", "8:5", id="a spent Boom scores nothing"),
        pytest.param("B(9)", "(6)", "8.5:0", "7.5:0", id="Berserk halves once"),
        pytest.param("G(8)", "(6)", "0:19", "0:27", id="Rage comes back once"),
        pytest.param("H(12)", "(6)", "14:0", "13:0", id="Mighty climbs the ladder"),
        pytest.param("h(12)", "(6)", "11:0", "14:0", id="Weak descends it"),
        pytest.param("(X)! (X)", "(6)", "9.5:8", "9.5:21", id="Turbo leaves its letter"),
        pytest.param("(X)? (X)", "(6)", "9:7", "9.5:9", id="Mood takes common sizes"),
        pytest.param("(X)& (X)", "(6)", "13:7", "9.5:9", id="Mad takes even sizes"),
        pytest.param("v(6)", "(10)", "1.5:0", "13.5:0", id="Value"),
        pytest.param("(C)", "(6)", "0:19", "0:23", id="a Wildcard is worth 16"),
        pytest.param("Echo", "(10)", "15:0", "10:0", id="Echo copies"),
        pytest.param("Echo", "Zero", "51:0", "50.5:0", id="two copiers"),
        pytest.param("Bruno", "Pappy", "0:135", "0:135.5", id="extra dice for Bruno and Pappy"),
        pytest.param("Guillermo", "(6)", "0:78", "0:79", id="Guillermo's sizes differ"),
        pytest.param("Gordo", "(6)", "0:26", "0:25", id="Gordo's sizes all differ"),
    ],
)
def test_each_rule_admits_one_score_and_refuses_another(first, second, possible, impossible):
    admitted, refused = check(first, second, possible), check(first, second, impossible)
    assert (admitted.possible, admitted.checked) == (True, True)
    assert (refused.possible, refused.checked) == (False, True)
    assert all(check(first, second, f"{a}:{b}").possible for a, b in refused.nearest)


def test_plain_and_swing_dice_agree_with_listing_every_ending():
    def endings(survivor, beaten):
        for count in range(len(survivor)):
            for lost in map(sum, combinations(survivor, count)):
                yield sum(beaten) + Fraction(sum(survivor) - lost, 2), lost

    expected = set()
    for v, w in product(range(6, 13), range(4, 13)):
        first, second = (3, v, v), (10, w)
        expected |= set(endings(first, second)) | {(b, a) for a, b in endings(second, first)}

    every_pair = list(product([Fraction(half, 2) for half in range(-1, 82)], repeat=2))
    tried = expected.union(random.Random(1).sample(every_pair, 1000))
    sides = contender("(3) (V) (V)"), contender("(10) (W)")
    assert {pair for pair in tried if check_scores(*sides, pair).possible} == expected


def test_a_refusal_offers_near_scores_with_the_same_winner():
    refusal = check("(4) (8)", "(6) (10)", "19:4")
    assert refusal.nearest == ((20, 4), (18, 8), (22, 0))
    assert "cannot end a round on 19:4" in refusal.reason
    assert "20:4, 18:8, 22:0" in refusal.reason


def test_a_score_far_off_the_scale_still_gets_suggestions():
    assert check("(4)", "(6)", f"{10**30}:{-(10**30)}").nearest[0] == (8, 0)


@pytest.mark.parametrize("recipe", ["(4)", "m(4)"])
def test_no_dice_score_a_quarter_point(recipe):
    assert "end in .5" in check(recipe, "(6)", "8.25:0").reason


def test_what_cannot_be_decided_is_accepted_and_says_so():
    morphing = check("m(4)", "(6)", "77:1")
    assert (morphing.possible, morphing.checked) == (True, False)
    assert "Morphing" in morphing.reason
    assert not check_scores(("Mystery", ""), contender("(6)"), (1, 2)).checked


def test_a_skill_that_the_check_has_not_been_taught_refuses_no_score(monkeypatch):
    monkeypatch.setitem(SKILL_NAMES, "y", "Yeast")
    verdict = check("y(4)", "(6)", "77:1")
    assert (verdict.possible, verdict.checked) == (True, False)
    assert "Yeast" in verdict.reason


def test_a_recipe_made_to_be_slow_is_not_checked():
    tangle = "Gp(P)& G(P)& G(Z)& Gp(Z)& G(U)& G(U)&"
    assert "too many ways" in check(tangle, tangle, "1:2").reason


@pytest.mark.parametrize(("score", "text"), [(42, "42"), (31.5, "31.5"), (-0.5, "-0.5"), (0, "0")])
def test_scores_are_written_as_on_a_card(score, text):
    assert format_score(Fraction(score)) == text


@pytest.mark.parametrize("tier", ["basic", "legal", "all"])
def test_every_score_of_the_conformance_games_is_accepted(conformance, tier):
    with gzip.open(conformance / f"games-{tier}.jsonl.gz") as file:
        games = [game for game in map(json.loads, file) if game["expect"]["valid"]]
    assert games
    for game in games:
        sides = [(player["fighter"], player["recipe"]) for player in game["players"]]
        for played in game["expect"]["rounds"]:
            assert check_scores(*sides, played["scores"]).possible, game["id"]


def test_the_example_in_the_manual_runs():
    page = Path(__file__).parents[2] / "docs" / "score-check.md"
    assert doctest.testfile(str(page), module_relative=False) == (0, 4)


def test_every_fighter_scores_only_what_the_check_accepts():
    fighters = list(read_catalogue())
    random.Random(3).shuffle(fighters)
    for seed, pair in sweep(enumerate(zip(fighters[::2], fighters[1::2], strict=True))):
        sides = [(fighter.name, fighter.recipe) for fighter in pair]
        record = play_game(sides, seed=seed, players=["random"], wins_needed=2)
        for played in record["rounds"]:
            verdict = check_scores(*sides, played["claim"]["scores"])
            assert verdict.possible, (seed, verdict.reason)
            assert verdict.checked or not all(fighter.tournament_legal for fighter in pair)
