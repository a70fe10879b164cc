"""Rules that the conformance files do not reach."""

import pytest

from brawlboard.core.errors import Refused
from games.bots.play import play_game
from games.engine import (
    Illegal,
    Match,
    Move,
    ScriptedDice,
    legal_options,
    load_match,
    match_record,
    read_position,
    referee_game,
    referee_position,
    save_match,
)


def position(*rows, variant="duel", fighter=""):
    players = [{"dice": row.split()} for row in rows]
    players[0]["fighter"] = fighter
    return {"variant": variant, "turn": 0, "players": players}


def opened(recipes, faces, **rules):
    match = Match.start([("", recipe) for recipe in recipes], **rules)
    return match.apply(0, {"type": "roll"}, ScriptedDice(faces))


@pytest.mark.parametrize(
    ("recipes", "faces"),
    [
        (["(4)", "(4) (20)"], [1, 1, 20]),
        (["t(4) g(4) w(4) G(4)", "(20)"], [1, 1, 1, 1, 20]),
        (["f(8) (6)", "(4) (6)"], [8, 6, 1, 6]),
    ],
)
def test_the_second_player_goes_first(recipes, faces):
    match = opened(recipes, faces)
    assert (match.phase, match.awaiting) == ("move", (1,))


def test_a_chance_reroll_that_ties_ends_the_contest():
    match = opened(["c(20)", "(4)"], [20, 3])
    match = match.apply(0, {"type": "chance", "chance": 0}, ScriptedDice([3]))
    assert (match.phase, match.awaiting) == ("move", (1,))


def test_an_attack_with_a_warrior_is_optional():
    report = referee_position(position("(1):1 `(4):4", "(6):5"))
    assert (len(report.attacks), report.can_pass, report.scores) == (1, True, (0.5, 3))


def test_fire_is_compulsory_and_may_overshoot():
    options = legal_options(opened(["(10) F(8)", "(6) (20)"], [1, 8, 3, 20]), 0)
    assert not options["can_pass"]
    assert options["attacks"][0]["fire_totals"] == [2, 3, 4, 5, 6, 7]


def test_an_ace_has_power_14_and_a_wildcard_scores_as_16():
    assert not referee_position(position("(C):1 (1):1", "(20):14")).can_pass
    report = referee_position(position("(C):1 (1):1", "(20):15"))
    assert (report.can_pass, report.scores[0]) == (True, 8.5)


def test_a_deck_has_only_two_jokers():
    with pytest.raises(Illegal, match="no 20 left"):
        opened(["(C) (C) (C)", "(4)"], [20, 20, 20, 1])


def test_a_wildcard_is_turned_down_by_drawing():
    state = read_position(position("(10):1 F(C):9", "(6):3 (20):20"))
    state = state.play(Move("power", (0,), 1, (0,), fire=((1, 7),)), ScriptedDice([2, 7, 5]))
    assert [die.value for die in state.sides[0].dice] == [5, 7]
    assert len(state.decks[0]) == 52


def test_largo_must_pass_with_only_a_skill_attack():
    assert referee_position(position("(4):1 (6):2", "(6):3 (6):3", fighter="Largo")).can_pass


def test_surrender_loses_a_duel_round_whatever_the_score_and_is_barred_at_tables():
    match = opened(["(20)", "(4)"], [1, 2], wins_needed=1).apply(0, {"type": "surrender"})
    assert referee_game(match_record(match)).winner == 1
    assert load_match(save_match(match)) == match
    with pytest.raises(Illegal, match="surrender"):
        opened(["(4)"] * 3, [1, 2, 3], variant="melee").apply(0, {"type": "surrender"})


def test_a_secret_size_stays_out_of_the_record_until_the_roll():
    match = Match.start([("A", "(X)"), ("B", "(X)")])
    match = match.apply(0, {"type": "sizes", "swing": {"X": 17}})
    assert "17" not in str((match_record(match), match.events, match.game))


def test_a_game_that_ties_for_ever_is_cancelled_after_200_rounds():
    verdict = referee_game(play_game([("", "(0) (0)")] * 2, seed=1))
    assert (verdict.valid, len(verdict.rounds), verdict.winner) == (True, 200, None)


@pytest.mark.parametrize(("reroll", "mover", "prey"), [(6, 0, [2]), (1, 1, [0, 2])])
def test_an_extra_turn_at_a_table_hits_the_same_player_or_is_lost(reroll, mover, prey):
    state = read_position(position("J(6):6", "(4):1", "(4):2 (6):5", variant="melee"))
    state = state.play(Move("power", (0,), 2, (0,)), ScriptedDice([reroll]))
    assert (state.mover, list(state.prey(mover))) == (mover, prey)


def test_at_a_table_each_player_reacts_once_and_only_the_starter_stays_dizzy():
    match = opened(["f(8)", "f(8)", "(8)"], [8, 8, 5], variant="melee")
    match = match.apply(0, {"type": "focus", "focus": {"0": 4}})
    match = match.apply(1, {"type": "focus", "focus": {"0": 3}})
    assert (match.phase, match.awaiting) == ("move", (1,))
    assert [side.dice[0].dizzy for side in match.sides] == [False, True, False]


def test_at_a_table_echo_copies_leftwards_and_auxiliary_dice_stay_out():
    fighters = [("Bruno", "(4) +(6)"), ("Echo", ""), ("Zero", ""), ("Pappy", "(8)")]
    lineups = Match.start(fighters, variant="melee").game.lineups
    dice = [" ".join(die.printed for die in lineup.in_play) for lineup in lineups]
    assert dice == ["(4) (X)", "(8)", "(8)", "(8) B(X)"]


@pytest.mark.parametrize(
    ("mine", "theirs", "cause"),
    [
        ("(6):7", "(4):1", "cannot show 7"),
        ("(X):3", "(4):1", "need their size"),
        ("(4):1 " * 41, "(4):1", "at most 40"),
        ("z(0):0", "(0):0 " * 40, "too many to list"),
    ],
)
def test_a_bad_position_says_why(mine, theirs, cause):
    assert cause in referee_position(position(mine, theirs)).reason


def test_bots_give_up_on_a_round_that_cannot_end(monkeypatch):
    monkeypatch.setattr("games.bots.play.LONGEST_ROUND", 200)
    with pytest.raises(Refused, match="did not finish a round"):
        play_game([("", "t(R)?"), ("", "k(14)")], seed=1, wins_needed=30)
