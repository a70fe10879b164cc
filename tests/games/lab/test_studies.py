import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import VARIANTS
from games.lab.fairness import Fairness, measured_fairness
from games.lab.matchups import Matchups
from games.lab.rates import is_settled, leaning, rank_correlation, rate
from games.lab.runner import run_study

GIANT, TINY, MIDDLING = "M(20) M(20)", "w(1)", "(4) (6)"


def output(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


def report(*arguments):
    return json.loads(output(*arguments, "--json"))


def test_an_interval_is_wilsons():
    assert rate(81, 263) == {"chance": 0.308, "low": 0.2553, "high": 0.3662, "count": 263}
    assert (rate(0, 20)["low"], rate(0, 20)["high"]) == (0, 0.1611)


@pytest.mark.parametrize(
    ("wins", "count", "expected"),
    [(500, 1000, (0, True)), (55, 100, (0, False)), (56, 100, (1, False)), (30, 100, (-1, True))],
)
def test_a_verdict_is_settled_only_when_the_interval_agrees(wins, count, expected):
    assert (leaning(rate(wins, count)), is_settled(rate(wins, count))) == expected


def test_rank_correlation_minds_order_and_shares_ties():
    assert rank_correlation([1, 2, 3], [10, 200, 3000]) == pytest.approx(1)
    assert rank_correlation([1, 2, 2, 3], [4, 3, 2, 1]) == pytest.approx(-0.9487, abs=1e-4)


def test_odds_find_a_chance_that_can_be_worked_out_by_hand():
    # The higher roll wins and the toss settles a level one: the 4 takes 5 + 2/2 rolls of 8.
    odds = report("odds", "(4)", "(2)", "--wins-needed=1", "--matches=600")

    assert odds["low"] < 6 / 8 < odds["high"] < odds["low"] + 0.08
    assert sum(fighter["chance"] for fighter in odds["fighters"]) == pytest.approx(1)


def test_odds_name_good_sizes_for_whoever_has_a_choice():
    first, second = report("odds", "(V)", "(6)", "--matches=5")["fighters"]

    assert [size["swing"]["V"] for size in first["sizes"]] == list(range(6, 13))
    assert [size["good"] for size in first["sizes"]][:: 12 - 6] == [False, True]
    assert second["sizes"] == []
    assert "V=12" in output("odds", "(V)", "(6)", "--matches=5")


def test_matchups_rank_the_fighters_and_mirror_each_cell():
    arguments = ("lab", "matchups", "--matches=10", "--fighter", TINY, GIANT, MIDDLING, TINY)

    rows = report(*arguments)["fighters"]

    assert [(row["name"], row["count"]) for row in rows] == [
        (GIANT, 20),
        (MIDDLING, 20),
        (TINY, 20),
    ]
    cells = [[cell and cell["chance"] for cell in row["against"]] for row in rows]
    assert cells == [[None, 1, 1], [0, None, 1], [0, 0, None]]
    assert "100.0% (83.9%–100.0%)" in output(*arguments)


@pytest.mark.parametrize(("recipe", "verdict"), [("M(30) " * 5, "strong"), (TINY, "weak")])
def test_a_check_plays_the_house_set_unless_told_otherwise(recipe, verdict):
    arguments = ("lab", "check", recipe, "--matches=3", "--player=greedy")

    checked = report(*arguments)

    assert (checked["verdict"], len(checked["against"])) == (verdict, 6)
    assert f"too {verdict}" in output(*arguments)


def test_variants_credit_each_round_to_the_winners_team():
    teams = ("--big", "M(30) M(30)", "M(29) M(29)", "--small", "(1)", "(2)")

    rows = report("lab", "variants", "--rounds=6", *teams)["variants"]

    assert {row["id"]: row["verdict"] for row in rows} == dict.fromkeys(VARIANTS, "big")


def test_the_figures_that_come_with_brawlboard_still_hold():
    stored = {row["id"]: row for row in measured_fairness()["variants"]}
    fresh = run_study(Fairness(variants=("melee", "predator-prey"), trials=80, seed=1))

    assert set(stored) == set(VARIANTS)
    for row in fresh["variants"]:
        assert row["low"] < stored[row["id"]]["chance"] < row["high"]


def test_other_processes_give_the_same_report_and_show_progress():
    fighters = (("Ann", "(4) (8)"), ("Bo", "(6) (6)"), ("Cy", "(X)"))
    study, progress = Matchups(fighters=fighters, trials=20, player="greedy"), []

    assert run_study(study, processes=2, progress=progress.append) == run_study(study)
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "Aviss", "Hammer"], "Did you mean Avis"),
        (["odds", "(4) (Q)", "Hammer"], "Q"),
        (["odds", "r(4)", "Avis"], "no die to start with"),
        (["odds", "Avis", "Hammer", "--matches=0"], "from 1 to 1000000, not 0"),
        (["odds", "Avis", "Hammer", "--wins-needed=0"], "wins needed"),
        (["odds", "Avis", "Hammer", "--player=clever"], "“clever” is not a player"),
        (["odds", "Avis", "Hammer", "--processes=0"], "--processes must be"),
        (["lab", "matchups", "--set", "Solders"], "nearest are: Soldiers"),
        (["lab", "matchups", "--fighter", "Avis", "avis"], "different fighters, not 1"),
        (["lab", "check", "r(4)"], r"r\(4\) cannot play Ember"),
        (["lab", "variants", "--variant", "chess"], "“chess” is not a variant"),
        (["lab", "variants", "--big", "Hammer"], "at least two big"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        output(*arguments)
