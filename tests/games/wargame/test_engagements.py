import pytest

from brawlboard.core.errors import Refused
from games.engine.wargame import Table
from games.engine.wargame.terrain import Rectangle
from tests.games.wargame.scenes import Scene, at

QUICK = "(8):1 (8):8 (8):8"
SLOW = "(8):2 (8):7 (8):7"


def test_an_inch_is_measured_from_edge_to_edge():
    assert Scene((0, QUICK, (13.25, 10)), (1, SLOW, (10, 10))).engagements == ["AB"]
    assert Scene((0, QUICK, (13.251, 10)), (1, SLOW, (10, 10))).engagements == []


def test_friends_are_never_engaged_and_cannot_be_attacked():
    scene = Scene((0, QUICK, (13, 10)), (0, SLOW, (10, 10)), (1, SLOW, (30, 30)))
    assert scene.engagements == []
    for target in "BC":
        with pytest.raises(Refused, match="opposing fighter within an inch"):
            scene.attack(target, die=1, rolls=[1])


def test_the_last_placed_attacks_at_once_and_that_is_its_first_turn():
    scene = Scene((0, QUICK, (13, 10)), (1, SLOW, (10, 10)))
    with pytest.raises(Refused, match="must make it at once"):
        scene.stay()
    scene.attack("B", die=1, rolls=[5])
    assert scene.awaited == ("B", "turn")


def test_nobody_else_attacks_on_being_placed():
    scene = Scene((0, QUICK, (30, 30)), (0, SLOW, (13, 10)), (1, "(8):3", (10, 10)))
    assert (scene.engagements, scene.awaited) == (["BC"], ("A", "turn"))


def test_nothing_blocks_an_attack():
    table = Table(terrain=(Rectangle(at(11.3, 2), *at(0.4, 20)),))
    scene = Scene((0, QUICK, (13, 10)), (1, SLOW, (10, 10)), table=table)
    scene.attack("B", die=1, rolls=[5])
    assert len(scene["A"].side.captured) == 1


def test_moving_in_with_the_initiative_gives_one_attack_at_once():
    scene = Scene((0, QUICK, (15, 11.5)), (1, SLOW, (10, 10)), (1, SLOW, (10, 13)))
    scene.move(12.5, 11.5)
    assert (scene.engagements, scene.awaited) == (["AB", "AC"], ("A", "strike"))
    with pytest.raises(Refused, match="not move"):
        scene.move(13, 11.5)
    scene.attack("C", die=1, rolls=[5])
    assert scene.awaited == ("B", "turn")


def test_moving_in_without_the_initiative_gives_none():
    scene = Scene((0, QUICK, (15, 10)), (1, SLOW, (10, 10)))
    scene.stay()
    scene.move(12, 10)
    assert (scene.engagements, scene.awaited) == (["AB"], ("A", "turn"))


def test_the_attack_at_once_is_only_on_an_opponent_whose_initiative_it_has():
    scene = Scene((0, SLOW, (15, 11.5)), (1, QUICK, (10, 10)), (1, "(8):3", (10, 13)))
    scene.stay()
    scene.move(12.5, 11.5)
    with pytest.raises(Refused, match="must be on C"):
        scene.attack("B", die=1, rolls=[5])


def test_initiative_comes_from_the_faces_when_the_engagement_began():
    scene = Scene(
        (0, "(8):2 (8):8", (13, 10)), (1, "(8):2 (8):8 (8):8", (13, 16)), (1, "(8):2", (10, 10))
    )
    scene.stay()
    scene.attack("C", die=0, rolls=[1])  # A now shows a 1, and would beat B.
    scene.move(13, 13)
    assert (scene.engagements, scene.awaited) == (["AB"], ("A", "turn"))
    scene.attack("B", die=1, rolls=[8], target=1)
    scene.attack("A", die=0, rolls=[1])  # B now shows the lowest face.
    assert scene.engagements == ["AB"]


def test_passing_by_starts_no_engagement():
    scene = Scene((0, "(6):1 " * 6, (7, 12.5)), (1, SLOW, (10, 10)))
    scene.move(13, 12.5)
    assert (scene.engagements, scene.awaited) == ([], ("B", "turn"))


def test_an_engaged_fighter_must_attack_before_moving_away():
    scene = Scene((0, QUICK, (13, 10)), (1, SLOW, (10, 10)))
    scene.attack("B", die=1, rolls=[5])
    scene.stay(2)  # Declining an attack frees nobody.
    with pytest.raises(Refused, match="must spend a turn attacking"):
        scene.move(9, 10)
    scene.move(10, 10.5)
    assert scene.engagements == ["AB"]


def test_a_pass_for_want_of_an_attack_frees_a_fighter():
    scene = Scene((0, "w(8):8 w(8):8", (10, 10)), (1, "(4):1", (13, 10)))
    assert [event.kind for event in scene.events] == ["place", "engage", "pass"]
    scene.stay()
    scene.move(14, 10)
    assert scene.engagements == []


def test_several_gang_up_in_turn_and_one_attack_serves_for_all():
    scene = Scene((0, QUICK, (13, 10)), (0, SLOW, (7, 10)), (1, "(8):3 " * 4 + "(8):8", (10, 10)))
    scene.attack("C", die=1, rolls=[5])
    scene.attack("C", die=1, rolls=[5])
    assert (len(scene["C"].side.dice), scene.battle.field.is_held(2)) == (3, True)
    scene.attack("A", die=2, rolls=[5])
    assert (scene.engagements, scene.battle.field.is_held(2)) == (["AC", "BC"], False)


