"""The score check over whole matches: what a duel carries between rounds, and tables."""

import gzip
import json
import random
from fractions import Fraction
from itertools import product

import pytest

from benchmarks.slips import LEGAL, play, slip
from fighters.catalogue import read_catalogue
from games.engine import OPTIONS, VARIANTS
from games.engine.recorded import read_options
from games.scorecheck import check_match, check_points, check_scores
from games.scorecheck.closings import FOLLOWED_RULES
from tests.sweeps import examples, slow


def duel(first, second, text, marks=""):
    rounds = [None if w == "-" else tuple(map(Fraction, w.split(":"))) for w in text.split()]
    return check_match(("Ann", first), ("Bo", second), rounds, marks)


def table(recipes, text, variant="melee", *options):
    """Dice with bars between the seats, and rounds with semicolons."""
    fighters = [(f"F{seat}", recipe) for seat, recipe in enumerate(recipes.split("|"))]
    halves = [tuple(round(2 * float(w)) for w in each.split()) for each in text.split(";")]
    rounds = [(p.index(max(p)) if p.count(max(p)) == 1 else None, p) for p in halves]
    return check_points(fighters, rounds, variant=variant, options=options)


@pytest.mark.parametrize(
    ("first", "second", "possible", "impossible"),
    [
        pytest.param("(X)", "(6)", "8:0 8:0", "8:0 9:0", id="the winner keeps a swing size"),
        pytest.param("(X)", "(6)", "8:0 0:7 9:0", "8:0 0:8", id="even into a round that is lost"),
        pytest.param("(6)", "(X)", "0:8 0:8", "0:8 0:9", id="from either seat"),
        pytest.param("(4/8)", "(6)", "8:0 0:7 10:0", "8:0 10:0", id="and an Option size"),
        pytest.param("(X) (X)", "(X)", "10:10 15:0", "10:10 16:0", id="a tie changes nothing"),
        pytest.param("(X)! (X)", "(6)", "10:0 11:0", "10:0 26:0", id="only Turbo dice stray"),
        pytest.param("(4) r(10)", "(6)", "0:7 13:0", "13:0", id="no Reserve at first"),
        pytest.param("(4) r(10)", "(6)", "8:0 8:0", "8:0 13:0", id="or after a win"),
        pytest.param("(4) r(10)", "(6)", "0:7 0:17 13:0", "0:7 0:17 0:7", id="a Reserve stays in"),
        pytest.param("(4) r(8) r(10)", "(6)", "0:7 0:17 0:25", "0:7 0:25", id="one at a time"),
        pytest.param("(4) +(10)", "(6)", "23:0 23:0", "23:0 8:0", id="Auxiliary dice stay"),
    ],
)
def test_a_duel_carries_what_the_rules_carry(first, second, possible, impossible):
    admitted, refused = duel(first, second, possible), duel(first, second, impossible)
    assert (admitted.possible, admitted.checked) == (True, True)
    assert (refused.possible, refused.round) == (False, len(impossible.split()))
    *before, last = impossible.split()
    alone = tuple(map(Fraction, last.split(":")))
    assert check_scores(("Ann", first), ("Bo", second), alone).possible
    assert refused.nearest
    for a, b in refused.nearest:
        assert duel(first, second, " ".join([*before, f"{a}:{b}"])).possible


@pytest.mark.parametrize(
    ("marks", "possible"), [("WWW", False), ("WTW", False), ("WLW", True), ("", True)]
)
def test_a_round_that_was_not_noted_frees_whoever_may_have_lost_it(marks, possible):
    assert duel("(X)", "(6)", "8:0 - 9:0", marks).possible is possible


def test_choices_too_many_to_follow_refuse_nothing_more():
    many = "(V) (W) (X) (Y) (Z)"
    assert duel(many, "(6)", "0:30 0:90 20:0 20:0").possible


PLAIN = "(4) (6)|(8)|(10)"


