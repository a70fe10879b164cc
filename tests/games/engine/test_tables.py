"""The rulings for tables of three or more that the conformance files do not reach."""

import pytest

from games.engine import Illegal, Match, Move, ScriptedDice, match_record, referee_game
from games.engine.variants import prey_offset

PASS = {"type": "pass"}


def opened(variant, *rows, names="", **rules):
    """A match after its opening roll. Each row is a seat's dice with faces, as in `(6):2`."""
    dice = [[die.split(":") for die in row.split()] for row in rows]
    recipes = [" ".join(die for die, _face in row) for row in dice]
    fighters = list(zip(names or [""] * len(rows), recipes, strict=True))
    # A Warrior always shows its size, so it takes no number.
    faces = [int(face) for row in dice for die, face in row if "`" not in die]
    match = Match.start(fighters, variant=variant, **rules)
    return match.apply(0, {"type": "roll"}, ScriptedDice(faces))


def hit(match, defender, *rolls, kind="power", attackers=(0,), target=0):
    move = Move(kind, attackers, defender, (target,))
    return match.apply(match.awaiting[0], move.as_json(), ScriptedDice(rolls))


def passing(match, *seats):
    for seat in seats:
        match = match.apply(seat, PASS)
    return match


# A Shadow die takes nothing above its size or below its face, and Insult stops Skill attacks.
STUCK = ("sI(2):1", "sI(4):3", "sI(8):5")


@pytest.mark.parametrize(
    "variant",
    [
        "melee",
        "predator-prey",
        "predator-prey-reseated",
        "ping-pong",
        "lights-out",
        "counterattack",
    ],
)
def test_a_round_ends_when_everyone_has_passed(variant):
    match = passing(opened(variant, *STUCK, wins_needed=1), 0, 1)
    assert not match.over
    verdict = referee_game(match_record(passing(match, 2)))
    assert (verdict.rounds[0].scores, verdict.winner) == ((1, 2, 4), 2)


def test_passes_made_before_an_attack_do_not_count_towards_the_end():
    match = passing(opened("melee", "sI(2):1", "sI(4):3 sI(4):3", "sI(8):5 I(6):4"), 0)
    match = hit(match, 2, 3, kind="shadow", target=1)
    assert not passing(match, 2, 0).game.results
    assert passing(match, 2, 0, 1).game.results


def test_giant_ranks_below_a_fighter_with_no_die_that_counts():
    rows = ("(4):1", "w(4):1", "(20):20")
    match = opened("predator-prey-reseated", *rows, names=["Giant", "", ""])
    assert match.round.turn.circle == (2, 1, 0)


def test_reseating_follows_the_faces_that_focus_leaves():
    match = opened("predator-prey-reseated", "(8):5", "(8):3", "f(8):8")
    match = match.apply(2, {"type": "focus", "focus": {"0": 2}})
    assert match.round.turn.circle == (2, 1, 0)


def test_a_player_who_was_best_when_their_moment_came_gets_no_reaction_later():
    match = opened("melee", "c(8):2", "c(8):7", "(8):5")
    match = match.apply(1, {"type": "chance", "chance": 0}, ScriptedDice([1]))
    assert (match.phase, match.awaiting) == ("move", (1,))


def test_a_failed_trip_is_a_hit_in_lights_out():
    match = hit(opened("lights-out", "t(4):4 (4):1", "(8):5", "(8):6"), 2, 1, 8, kind="trip")
    assert list(match.prey(1)) == [0]


def test_a_failed_trip_hands_the_move_to_its_target_in_ping_pong():
    match = hit(opened("ping-pong", "t(4):4 (4):1", "(8):5", "(8):6"), 2, 1, 8, kind="trip")
    assert match.awaiting == (2,)


def test_an_extra_turn_may_hit_the_same_player_again_in_lights_out():
    match = hit(opened("lights-out", "J(8):8 (4):1", "(8):5", "(8):2 (8):3 (8):4"), 2, 8)
    assert (match.awaiting, list(match.prey(0))) == ((0,), [2])
    match = hit(match, 2, 8)
    assert (match.awaiting, list(match.prey(1))) == ((1,), [0])


def test_the_strike_back_waits_for_an_extra_turn():
    match = hit(opened("counterattack", "J(8):8 (4):1", "(8):5", "(8):2 (8):3 (8):4"), 2, 8)
    assert match.awaiting == (0,)
    match = hit(match, 2, 8)
    assert (match.awaiting, list(match.prey(2))) == ((2,), [0])


def test_an_extra_turn_is_lost_when_its_victim_is_out():
    match = hit(opened("melee", "J(8):8 (4):1", "(8):5", "(8):2"), 2, 8)
    assert match.awaiting == (1,)


def test_a_victim_passes_when_the_attacker_has_boomed_out_of_the_round():
    match = hit(opened("counterattack", "b(4):1", "(8):5", "(8):6"), 2, 7, kind="boom")
    assert match.awaiting == (2,)
    assert passing(match, 2).awaiting == (1,)


def test_eight_players_hunt_each_of_the_others_once():
    assert [prey_offset(index) for index in range(7)] == [1, -1, 2, -2, 3, -3, 4]


def test_a_pickpocket_sets_off_no_skill_and_rolls_even_a_konstant_die():
    rows = ("(4):1 (8):8", "Jk(6):3 o(4):2", "(6):5 (6):6")
    match = hit(opened("melee", *rows, options=["pickpocketing"]), 2, 8, attackers=(1,))
    match = hit(match, 0, 6, 2, kind="pickpocket")
    thief = match.sides[1]
    assert list(map(str, thief.dice + thief.captured)) == ["Jk(6):6", "o(4):2", "(6):5"]
    assert match.awaiting == (2,)


def test_a_warrior_cannot_pick_a_pocket():
    rows = ("(4):1 (8):8", "`(6):6 (4):2", "(6):5 (6):6")
    match = hit(opened("melee", *rows, options=["pickpocketing"]), 2, 8, attackers=(1,))
    with pytest.raises(Illegal, match="sideline"):
        hit(match, 0, 6, 2, kind="pickpocket")


def test_a_table_is_cancelled_after_200_rounds_and_takes_no_more():
    moves = [{"player": seat, **PASS} for seat in range(3)]
    tied = {"roll": [[1], [1], [1]], "moves": moves}
    record = {"variant": "melee", "players": [{"recipe": "d(4)"}] * 3}
    short, full, long = (referee_game(record | {"rounds": [tied] * n}) for n in (199, 200, 201))
    assert (short.valid, short.round) == (False, None)
    assert (full.valid, full.winner) == (True, None)
    assert (long.valid, long.round, long.move) == (False, 200, None)