def test_a_new_engagement_holds_a_fighter_afresh():
    scene = Scene((0, QUICK, (13, 10)), (1, SLOW, (10, 10)), (1, "(8):3 (8):3", (13, 15)))
    scene.attack("B", die=1, rolls=[5])
    scene.stay()
    scene.move(13, 13)
    with pytest.raises(Refused, match="engaged with C"):
        scene.move(13, 8)


def about_to_flee(second="(8):2 (8):7 (8):7"):
    """C has four dice, is free to leave, and lacks the initiative against both A and B."""
    scene = Scene((0, QUICK, (13, 10)), (0, second, (7, 10)), (1, "(8):3 " * 4 + "(8):8", (10, 10)))
    scene.attack("C", die=1, rolls=[5])
    scene.stay()
    scene.attack("B", die=3, rolls=[8])
    scene.stay(2)
    return scene


def test_parting_shots_come_first_in_turn_order_and_use_no_turn():
    scene = about_to_flee()
    scene.move(10, 12)
    assert (scene.awaited, scene["C"].at) == (("A", "parting shot"), at(10, 10))
    scene.attack("C", die=2, rolls=[5])
    assert scene.awaited == ("B", "parting shot")
    scene.attack("C", rolls=[5])
    assert (scene["C"].at, scene.engagements, scene.awaited) == (at(10, 12), [], ("A", "turn"))
    assert scene.battle.full_turn == 3


def test_a_parting_shot_is_optional():
    scene = about_to_flee()
    scene.move(10, 14)
    scene.stay(2)
    assert (scene["C"].at, len(scene["C"].side.dice)) == (at(10, 14), 4)


def test_the_move_stops_short_if_too_few_dice_are_left():
    scene = about_to_flee()
    scene.move(10, 14)
    scene.attack("C", die=2, rolls=[5])
    scene.stay()
    assert (scene["C"].at, scene.events[-1].kind) == (at(10, 13), "stop short")


def test_a_move_cut_short_within_the_inch_ends_no_engagement():
    scene = Scene((0, QUICK, (12.25, 10)), (1, "(8):2 (8):7 (8):7", (10, 10)))
    scene.attack("B", die=1, rolls=[5])
    scene.attack("A", rolls=[7])
    scene.stay()
    scene.move(8, 10)
    scene.attack("B", die=1, rolls=[5])
    assert (scene["B"].at, scene.engagements) == (at(9, 10), ["AB"])


def test_an_opponent_with_no_attack_is_not_asked_for_a_parting_shot():
    scene = about_to_flee(second="(8):2 (8):2")
    scene.move(10, 14)
    scene.stay()
    assert (scene["C"].at, scene.awaited) == (at(10, 14), ("A", "turn"))


def test_a_parting_shot_frees_nobody():
    scene = Scene((0, QUICK, (30, 30)), (0, SLOW, (12.25, 10)), (1, "(8):3 (8):3", (10, 10)))
    scene.stay(2)
    scene.attack("B", rolls=[3])
    scene.stay(2)
    scene.move(8, 10)
    scene.attack("C", rolls=[5])
    assert (scene.engagements, scene.battle.field.is_held(scene.index("B"))) == (["BC"], True)


def test_leaving_with_the_initiative_draws_no_parting_shot():
    scene = Scene((0, QUICK, (13, 10)), (1, SLOW, (10, 10)))
    scene.attack("B", die=1, rolls=[5])
    scene.stay()
    scene.move(16, 10)
    assert (scene.engagements, scene.awaited) == ([], ("B", "turn"))


def test_an_extra_turn_is_one_more_attack_on_the_same_fighter():
    scene = Scene((0, "(8):1 J(8):8 (8):8", (10, 10)), (1, SLOW, (7, 10)), (1, SLOW, (13, 10)))
    scene.attack("B", die=1, rolls=[5])
    assert scene.awaited == ("A", "extra")
    with pytest.raises(Refused, match="must be on B"):
        scene.attack("C", die=2, rolls=[5])
    scene.attack("B", die=2, rolls=[5])
    assert scene.awaited == ("B", "turn")


def test_an_extra_turn_is_lost_if_no_attack_is_legal():
    scene = Scene((0, "(8):1 J(8):8", (10, 10)), (1, SLOW, (7, 10)))
    scene.attack("B", die=1, rolls=[2])
    assert scene.awaited == ("B", "turn")


def test_pickpocketing_takes_from_a_fighters_captures_once_a_player():
    fighters = (0, QUICK, (10, 10)), (1, SLOW, (7, 10)), (1, SLOW, (13, 10))
    plain, scene = Scene(*fighters), Scene(*fighters, options=["pickpocketing"])
    for each in (plain, scene):
        each.attack("B", die=1, rolls=[5])
    with pytest.raises(Refused, match="not played with pickpocketing"):
        plain.attack("A", kind="pickpocket", rolls=[8, 1])
    scene.attack("A", kind="pickpocket", rolls=[1, 8])
    assert not scene.battle.field.is_held(1)
    with pytest.raises(Refused, match="already tried"):
        scene.attack("A", kind="pickpocket", rolls=[8, 1])