@pytest.mark.parametrize(
    ("recipes", "rules", "possible", "impossible"),
    [
        pytest.param(PLAIN, "melee", "23 0 0", "24 0 0", id="the total"),
        pytest.param(PLAIN, "melee", "13 4 8", "13 5 7", id="dice are not cut up"),
        pytest.param(PLAIN, "melee", "0 4 19", "18 10 0", id="somebody keeps a die"),
        pytest.param(PLAIN, "melee", "15 0 8", "17 0 8", id="nobody captures their own"),
        pytest.param("(4)|(8)|s(10)", "melee", "2 4 5", "2 4 6", id="Shadow can stall"),
        pytest.param("(4)|(8)|f(10)", "melee", "2 4 5", "10 0 5", id="dizzy dice at once or never"),
        pytest.param("(X) (X)|(6)|(6)", "melee", "0 13 4", "0 13 5", id="one size a letter"),
        pytest.param("p(20)|(6)|(8)", "melee", "-6 0 0", "24 0 0", id="Poison"),
        pytest.param("(4)|(6)|n(8)", "melee", "0 0 0", "8 0 0.5", id="Null"),
        pytest.param("(4) r(10)|(6)|(8)", "melee", "0 15 0; 21 0 0", "21 0 0", id="Reserve"),
        pytest.param("(4) +(10)|(6)|(8)", "melee", "16 0 0", "21 0 0", id="Auxiliary stays out"),
        pytest.param("(4)|(6)|(20)", "predator-prey", "8 20 0", "22 0 6", id="prey on the left"),
        pytest.param(
            "(4)|(6)|(20)",
            "rotating-prey-first-out",
            "8 0 10; 22 3 0",
            "22 3 0",
            id="this round's prey, and the first out",
        ),
    ],
)
def test_each_rule_admits_one_table_and_refuses_another(recipes, rules, possible, impossible):
    admitted, refused = table(recipes, possible, rules), table(recipes, impossible, rules)
    assert (admitted.possible, admitted.checked) == (True, True)
    assert (refused.possible, refused.round) == (False, 1)


@pytest.mark.parametrize(
    ("recipes", "points", "variant", "option"),
    [
        ("(4)|(8)|(10)", "2 4 5", "counterattack", "reroll_on_pass"),
        ("(4)|(6)|(20)", "22 0 6", "predator-prey", "pickpocketing"),
        ("(6) (6)|(8)", "17 0", "duel", "pickpocketing"),
    ],
)
def test_an_option_opens_endings_of_its_own(recipes, points, variant, option):
    assert not table(recipes, points, variant).possible
    verdict = table(recipes, points, variant, option)
    assert (verdict.possible, verdict.checked) == (True, True)


def test_a_table_agrees_with_listing_every_ending():
    dice = [(0, 3), (0, 8), (1, 4), (1, 6), (2, 5)]
    expected = set()
    for holders in product(range(3), repeat=len(dice)):
        points, standing = [0, 0, 0], set()
        for (owner, size), holder in zip(dice, holders, strict=True):
            points[holder] += size / 2 if holder == owner else size
            standing |= {owner} & {holder}
        if len(standing) == 1:
            expected.add(tuple(points))
    near = {(a + 1, b - 1, c) for a, b, c in expected} | {(b, a, c) for a, b, c in expected}
    for points in random.Random(1).sample(sorted(expected | near), examples(160)):
        verdict = table("(3) (8)|(4) (6)|(5)", " ".join(map(str, points)))
        assert (verdict.possible, verdict.checked) == (points in expected, True)


def test_what_a_table_cannot_decide_is_accepted_and_says_so(monkeypatch):
    assert {*VARIANTS, *OPTIONS} == FOLLOWED_RULES
    unsure = [table(PLAIN, "1 2 3", "a-new-one"), table("m(4)|(6)|(8)", "1 2 3")]
    monkeypatch.setattr("games.scorecheck.search.BREADTHS", (0,))
    unsure.append(table(PLAIN, "23 0 0"))
    monkeypatch.setattr("games.scorecheck.search.ALLOWANCE", 10)
    unsure.append(table(PLAIN, "24 0 0"))
    assert [(each.possible, "not checked" in each.reason) for each in unsure] == [(True, True)] * 4


def test_points_far_off_the_scale_are_refused():
    assert not table(PLAIN, f"{10**15} {-(10**15)} 3").possible


def test_played_matches_pass_and_slips_in_them_are_caught():
    caught = set()
    for number in range(examples(64)):
        played = play(number)
        verdict = played.check()
        assert (verdict.possible, verdict.checked) == (True, True), (number, verdict.reason)
        if not played.check(slip(played.rounds, random.Random(number))[1]).possible:
            caught.add(played.variant)
    assert "duel" in caught


@slow
def test_fighters_that_are_not_tournament_legal_are_never_refused():
    others = sorted({(each.name, each.recipe) for each in read_catalogue()} - set(LEGAL))
    for number in range(0, 2 * len(others), 9):
        assert play(number, others).check().possible, number


@pytest.mark.parametrize("tier", ["legal", "tables", pytest.param("all", marks=slow)])
def test_the_conformance_games_pass_as_whole_matches(conformance, tier):
    with gzip.open(conformance / f"games-{tier}.jsonl.gz") as file:
        games = [game for game in map(json.loads, file) if game["expect"]["valid"]]
    assert games
    for game in games[: examples(len(games)) // 2]:
        fighters = [(player["fighter"], player["recipe"]) for player in game["players"]]
        rounds = [
            (each["winner"], tuple(round(2 * score) for score in each["scores"]))
            for each in game["expect"]["rounds"]
        ]
        rules = {"variant": game.get("variant", "duel"), "options": read_options(game)}
        assert check_points(fighters, rounds, **rules).possible, game["id"]
