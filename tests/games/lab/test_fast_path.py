"""The fast path against the engine, on positions drawn at random."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.fast import fits, layout, playouts, policy, rules
from games.bots.fast.duel import FastDuel
from games.bots.play import play_game
from games.bots.strong.endgame import Solver
from games.bots.strong.options import legal_moves
from games.bots.worker import IMPORT_ROOT
from games.engine import Move, Round, ScriptedDice, Side, outright_leader, read_row
from games.engine.rules import agree_rules
from games.engine.variants import Turn
from tests.sweeps import examples

DUEL = agree_rules("duel", 2)


@st.composite
def dice(draw, sizes):
    halves = draw(st.lists(st.sampled_from(sizes), min_size=1, max_size=draw(st.integers(1, 2))))
    skills = draw(st.sampled_from(["", "", "", "", "p", "s", "z", "ps", "sz", "f", "c"]))
    value = draw(st.integers(len(halves), sum(halves)))
    body = ",".join(map(str, halves))
    if len(halves) == 1 and halves[0] <= 20 and draw(st.booleans()):
        body = f"Y={body}"
    return f"{skills}({body}):{value}"


@st.composite
def positions(draw, most=8, sizes=(1, 2, 4, 6, 8, 12, 20, 99)):
    def row(fewest, most):
        return read_row(" ".join(draw(st.lists(dice(sizes), min_size=fewest, max_size=most))))

    sides = tuple(Side(row(1, most), row(0, 1)) for _seat in range(2))
    return Round(DUEL, sides, Turn(draw(st.integers(0, 1)), (0, 1)), {})


def slots(mask):
    return [slot for slot in range(layout.SLOTS) if mask >> slot & 1]


def as_masks(move, mine, theirs):
    """The dice of an engine's move, given the slots that each side still has."""
    chosen = [slots(mine)[i] for i in move.attackers] + [slots(theirs)[i] for i in move.targets]
    return sum(1 << slot for slot in chosen)


def rows(alive, mover):
    return rules.dice_of(mover, alive), rules.dice_of(1 - mover, alive)


@settings(max_examples=examples(120))
@given(positions())
def test_it_lists_each_of_the_engines_attacks_once(state):
    duel = FastDuel(state.sides)
    mine, theirs = rows(duel.alive, state.mover)

    end = rules.list_attacks(duel.board, mine, theirs, layout.ATTACKS)

    assert fits(state.rules, state.sides)
    expected = {as_masks(move, mine, theirs) for move in state.attacks()}
    assert sorted(duel.board[layout.ATTACKS : end]) == sorted(expected)


@given(positions(most=3, sizes=(1, 2, 3)), st.integers(0, 1))
def test_it_gives_the_initiative_as_the_engine_does(state, toss):
    duel, leader = FastDuel(state.sides), outright_leader(state.sides)

    assert rules.starter(duel.board, duel.alive, toss) == (toss if leader is None else leader)


@settings(max_examples=examples(120))
@given(positions(most=5), st.integers(0, 2**32 - 1))
def test_a_playout_ends_as_the_engine_does_with_the_same_moves_and_rolls(state, luck):
    whole, duel = FastDuel(state.sides), FastDuel(state.sides)
    points = playouts.play_out(
        whole.board, whole.alive, whole.lead, state.mover, luck, layout.NOBODY
    )

    alive, turn = duel.alive, 1
    while not state.over:
        mine, theirs = rows(alive, state.mover)
        ahead_by = state.sides[state.mover].half_points - state.sides[1 - state.mover].half_points
        attack = policy.best_attack(duel.board, mine, theirs, ahead_by)
        moves = {as_masks(move, mine, theirs): move for move in state.attacks()}
        rules.roll(duel.board, attack & mine, luck, turn)
        rolled = [
            duel.board[layout.VALUE + slot]
            for slot in slots(attack & mine)
            if duel.board[layout.SIZE + slot] > 1 + bool(duel.board[layout.TWIN + slot])
        ]
        state = state.play(moves[attack] if attack else Move("pass"), ScriptedDice(rolled))
        alive, turn = alive & ~(attack & theirs), turn + 1

    assert points == {0: 2, None: 1, 1: 0}[state.result().winner]


@given(positions(most=2, sizes=(1, 2, 3, 4)))
def test_both_endgame_solvers_find_the_same_chance(state):
    move = legal_moves(state)[0]

    fast = FastDuel(state.sides).chance_after(state.mover, move, steps=10**6)

    assert fast == pytest.approx(Solver(10**6).chances_after(state, move)[0])


@pytest.mark.parametrize(("die", "ways"), [("(6):1", [1] * 6), ("(2,3):2", [0, 1, 2, 2, 1])])
def test_its_dice_are_fair(die, ways):
    duel, faces = FastDuel((Side(read_row(die)), Side(read_row(die)))), []
    for playout in range(6000):
        rules.roll(duel.board, 1, rules.scramble(playout), turn=1)
        faces.append(duel.board[layout.VALUE])

    counts = [faces.count(face) for face in range(1, len(ways) + 1)]
    assert sum(counts) == 6000
    assert counts == pytest.approx([1000 * each for each in ways], rel=0.1)


@pytest.mark.parametrize("row", ["t(4):1", "n(4):1", "(C):5", "(0):0", "(4):1 " * 9])
def test_it_leaves_other_dice_to_the_engine(row):
    assert not fits(DUEL, (Side(read_row(row)), Side(read_row("(6):2"))))


def test_it_leaves_options_and_reactions_to_the_engine():
    sides = (Side(read_row("f(4):1")), Side(read_row("(6):2")))

    assert fits(DUEL, sides)
    assert not fits(DUEL, sides, opening=True)
    assert not fits(agree_rules("duel", 2, ["pickpocketing"]), sides)


def test_a_game_is_the_same_without_numba():
    fighters = [("Ann", "(4) p(6) z(8) (12)"), ("Bo", "(6) s(10) (2,3) (8)")]
    script = f"""
import json, sys
sys.modules["numba"] = None
from games.bots.fast.compiler import IS_COMPILED
from games.bots.play import play_game
assert not IS_COMPILED
print(json.dumps(play_game({fighters}, seed=1, wins_needed=1, players=["strong", "steady"])))
"""
    plain = subprocess.check_output([sys.executable, "-c", script], cwd=IMPORT_ROOT)

    here = play_game(fighters, seed=1, wins_needed=1, players=["strong", "steady"])
    assert json.loads(plain) == here
