from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from tests.simulated import SimulatedEvent, favourite_wins
from tournaments.formats import FORMATS
from tournaments.formats.history import Entrant, History, Meeting, Status
from tournaments.formats.options import BadSetting, read_settings

SWISS = FORMATS["swiss"]
# The worked example of the Magic Tournament Rules, appendix C, as wins, losses and draws.
OPPONENTS = [(4, 4, 0), (7, 1, 0), (1, 3, 1), (3, 3, 1), (6, 2, 0), (5, 2, 1), (4, 3, 1), (6, 1, 1)]


def history(matches, **settings):
    """Each match is (player, opponent, result), or (player,) for a bye."""
    meetings = [
        Meeting(number, match[:2], Status.CONFIRMED, match[2], round=1)
        if match[1:]
        else Meeting(number, match, Status.BYE, round=1)
        for number, match in enumerate(matches, 1)
    ]
    badges = sorted({badge for meeting in meetings for badge in meeting.players})
    settings = SWISS.with_defaults({"wins_needed": 2, **settings})
    return History([Entrant(badge) for badge in badges], meetings, settings)


def rows(played):
    return {row.badge: row for row in SWISS.standings(played)}


def player_1_beats(records):
    extras, matches = count(100), []
    for badge, (won, lost, drawn) in enumerate(records, 2):
        matches.append((1, badge, "WW"))
        results = ["WW"] * won + ["LL"] * (lost - 1) + ["WL time"] * drawn
        matches += [(badge, next(extras), result) for result in results]
    return matches


def test_opponents_match_win_follows_the_worked_example():
    figures = rows(history(player_1_beats(OPPONENTS)))[1].figures
    assert figures["opponents_match_win"] == Fraction(20711, 33600)


def test_a_bye_adds_no_opponent():
    figures = rows(history([(1,), *player_1_beats(OPPONENTS[1:])]))[1].figures
    assert figures["opponents_match_win"] == Fraction(18611, 29400)


def test_a_bye_is_a_clean_win():
    row = rows(history([(1, 2, "WW"), (3,)]))[3]
    assert (row.tally.rounds_won, row.tally.rounds_lost) == (2, 0)
    assert row.figures == {
        "points": 3,
        "opponents_match_win": 0,
        "round_win": 1,
        "opponents_round_win": 0,
        "missed_rounds": 0,
    }


def test_a_forfeit_gives_points_and_an_opponent_but_no_rounds():
    row = rows(history([(1, 2, "forfeit win")]))[1]
    assert (row.figures["points"], row.tally.rounds_played) == (3, 0)
    assert row.figures["opponents_match_win"] == Fraction(33, 100)


def test_a_missed_round_counts_in_no_rate():
    event = SimulatedEvent("swiss", 8)
    event.pair()
    event.play_open(favourite_wins)
    late = event.arrive()
    assert (event.row(late).figures["points"], event.row(late).tally.matches_played) == (0, 0)
    assert sorted(len(fixture.players) for fixture in event.pair()) == [1, 2, 2, 2, 2]
    assert rows(history([(1, 2, "WW"), (3, 2, "WW")]))[2].figures["opponents_match_win"] == 1


def test_the_order_of_the_tiebreaks_decides_between_level_players():
    matches = [(1, 2, "WLW"), (3, 1, "WW"), (2, 4, "WW"), (3, 4, "WW")]

    def order(tiebreaks):
        return list(rows(history(matches, tiebreaks=tiebreaks)))

    assert order("head_to_head") == order("buchholz") == [3, 1, 2, 4]
    assert order("batting_average,head_to_head") == [3, 2, 1, 4]


def test_an_unknown_tiebreak_is_refused():
    with pytest.raises(BadSetting, match=r"buchholz.*coin"):
        read_settings(SWISS.options, {"tiebreaks": "coin"})


def test_a_disqualified_player_has_no_rank_but_still_counts_as_an_opponent():
    played = history([(1, 2, "WW")])
    played = replace(played, entrants=[Entrant(1, disqualified=True), Entrant(2)])
    assert [(row.badge, row.rank) for row in SWISS.standings(played)] == [(2, 1), (1, None)]
    assert rows(played)[2].figures["opponents_match_win"] == 1


def test_a_player_can_follow_the_arithmetic():
    points, opponents, *_rest = SWISS.workings(history([(1, 2, "WW"), (1, 3, "WL time")]), 1)
    assert points.arithmetic == "1 × 3 + 1 × 1 = 4"
    assert [term.arithmetic for term in opponents.terms] == [
        "0 / 3 = 0.00%, raised to 33.00%",
        "1 / 3 = 33.33%",
    ]
    assert opponents.arithmetic == "(33.00% + 33.33%) / 2 = 199/600 = 33.17%"
