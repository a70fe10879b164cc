from fractions import Fraction
from itertools import product

import pytest

from brawlboard.core.errors import Refused
from tournaments.formats.outcome import check_outcome, read_outcome
from tournaments.standings.tally import format_average


def is_possible(text, wins_needed=2, paired=False):
    try:
        check_outcome(read_outcome(text), wins_needed=wins_needed, paired=paired)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("WLW", "WLW"),
        (" w l w ", "WLW"),
        ("w-l-w", "WLW"),
        ("W,T,L,W", "WTLW"),
        ("ＷＬＷ", "WLW"),
        ("2-1", "2-1"),
        ("2 – 1", "2-1"),
        ("Forfeit  Win", "forfeit win"),
        ("wl TIME", "WL time"),
        ("time", "0-0 time"),
        ("2-1-0", "2-1"),
        ("1-2-1", "1-2"),
        ("1-0-0 time", "1-0 time"),
        ("Draw", "0-0 time"),
        ("0-0-3", "0-0 time"),
        ("1-1", "1-1 time"),
    ],
)
def test_a_result_reads_the_same_however_it_is_typed(typed, kept):
    assert str(read_outcome(typed)) == kept
    assert read_outcome(kept) == read_outcome(typed)


@pytest.mark.parametrize(
    "text",
    [
        *["2-Jan", "01-Feb", "Feb-01", "2/1/2026", "2026-02-01 00:00:00", "02.01.2026", "46054"],
        *["02-ene", "01-févr.", "Mrz 00", "03. Jän", "2月1日", "02월 01일"],
        *["2-1-00", "02-01-0", "2-1-26", "2-1-2000"],
    ],
)
def test_a_result_that_a_spreadsheet_turned_into_a_date_says_so(text):
    with pytest.raises(Refused, match="is a date"):
        read_outcome(text)


def test_a_match_stops_at_the_deciding_win():
    sequences = ["".join(marks) for size in range(1, 6) for marks in product("WL", repeat=size)]
    assert set(filter(is_possible, sequences)) == {"WW", "LL", "WLW", "WLL", "LWW", "LWL"}


@pytest.mark.parametrize(
    ("text", "possible"),
    [("TWTW", True), ("WWT", False), ("2-0", True), ("2-2", False), ("3-1", False), ("1-0", False)],
)
def test_ties_count_for_nothing_and_counts_follow_the_same_rule(text, possible):
    assert is_possible(text) == possible


@pytest.mark.parametrize("text", ["forfeit win", "double forfeit", "WL time"])
def test_forfeits_and_time_are_for_paired_matches(text):
    assert is_possible(text, paired=True)
    assert not is_possible(text, paired=False)


@pytest.mark.parametrize(
    ("mine", "theirs", "agree"),
    [("WLW", "LWL", True), ("WLW", "1-2", True), ("WTLW", "LWL", True), ("WLW", "WLL", False)],
)
def test_two_cards_agree_when_they_mirror_each_other(mine, theirs, agree):
    assert read_outcome(mine).agrees_with(read_outcome(theirs).mirrored()) == agree


@pytest.mark.parametrize(
    ("won", "played", "shown"),
    [(4, 6, ".667"), (2, 2, "1.000"), (0, 2, ".000"), (1, 16, ".063"), (1999, 2000, "1.000")],
)
def test_an_average_has_three_places_and_rounds_half_up(won, played, shown):
    assert format_average(Fraction(won, played)) == shown
