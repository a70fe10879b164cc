import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brawlboard.core.errors import Refused
from games.bots.play import play_game
from games.bots.wargame import find_general
from games.bots.wargame.simulation import play_wargame
from games.engine import VARIANTS, referee_game
from games.engine.wargame import wargame_record
from tournaments.checks.multiplayer import SeatedPlayers, check_table
from tournaments.checks.submission import Submission
from tournaments.formats.multiplayer.notation import write_result
from tournaments.formats.multiplayer.terms import TableTerms
from tournaments.formats.tables import Tables

NAMES = ["Ada", "Bo", "Cy", "Di, Jr", "Ed", "Flo", "Gil", "Hal"]
ROTATING = "rotating-prey-last-standing"
FIGHTERS = [(f"F{n}", f"(4) ({n + 5}) p(8)") for n in range(8)]


def terms_of(**chosen):
    return TableTerms.checked(Tables().with_defaults({"wins_needed": 2} | chosen))


def check(text="", seats=3, record=None, **chosen):
    def find(name):
        for seat in range(seats):
            if name in (NAMES[seat], f"#{seat}"):
                return seat
        raise Refused(f"No {name}.")

    company = SeatedPlayers(NAMES[:seats], FIGHTERS[:seats], find)
    return check_table(Submission(text, record=record), terms_of(**chosen), company).report


@pytest.mark.parametrize(
    "text",
    [
        "Bo; tie; Ada; Bo",
        "Bo, TIE, Ada, #1",
        "1 9 2 | 5:5:1 | 9,5/2/−4 | 3, 3½, -20",
        "Bo; 7 7 7; Ada; Bo; winner Bo;",
    ],
)
def test_a_tie_is_replayed_and_the_first_to_the_target_wins(text):
    report = check(text)
    assert (report.winners, report.rounds_won, str(report)) == ((1,), (1, 2, 0), "1–2–0")


def test_a_comma_in_a_name_does_not_split_it():
    assert check("Di, Jr; Di, Jr", seats=4).winners == (3,)


def test_a_winner_alone_gets_the_rounds_that_they_must_have_won():
    assert check("winner Cy").rounds_won == (0, 0, 2)
    assert check("winner Cy", variant=ROTATING).rounds_won == (0, 0, 0)


@pytest.mark.parametrize(
    ("text", "variant", "winners"),
    [
        ("Ada; tie", ROTATING, (0,)),
        ("30 10 0; 5 40 0", ROTATING, (1,)),
        ("30 10 0; 10 30 0", ROTATING, (0, 1)),
        ("9 9 8; 1 3 3", ROTATING, (1,)),
        ("Ada; Bo; winner Bo", ROTATING, (1,)),
        ("Ada; Bo; winners Ada, Bo", ROTATING, (0, 1)),
        ("50 80 80", "wargame", (1, 2)),
        ("Cy", "wargame", (2,)),
    ],
)
def test_a_match_of_fixed_length_goes_by_rounds_then_points_or_is_shared(text, variant, winners):
    assert check(text, variant=variant).winners == winners


@pytest.mark.parametrize(
    ("text", "variant", "cause"),
    [
        ("", "melee", "missing"),
        ("Ada; Bo; tie", "melee", "not finished"),
        ("Ada; Ada; Bo", "melee", "Ada won the table in round 2"),
        ("Ada; Ada; tie", "melee", "no round can follow"),
        ("Ada; Ada; winner Bo", "melee", "to Ada, not to Bo"),
        ("winners Ada, Bo", "melee", "cannot be shared"),
        ("Ada; 4 5", "melee", "Round 2: .* must be 3 scores"),
        ("4 5 6.3", "melee", "halves"),
        ("Ada; Zed", "melee", "Round 2: No Zed"),
        ("WLW", "melee", "give its winner"),
        ("tie;" * 200 + "Ada; Ada", "melee", "cancelled after 200"),
        ("Ada; tie; Ada", ROTATING, "exactly 2 rounds, not 3"),
        ("Ada; Bo", ROTATING, "Ada, Bo are level"),
        ("Ada; Bo; winner Cy", ROTATING, "not to Cy"),
        ("Ada; Ada", "wargame", "single round"),
        ("tie; winner Ada", "wargame", "shared"),
    ],
    ids=lambda value: value[:30],
)
def test_a_report_that_the_variant_cannot_produce_is_refused(text, variant, cause):
    with pytest.raises(Refused, match=cause):
        check(text, variant=variant)


@given(st.text("AdBoCy#012 ;,.:-½twinr\n", max_size=30))
def test_whatever_is_typed_is_refused_or_reads_back_the_same(text):
    try:
        report = check(text, wins_needed=1)
    except Refused:
        return
    assert check(write_result(report.rounds, report.winners, range(3)), wins_needed=1) == report


@settings(max_examples=25)
@given(st.sampled_from(sorted(set(VARIANTS) - {"duel"})), st.integers(3, 6), st.integers(0, 999))
def test_the_points_of_a_played_game_name_the_winners_that_the_referee_does(variant, seats, seed):
    record = play_game(FIGHTERS[:seats], seed=seed, variant=variant, wins_needed=2)
    verdict = referee_game(record)
    text = "; ".join(" ".join(str(float(s)) for s in each.scores) for each in verdict.rounds)
    typed = check(text, seats, variant=variant)
    assert list(typed.winners) in ([verdict.winner], verdict.winner)
    assert check(text, seats, record, variant=variant) == typed


@pytest.mark.parametrize(
    ("fighters", "played", "cause"),
    [
        (FIGHTERS[:4], {}, "for 4 players"),
        (FIGHTERS[2::-1], {}, "Seat 1 .* seat order"),
        (FIGHTERS[:3], {"variant": "ping-pong"}, "this event's variant"),
        (FIGHTERS[:3], {"options": ["pickpocketing"]}, "options: none"),
        (FIGHTERS[:3], {"wins_needed": 1}, "played to 1 win,"),
    ],
)
def test_a_record_of_some_other_game_is_refused(fighters, played, cause):
    record = play_game(fighters, seed=1, **{"variant": "melee", "wins_needed": 2} | played)
    with pytest.raises(Refused, match=cause):
        check(record=record)


def test_a_record_must_follow_the_rules_and_agree_with_the_report():
    record = play_game(FIGHTERS[:3], seed=1, variant="melee", wins_needed=2)
    with pytest.raises(Refused, match="other rounds"):
        check(f"winner #{(record['claim']['winner'] + 1) % 3}", record=record)
    record["rounds"][0]["moves"].pop()
    with pytest.raises(Refused, match="refused in round 1"):
        check(record=record)


def test_a_wargame_is_replayed_on_the_terms_of_the_event():
    chosen = {"variant": "wargame", "width": 1, "depth": 1, "squad_size": 1}
    generals = [find_general("greedy")] * 2
    squads = [[fighter] for fighter in FIGHTERS[:2]]
    game = play_wargame(terms_of(**chosen).battle(2), generals, seed=1, squads=squads)
    record = wargame_record(game)
    assert check(seats=2, record=record, **chosen).rounds[0].half_points == (
        game.battle.result().half_points
    )
    with pytest.raises(Refused, match="table, squads and vetoes"):
        check(seats=2, record=record, **chosen | {"width": 2})


def test_rotating_prey_goes_left_right_and_then_further_out():
    prey = terms_of(variant=ROTATING).prey(5)
    assert [each[0] for each in prey] == [1, 4, 2, 3]
    assert terms_of(variant="predator-prey").prey(3) == [[1, 2, 0]]
    assert terms_of(variant="predator-prey-reseated").prey(3) == []
