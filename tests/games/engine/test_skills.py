"""What each skill does in an attack. Dice read `skills(size):face`, and rolls are scripted."""

import pytest

from fighters.recipes import SKILL_NAMES
from games.engine import (
    SKILLS,
    Move,
    Roller,
    ScriptedDice,
    Side,
    attacks_between,
    read_row,
    resolve_attack,
)


def side(dice):
    return Side(read_row(dice))


def attack(kind, mine, theirs, rolls, attackers=(0,), targets=(0,), **choices):
    move = Move(kind, attackers, 1, targets, **choices)
    return resolve_attack(move, side(mine), side(theirs), Roller(ScriptedDice(rolls)), seat=0)


def kinds(mine, theirs):
    return {move.type for move in attacks_between(side(mine), side(theirs))}


@pytest.mark.parametrize(
    ("mine", "theirs", "legal"),
    [
        pytest.param("s(8):2", "(10):7", {"shadow"}, id="Shadow takes upwards"),
        pytest.param("s(8):7", "(10):2", set(), id="Shadow has no Power"),
        pytest.param("q(8):3", "(10):7", {"shadow"}, id="Queer is Shadow when odd"),
        pytest.param("q(8):4", "(10):3", {"power"}, id="Queer is plain when even"),
        pytest.param("B(8):4", "(6):4", {"power", "berserk"}, id="Berserk has no Skill"),
        pytest.param("(8):5", "#(6):2 d(6):3", {"power"}, id="Rush cannot take Stealth"),
        pytest.param("s(8):5", "#(6):2 (6):3", {"rush"}, id="Rush invites any die"),
        pytest.param("(8):4", "d(6):4", set(), id="Stealth needs a gang"),
        pytest.param("b(4):1", "d(6):4", {"boom"}, id="Boom reaches Stealth"),
        pytest.param("(8):1 (8):3", "I(6):4", set(), id="Insult is immune to Skill"),
        pytest.param("k(8):3 s(8):7", "(6):4", {"skill"}, id="Konstant subtracts"),
        pytest.param("g(8):5 (4):2", "(20):6", {"skill"}, id="Stinger counts for less"),
        pytest.param("t(4):1", "M(6):6", set(), id="Trip cannot reach Maximum"),
        pytest.param("tH(4):1", "M(6):6", {"trip"}, id="Trip counts its growth"),
        pytest.param("t(1):1", "(2,2):3", set(), id="Trip cannot reach a twin's floor"),
    ],
)
def test_which_attacks_a_skill_allows(mine, theirs, legal):
    assert kinds(mine, theirs) == legal


@pytest.mark.parametrize(
    ("kind", "mine", "theirs", "rolls", "after"),
    [
        pytest.param("power", "H(12):5", "(4):1", [16], "H(16):16", id="Mighty grows"),
        pytest.param("power", "h(7):5", "(4):1", [6], "h(6):6", id="Weak shrinks"),
        pytest.param("berserk", "B(9):4", "(4):4", [5], "(5):5", id="Berserk halves"),
        pytest.param("power", "B(9):4", "(4):4", [9], "B(9):9", id="Berserk survives Power"),
        pytest.param("power", "G(6):4", "(4):4", [2], "(6):2", id="Rage is spent"),
        pytest.param("power", "mp(6):4", "z(20):4", [19], "mp(20):19", id="Morphing"),
        pytest.param("power", "Dp(6):4", "z(20):4", [19], "z(20):19", id="Doppelganger"),
        pytest.param("skill", "D(6):4", "z(20):4", [1], "D(6):1", id="Doppelganger by Skill"),
        pytest.param("power", "p(7):4", "%(4):1", [4, 3], "p(4):4 p(3):3", id="Radioactive"),
        pytest.param("power", "D(6):4", "%z(9):4", [5, 4], "z(5):5 z(4):4", id="Copy, then split"),
        pytest.param("power", "m%(6):4", "(9):4", [5, 4], "m(5):5 m(4):4", id="Morph, then split"),
        pytest.param("berserk", "B%(9):4", "(4):4", [3, 2], "(3):3 (2):2", id="Halve, then split"),
        pytest.param("power", "H%(C):4", "(4):1", [13], "H(C):13", id="A Wildcard stays whole"),
        pytest.param("power", "m(6):4", "(C):4", [20], "m(C):20", id="Morphing into a Wildcard"),
        pytest.param("power", "(6):4 o(8):1", "(4):1", [2, 8], "(6):2 o(8):8", id="Ornery"),
        pytest.param("boom", "b(4):1 (6):2", "(8):5", [3], "(6):2", id="Boom leaves"),
    ],
)
def test_what_becomes_of_the_attacker(kind, mine, theirs, rolls, after):
    assert attack(kind, mine, theirs, rolls).mine.dice == read_row(after)


@pytest.mark.parametrize(
    ("mine", "theirs", "score"),
    [
        pytest.param("(8):6", "p(20):3", 8 / 2 - 20 / 2, id="Poison costs its capturer half"),
        pytest.param("p(8):6", "(20):3", -8 + 20, id="Poison costs its owner all"),
        pytest.param("n(8):6", "p(20):3", 0, id="Null voids both"),
        pytest.param("v(8):6", "(20):3", 5 / 2 + 3, id="Value goes by the faces"),
        pytest.param("v(8):6", "p(20):3", 5 / 2 - 3 / 2, id="Value and Poison"),
    ],
)
def test_what_a_capture_scores(mine, theirs, score):
    assert attack("power", mine, theirs, [5]).mine.score == score


@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "again"),
    [
        ("J(6):4", "(4):1", 2, True),
        ("(6):4", "J(4):1", 2, True),
        ("^(6):4", "(4):1", 3, True),
        ("^(6):4", "(4):1", 2, False),
        ("(6):4", "^(4):1", 3, False),
    ],
)
def test_jolt_and_time_and_space_earn_another_turn(mine, theirs, roll, again):
    assert attack("power", mine, theirs, [roll]).extra_turn == again


def test_a_captured_rage_die_scores_and_is_replaced_without_rage():
    outcome = attack("power", "(6):4", "Gz(8):1", [2, 7])
    assert (outcome.theirs.dice, outcome.mine.score) == (read_row("z(8):7"), 6 / 2 + 8)


def test_a_failed_trip_leaves_both_dice_rerolled():
    outcome = attack("trip", "t(4):4", "(8):1", [2, 3])
    assert (outcome.mine.dice, outcome.theirs.dice) == (read_row("t(4):2"), read_row("(8):3"))


def test_konstant_keeps_its_face_and_a_warrior_joins_the_fight():
    outcome = attack("skill", "k(6):2 `(4):4", "(8):6", [1], attackers=(0, 1))
    assert outcome.mine.dice == read_row("k(6):2 (4):1")


def test_turbo_takes_its_new_size_and_fire_keeps_its_lower_face():
    choices = {"turbo": ((0, 20),), "fire": ((1, 2),)}
    outcome = attack("power", "(X=6)!:3 F(8):4", "(8):5", [17], **choices)
    assert outcome.mine.dice == read_row("(X=20)!:17 F(8):2")


def test_the_notation_and_the_engine_know_the_same_skills():
    assert {skill.code: skill.name for skill in SKILLS} == SKILL_NAMES


def test_codes_are_printed_in_the_published_order_whatever_order_they_act_in():
    published = "+r`BbcDFfIJkMHmnopq%G#swzdg^tvh!?&"
    assert "".join(code for code in SKILL_NAMES if code in published) == published
