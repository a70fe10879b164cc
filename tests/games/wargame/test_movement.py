import random
from math import hypot

import pytest

from brawlboard.core.errors import Refused
from games.engine.wargame import Point, Table
from games.engine.wargame.geometry import RADIUS
from games.engine.wargame.terrain import Circle, Rectangle
from tests.games.wargame.scenes import Scene, at

THREE_DICE = "(6):1 (6):2 (6):3"
FAR_OFF = (1, "(6):6", (30, 30))


def test_the_worst_initiative_is_placed_first_and_the_best_acts_first():
    scene = Scene((0, "(6):3", None), (1, "(6):1", None), (0, "(6):1 (6):6", None))
    placed = []
    for x in (5, 15, 25):
        placed.append(scene.awaited[0])
        scene.order({"type": "place", "at": [x, 5]})
    turns = []
    for _turn in range(4):
        turns.append(scene.awaited[0])
        scene.stay()
    assert (placed, turns) == (["A", "B", "C"], ["C", "B", "A", "C"])


def test_tied_fighters_rank_by_seat_and_then_as_picked():
    scene = Scene(*[(seat, "(6):2", None) for seat in (0, 1, 0, 1)])
    assert scene.battle.order == (0, 2, 1, 3)


def test_giant_ranks_last_and_slow_dice_do_not_count():
    fighters = (0, "(6):1", None), (1, "w(6):1 (6):5", None), (1, "(6):4", None)
    assert Scene(*fighters, names=["Giant", "B", "C"]).battle.order == (2, 1, 0)


def test_focus_and_chance_do_not_act():
    scene = Scene((0, "(6):3", None), (1, "f(6):6 c(6):6", None))
    assert scene.awaited == ("B", "place")
    with pytest.raises(Refused):
        scene.order({"type": "focus", "focus": {"0": 1}})


@pytest.mark.parametrize(
    ("spot", "cause"),
    [((1.124, 9), "wholly on the table"), ((30, 32.249), "B is in the way"), ((9, 9), "Terrain")],
)
def test_a_disc_needs_clear_ground(spot, cause):
    table = Table(terrain=(Rectangle(at(5, 5), *at(8, 8)),))
    with pytest.raises(Refused, match=cause):
        Scene((0, THREE_DICE, spot), FAR_OFF, table=table)


@pytest.mark.parametrize("spot", [(1.125, 34.875), (30, 32.25)])
def test_a_disc_may_touch_the_edge_or_another(spot):
    assert Scene((0, THREE_DICE, spot), FAR_OFF)["A"].at == at(*spot)


def test_nothing_else_happens_during_placement_and_nobody_is_placed_twice():
    with pytest.raises(Refused, match="placed once"):
        Scene((0, THREE_DICE, None), FAR_OFF).stay()
    with pytest.raises(Refused, match="placed once"):
        Scene((0, THREE_DICE, (5, 5)), FAR_OFF).order({"type": "place", "at": [9, 9]})


@pytest.mark.parametrize("end", [(13, 10), (11.8, 12.4), (10, 9.5), (10, 10)])
def test_a_fighter_moves_up_to_an_inch_a_die_in_any_direction(end):
    scene = Scene((0, THREE_DICE, (10, 10)), FAR_OFF)
    scene.move(*end)
    assert (scene["A"].at, scene.awaited) == (at(*end), ("B", "turn"))


def test_a_hair_further_is_too_far():
    with pytest.raises(Refused, match="too far"):
        Scene((0, THREE_DICE, (10, 10)), FAR_OFF).move(13.001, 10)


def test_only_the_owner_moves_a_fighter():
    with pytest.raises(Refused, match="seat 1"):
        Scene((0, THREE_DICE, (10, 10)), FAR_OFF).order({"type": "pass"}, seat=1)


def test_even_a_friend_blocks_a_path_whose_end_is_clear():
    scene = Scene((0, "(6):1 " * 6, (10, 10)), FAR_OFF, (0, "(6):5", (13, 12.2)))
    with pytest.raises(Refused, match="C is in the way"):
        scene.move(16, 10)


@pytest.mark.parametrize("piece", [Circle(at(13, 10), 100), Rectangle(at(13, 2), *at(0.1, 20))])
def test_terrain_blocks_a_path_whose_end_is_clear(piece):
    scene = Scene((0, "(6):1 " * 6, (10, 10)), FAR_OFF, table=Table(terrain=(piece,)))
    with pytest.raises(Refused, match="Terrain"):
        scene.move(16, 10)


def test_the_edge_blocks_a_path():
    with pytest.raises(Refused, match="wholly on the table"):
        Scene((0, THREE_DICE, (2, 10)), FAR_OFF).move(1, 10)


def test_a_rectangle_blocks_what_a_slow_walk_along_the_path_runs_into():
    rng, wall, verdicts = random.Random(1), Rectangle(at(4, 4), *at(4, 3)), set()
    for _path in range(400):
        start, end = (Point(rng.randrange(12_000), rng.randrange(12_000)) for _end in "ab")
        walk = [
            [a + (b - a) * i / 200 for a, b in zip(start, end, strict=True)] for i in range(201)
        ]
        gap = min(hypot(max(4000 - x, 0, x - 8000), max(4000 - y, 0, y - 7000)) for x, y in walk)
        if abs(gap - RADIUS) > 50:  # The walk's steps are too coarse to judge a graze.
            assert wall.blocks(start, end) == (gap < RADIUS), (start, end)
            verdicts.add(gap < RADIUS)
    assert verdicts == {True, False}
