"""The rehearsal's own instruments: its audit must be able to fail, and its clocks must change."""

from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from rehearsal.audit import differences
from rehearsal.ledger import Bout, Ledger
from rehearsal.props.clocks import HOUR, ZONE, Clocks
from rehearsal.props.tabs import Tab
from rehearsal.reckoning import bracket, free_for_all, season, swiss


def test_the_audit_names_a_wrong_figure_a_wrong_order_and_a_missing_player():
    expected = {1: {"rank": 1, "round_win": Fraction(2, 3)}, 2: {"rank": 2}}
    first, second = {"badge": 1, "rank": 1, "round_win": 2 / 3}, {"badge": 2, "rank": 2}

    assert list(differences([first, second], expected)) == []
    assert list(differences([second, first], expected)) == ["the rows are out of order"]
    assert list(differences([first], expected)) == ["the players differ: [2]"]
    assert list(differences([first | {"round_win": 0.67}, second], expected)) == [
        "#1 has round_win 0.67, which should be Fraction(2, 3)"
    ]


def test_the_reckoning_counts_a_bye_as_a_win_with_no_opponent():
    rows = swiss.standings(Ledger(players=[1, 2, 3], bouts=[Bout(1, 2, "WLWW")], byes=[3]))

    assert [rows[badge]["points"] for badge in (1, 2, 3)] == [3, 0, 3]
    assert [rows[badge]["opponents_match_win"] for badge in (1, 2, 3)] == [Fraction(1, 3), 1, 0]


def test_the_reckoned_bracket_puts_seeds_out_in_order_when_the_better_always_wins():
    exits = bracket.play_through(bracket.seeding(8), lambda _, pairs: list(map(min, pairs)))

    assert [sorted(out) for out in exits] == [[7, 8], [5, 6], [4], [3], [2], [1]]


def test_the_audit_sees_a_match_that_was_counted_twice():
    played = [Bout(1, 2, "WLW")]
    served = free_for_all.standings(Ledger(players=[1, 2], bouts=played * 2))
    rows = [row | {"badge": badge} for badge, row in served.items()]

    wrong = differences(rows, free_for_all.standings(Ledger(players=[1, 2], bouts=played)))

    assert "#1 has matches_won 2, which should be 1" in wrong


@pytest.mark.parametrize(
    ("settings", "points", "ranks"),
    [
        ({}, [5, 4, 5, 1, 0], [2, 3, 1, 4, None]),
        ({"best_events": 1}, [4, 3, 3, 1, 0], [1, 3, 2, 4, None]),
        ({"place_points": [10, 7]}, [17, 14, 10, 0, 0], [1, 2, 3, 4, None]),
    ],
)
def test_the_reckoned_season_shares_places_and_breaks_ties_by_average(settings, points, ranks):
    weeks = [{1: 1, 2: 2, 3: 3, 4: 4, 5: None}, {3: 1, 1: 2, 2: 2}]
    finished = [{player: {"rank": rank} for player, rank in week.items()} for week in weeks]
    stage = Ledger(bouts=[Bout(3, 1, "WLW"), Bout(2, 3, "forfeit win")])

    rows = season.standings(finished, [stage], **settings)

    assert [rows[player]["points"] for player in range(1, 6)] == points
    assert [rows[player]["rank"] for player in range(1, 6)] == ranks


def test_a_double_click_sends_the_forms_own_fields_twice(monkeypatch):
    sent = []
    monkeypatch.setattr(Tab, "visit", lambda _tab, address, fields: sent.append((address, fields)))
    html = """<form action="a/"><input type="hidden" name="key" value="k"><input name="other">
        <button>Confirm</button><button name="no" value="1" formaction="/b/">Dispute</button>"""
    tab = replace(Tab.blank("http://127.0.0.1/card/"), html=html)

    tab.form("Dispute").press("Dispute", clicks=2, why=3)

    assert sent == 2 * [("http://127.0.0.1/b/", {"key": ["k"], "no": ["1"], "why": ["3"]})]


@pytest.mark.parametrize("hour", [0, 1, 13, 14, 23])
def test_the_clocks_go_back_at_two_whenever_the_rehearsal_runs(tmp_path, hour):
    clocks = Clocks(datetime(2027, 6, 1, hour, tzinfo=UTC))
    clocks.write_zone(tmp_path)
    with (tmp_path / ZONE).open("rb") as file:
        zone = ZoneInfo.from_file(file)

    moments = (clocks.opening, clocks.change - HOUR, clocks.change, clocks.closing)
    assert [moment.astimezone(zone).hour for moment in moments] == [16, 1, 1, 15]
