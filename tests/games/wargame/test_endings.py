import pytest

from brawlboard.core.errors import Refused
from games.engine.wargame import Ending
from tests.games.wargame.scenes import Scene

AGREE, REFUSE = {"type": "agree"}, {"type": "refuse"}


def three_apart():
    return Scene((0, "(6):1", (5, 5)), (1, "(6):2", (15, 5)), (2, "(4):3", (25, 5)))


def test_the_battle_ends_when_one_player_has_dice():
    scene = Scene((0, "(6):1 (8):8", (13, 10)), (1, "(20):2", (10, 10)))
    scene.attack("B", die=1, rolls=[5])
    assert (scene.battle.ending, scene.battle.winner) == (Ending.LAST_STANDING, 0)
    assert scene.battle.result().scores == (20 + (6 + 8) / 2, 0)
    with pytest.raises(Refused, match="already over"):
        scene.stay()


def test_a_fighter_with_no_dice_leaves_the_table_and_its_captures_still_count():
    scene = Scene(
        (0, "(4):2", (10, 10)),
        (1, "(30):2", (7, 10)),
        (1, "p(9):9", (13, 10)),
        (0, "(5):5", (30, 30)),
    )
    scene.attack("B", rolls=[1])
    scene.stay()
    scene.attack("A", rolls=[1])
    assert (scene["A"].at, scene.engagements, scene.awaited) == (None, [], ("D", "turn"))
    assert scene.battle.result().scores == (30 + 5 / 2, 4 - 9)


def test_the_battle_ends_when_all_who_have_dice_agree_and_level_players_share_it():
    scene = three_apart()
    scene.order(AGREE)
    scene.order(AGREE, seat=2)
    assert (scene.battle.ending, scene.battle.awaiting) == (None, (1,))
    scene.order(AGREE, seat=1)
    assert (scene.battle.ending, scene.battle.winner) == (Ending.AGREED, [0, 1])


def test_a_refused_proposal_costs_no_turn():
    scene = three_apart()
    scene.order(AGREE)
    with pytest.raises(Refused, match="answered first"):
        scene.stay()
    scene.order(REFUSE, seat=1)
    assert (scene.awaited, scene.battle.awaiting) == (("A", "turn"), (0,))


def test_a_player_with_no_dice_has_no_say_and_can_still_win():
    scene = Scene(
        (0, "(4):2", (10, 10)),
        (1, "(30):2", (7, 10)),
        (1, "(4):4", (13, 10)),
        (2, "w(4):4", (30, 30)),
    )
    scene.attack("B", rolls=[1])
    scene.attack("A", rolls=[1])
    scene.order(AGREE)
    with pytest.raises(Refused, match="who have dice"):
        scene.order(REFUSE, seat=0)
    scene.order(AGREE, seat=1)
    assert (scene.battle.ending, scene.battle.winner) == (Ending.AGREED, 0)


def test_passes_end_nothing_until_twenty_full_turns_have_had_no_capture():
    scene = three_apart()
    scene.stay(20 * 3 - 1)
    assert scene.battle.ending is None
    scene.stay()
    assert scene.battle.ending is Ending.QUIET


@pytest.mark.parametrize(("trip_rolls", "turns_left"), [([4, 1], 1 + 20 * 2), ([1, 4], 1 + 2)])
def test_a_capture_restarts_the_count_but_a_failed_attack_does_not(trip_rolls, turns_left):
    scene = Scene((0, "(4):1 t(4):1 (4):1", (15, 10)), (1, "(8):7 (8):7", (10, 10)))
    scene.stay(18 * 2)
    scene.move(13, 10)
    scene.attack("B", kind="trip", die=1, rolls=trip_rolls)
    scene.stay(turns_left - 1)
    assert scene.battle.ending is None
    scene.stay()
    assert scene.battle.ending is Ending.QUIET
