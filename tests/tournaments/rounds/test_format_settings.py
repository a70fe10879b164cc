"""The formats' finer settings, through the commands and the pages."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError

from brawlboard.core.errors import Refused
from games.bots.play import play_game
from games.engine.recorded import read_heading
from tests.factories import FighterFactory
from tests.tournaments.doings import configure, enter, report
from tests.tournaments.hall import Hall, PairedHall
from tournaments.dice_table.services import play_match_at_table
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.events.forms import NewEventForm
from tournaments.formats import FORMATS
from tournaments.results.services.picking import pick_fighter
from tournaments.rounds.drafts import _digest, basis_of
from tournaments.scorecard.forms import ReportForm
from tournaments.scorecard.news import calls_in
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.stages import load_history

pytestmark = pytest.mark.django_db


def at_the_final():
    hall = PairedHall("single-elimination", ("Ada", "Bo", "Cy"), final_wins_needed=3)
    with pytest.raises(Refused, match="as soon as somebody has 2 wins"):
        hall.desk("Bo Cy WWW")
    hall.desk("Bo Cy WW")
    return hall


def test_every_route_holds_a_final_to_its_own_length():
    hall = at_the_final()
    for send in (hall.desk, hall.phone, hall.line):
        with pytest.raises(Refused, match="must win 3 rounds"):
            send("Ada Bo WW")
    final = hall.event.matches.get(status="open")
    table = play_match_at_table(player=hall["Ada"], number=final.number)
    assert read_heading(table.game.setup).rules.wins_needed == 3

    record = play_game([("Avis", hall["Ada"].recipe)] * 2, seed=1, wins_needed=3)
    assert enter(hall["Ada"], hall["Bo"], record=record).status == "confirmed"


def test_pages_and_paper_say_how_long_a_final_is(client, desk_of):
    hall = at_the_final()
    desk, event, ada = desk_of(hall.event), find_event("cup"), hall["Ada"]
    final = event.matches.get(status="open")
    assert calls_in(event, [ada.token])[ada.token].endswith("first to 3")
    for page, words in {
        ada.card_path: ["first to 3", 'data-wins-needed="3"'],
        f"{desk}/rounds/": ["first to 3", 'data-wins-needed="3"'],
        f"{desk}/matches/{final.number}/": ['data-wins-needed="3"'],
        f"{desk}/print/match-slips/": ["First to 3 wins", "Round 5"],
        f"{desk}/print/poster/": ["The final is first to 3"],
        "/events/cup/bracket/": ["first to 2", "first to 3"],
    }.items():
        text = client.get(page, follow=True).text
        assert [each for each in words if each not in text] == [], page
    typed = client.get(f"{desk}/cards/{ada.badge}/check/", {"line": "2 www"})
    assert typed.json()["slip"] is False


def test_a_length_can_change_until_its_match_has_a_result():
    hall = at_the_final()
    configure(hall.event, final_wins_needed=4)
    with pytest.raises(Refused, match="finals_top would change the length of match"):
        configure(hall.event, finals_top=4)


def test_seeds_are_used_or_said_not_to_be(new_desk):
    desk = new_desk("swiss", "ABCDE", pair=False)
    assert "at random, though seeds were given" in desk.run("pair")["cautions"][0]
    desk.run("unpair")
    desk.run("settings", "--set", "first_round=seeded")
    assert desk.run("pair")["cautions"] == []
    assert [match["players"] for match in desk.matches()] == [["A", "C"], ["B", "D"], ["E"]]


def test_clubs_come_from_the_roster_however_they_are_spelled(new_desk):
    desk = new_desk("swiss", "", pair=False, apart_rounds=2, rounds=3)
    desk.load("import-players", "name,club", ["A,Kim", "B,KIM", "C,Shop", "D,shop"])
    for _round in range(3):
        desk.run("pair")
        desk.play_open()
    assert sorted(sorted(m["players"]) for m in desk.matches(round=3)) == [["A", "B"], ["C", "D"]]


def test_tables_start_from_the_first_table_in_every_stage(new_desk):
    desk = new_desk("swiss", "ABCD", first_table=21, rounds=1)
    desk.run("add-stage", "--format", "single-elimination")
    desk.play_open()
    desk.run("pair")
    assert [match["table"] for match in desk.matches() if match["table"]] == [21, 22, 21, 22]


def test_a_cut_from_groups_parts_group_mates(new_desk):
    desk = new_desk("round-robin", "ABCDEF", groups=2)
    desk.run("add-stage", "--format", "single-elimination", "--cut", 4)
    # A's group has the better winner and the worse runner-up, who would be seeds 1 and 4.
    desk.results("A,D,WW", "A,E,WW", "D,E,WLW", "B,C,WLW", "B,F,WW", "C,F,WW")
    assert [row["name"] for row in desk.run("cut")] == ["A", "B", "D", "C"]
    desk.run("pair")
    assert [match["players"] for match in desk.matches("open")] == [["A", "C"], ["B", "D"]]


def test_reports_in_a_double_round_robin_go_to_the_right_lap(client):
    hall = PairedHall("round-robin", meetings=2)
    ada, bo = hall["Ada"], hall["Bo"]
    assert report(ada, bo, "WW").number == 1
    card = PhoneCard(find_event("cup").entries.get(name="Ada"))
    assert ReportForm(card).initial["shown"].startswith(f"{bo.badge}:2:")
    disputed = report(bo, ada, "WW")
    assert (disputed.number, hall.match(1).status) == (1, "disputed")

    assert [enter(ada, bo, result).number for result in ("WW", "LWL")] == [1, 2]
    cross_table = client.get("/events/cup/cross-table/").text
    assert "</b> 2–0" in cross_table
    assert "</b> 1–2" in cross_table
    with pytest.raises(Refused, match="cannot change once the stage has started"):
        configure(hall.event, meetings=1)


def test_required_picks_hold_up_every_result_but_a_forfeit():
    hall = PairedHall("swiss-6", ("Ada", "Bo", "Cy"), require_picks=True)
    ada, bo = hall["Ada"], hall["Bo"]
    FighterFactory(name="Kith")
    for send in (hall.desk, hall.phone, hall.line):
        with pytest.raises(Refused, match=r"until both fighters are named.*Ada and Bo"):
            send("Ada Bo WW")
    with pytest.raises(Refused, match=r"Still to pick.*: Bo"):
        report(ada, bo, "WW", player_fighter="Avis", opponent_fighter="Kith")
    assert enter(ada, hall["Cy"], "forfeit win").status == "forfeit"
    named = {"player_fighter": "Avis", "opponent_fighter": "Kith"}
    assert enter(bo, hall["Cy"], "WW", **named).status == "confirmed"

    match = hall.event.matches.get(status="open")
    pick_fighter(match=match, player=bo, fighter="Kith", by=bo)
    assert report(ada, bo, "WW", player_fighter="Avis").status == "pending"


def test_a_draw_counts_where_the_format_has_them(new_desk):
    desk = new_desk("round-robin", "ABC")
    desk.results("A,B,draw", "A,C,0-0-3", "B,C,1-1")
    assert [row["matches_drawn"] for row in desk.standings.values()] == [2, 2, 2]
    with pytest.raises(CommandError, match="is a draw, and a bracket needs a winner"):
        new_desk("single-elimination", "AB", slug="bracket").results("A,B,1-1")
    with pytest.raises(Refused, match="A draw is for paired matches"):
        Hall().desk("Ada Bo draw")


def test_the_create_form_folds_the_settings_away_and_offers_the_better_values():
    form = NewEventForm(FORMATS["swiss-6"], ZoneInfo("UTC"))
    _summary, fields, is_open = form.folded_sections[0]
    values = {field.name: field.value() for field in fields}
    assert (values["rate_floor"], values["require_picks"], is_open) == ("1/3", True, False)
    assert values.keys().isdisjoint(field.name for field in form.sections[0][1])


def test_a_swiss_6_round_robin_uses_its_tiebreaks_unless_1_0_stored_them():
    rules = FORMATS["swiss-6"]
    today = rules.with_defaults({}) | {"tiebreaks": "batting_average"}
    stored = {option.key: today[option.key] for option in rules.options if not option.folded}

    def tiebreaks(settings):
        history = rules.begin([1, 2], rules.with_defaults(settings), 0)
        return [working.label for working in rules.workings(history, 1)[1:]]

    assert tiebreaks(today) == ["Batting average"]
    assert tiebreaks(stored) == ["Head-to-head", "Batting average"]


def test_a_round_that_1_0_left_unpublished_is_still_current():
    history = replace(load_history(PairedHall("swiss").event.stage), meetings=())
    keys = ("allow_rematches", "round_minutes", "rounds", "tiebreaks", "wins_needed")
    assert basis_of(history) == _digest([[1, 2], [], [(k, history.settings[k]) for k in keys]])
