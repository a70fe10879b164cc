import json

import pytest

from brawlboard.core.errors import Refused
from games.engine import ScriptedDice
from games.engine.wargame import LAYOUTS, Stage, Table, Wargame, agree_terms, wargame_record
from tests.games.wargame.scenes import BARE, at, drafted

AVIS, PLAIN = ("Avis", "(4) (X)"), ("Plain", "(6)")
ECHO, BRUNO, PAPPY = ("Echo", ""), ("Bruno", "(8) (X)"), ("Pappy", "(4) (X)")


def pick(name, recipe="(6)"):
    return {"type": "pick", "fighter": name, "recipe": recipe}


def start(players, **settings):
    return Wargame.start(agree_terms(players, BARE, **settings))


def recipes(game):
    return [" ".join(die.printed for die in r.lineup.in_play) for r in game.muster.recruits]


def test_five_players_on_three_by_three_feet_get_six_fighters_and_three_vetoes():
    terms = agree_terms(5, Table(*at(36, 36)))
    assert (terms.squad_size, terms.vetoes) == (6, 3)


@pytest.mark.parametrize(
    ("sides", "size"), [((12, 23.9), 2), ((12, 24), 3), ((24, 24), 4), ((48, 96), 18)]
)
def test_only_whole_pairs_of_square_feet_add_a_fighter(sides, size):
    assert agree_terms(2, Table(*at(*sides))).squad_size == size


def test_both_numbers_can_be_set():
    terms = agree_terms(5, BARE, squad_size=1, vetoes=0)
    assert (terms.squad_size, terms.vetoes) == (1, 0)


@pytest.mark.parametrize(
    ("players", "table", "settings", "cause"),
    [
        (1, BARE, {}, "2 to 8"),
        (9, BARE, {}, "2 to 8"),
        (2, Table(*at(11, 36)), {}, "12 to 144"),
        (2, BARE, {"squad_size": 0}, "at least one"),
        (2, BARE, {"vetoes": 21}, "0 to 20"),
        (8, Table(*at(12, 12)), {}, "at most 7 fighters"),
        (2, BARE, {"options": ["reroll_on_pass"]}, "not an option"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(players, table, settings, cause):
    with pytest.raises(Refused, match=cause):
        agree_terms(players, table, **settings)


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_eight_full_squads_fit_three_by_three_feet_with_any_layout(layout):
    assert agree_terms(8, Table(*at(36, 36), layout.terrain(*at(36, 36)))).squad_size == 6


def test_players_pick_one_at_a_time_in_seat_order():
    game, pickers = start(3, squad_size=2, vetoes=0), []
    with pytest.raises(Refused, match="not this player's turn"):
        game.apply(1, pick("A"))
    for name in "ABCDEF":
        pickers += game.awaiting
        game = game.apply(pickers[-1], pick(name))
    assert (pickers, game.phase) == ([0, 1, 2, 0, 1, 2], Stage.ROLL)


def test_rivals_may_field_the_same_fighter_but_a_squad_has_it_once():
    game = start(2).apply(0, pick("Avis")).apply(1, pick("Avis"))
    with pytest.raises(Refused, match="must all be different"):
        game.apply(0, pick(" AVIS"))


def test_a_vetoed_pick_is_replaced_at_once_and_barred_only_to_its_picker():
    game = start(3).apply(0, pick("Avis")).apply(2, {"type": "veto"})
    assert (game.awaiting, game.draft.fighters) == ((0,), ())
    with pytest.raises(Refused, match="was vetoed"):
        game.apply(0, pick("Avis"))
    game = game.apply(0, pick("Kith"))
    assert game.awaiting == (1,)  # Seat 2 has spent its only veto.
    game = game.apply(1, {"type": "allow"}).apply(1, pick("Avis")).apply(0, {"type": "allow"})
    assert [each.name for each in game.draft.fighters] == ["Kith", "Avis"]


def test_a_veto_is_for_an_opponents_pick_as_it_is_made():
    game = start(3).apply(0, pick("Avis"))
    with pytest.raises(Refused):
        game.apply(0, {"type": "veto"})
    game = game.apply(1, {"type": "allow"}).apply(2, {"type": "allow"})
    with pytest.raises(Refused, match="of type: pick"):
        game.apply(1, {"type": "veto"})


def test_the_last_pick_can_be_vetoed_too():
    game = start(2, squad_size=1, vetoes=1).apply(0, pick("A")).apply(1, {"type": "allow"})
    game = game.apply(1, pick("B")).apply(0, {"type": "veto"})
    assert (game.phase, game.awaiting) == (Stage.PICK, (1,))


def test_a_fighter_needs_a_die_to_start_with():
    with pytest.raises(Refused, match="no die to start with"):
        start(2).apply(0, pick("Benched", "r(6)"))


def test_echo_names_an_opposing_fighter_and_copies_its_printed_recipe():
    game = drafted([ECHO, PAPPY], [BRUNO, PLAIN])
    assert (game.phase, game.awaiting) == (Stage.COPY, (0,))
    with pytest.raises(Refused, match="opposing fighter"):
        game.apply(0, {"type": "copy", "fighter": 0, "copies": 2})
    assert recipes(game.apply(0, {"type": "copy", "fighter": 0, "copies": 1}))[0] == "(8) (X)"


def test_copying_a_copier_gives_the_standard_recipe():
    game = drafted([ECHO], [("Zero", "")])
    game = game.apply(0, {"type": "copy", "fighter": 0, "copies": 1})
    game = game.apply(1, {"type": "copy", "fighter": 1, "copies": 0})
    assert recipes(game) == ["(4) (4) (10) (12) (X)"] * 2


def test_bruno_and_pappy_gain_their_dice_only_if_opposed():
    assert recipes(drafted([BRUNO], [PAPPY])) == ["(8) (X) (X)", "(4) (X) B(X)"]
    assert recipes(drafted([BRUNO, PAPPY], [PLAIN, AVIS]))[::2] == ["(8) (X)", "(4) (X)"]


def test_auxiliary_and_reserve_dice_stay_out():
    assert recipes(drafted([("A", "(6) r(8) +(X)")], [("B", "(4) +(X)")])) == ["(6)", "(4)"]


def test_sizes_are_secret_until_the_opening_roll():
    game = drafted([AVIS], [("Either", "(6/19)")])
    game = game.apply(0, {"type": "sizes", "squad": [{"fighter": 0, "swing": {"X": 17}}]})
    assert "17" not in json.dumps(wargame_record(game)) + repr(game.events)
    game = game.apply(1, {"type": "sizes", "squad": [{"fighter": 1, "option": [19]}]})
    game = game.apply(0, {"type": "roll"}, ScriptedDice([1, 2, 3]))
    assert wargame_record(game)["rounds"][0]["setup"] == [{"swing": {"X": 17}}, {"option": [19]}]


@pytest.mark.parametrize(
    ("squad", "cause"),
    [
        ([{"fighter": 0, "swing": {"X": 21}}], "Avis: .* cannot have size 21"),
        ([{"fighter": 1, "swing": {"X": 4}}], "not in this player's squad"),
        ([], "Avis needs sizes"),
    ],
)
def test_sizes_are_checked(squad, cause):
    with pytest.raises(Refused, match=cause):
        drafted([AVIS], [AVIS]).apply(0, {"type": "sizes", "squad": squad})
