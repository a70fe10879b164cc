"""What the desk is asked, told and refused, on the screen."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from fighters.services import add_fighter
from tests.factories import FighterFactory, MembershipFactory
from tests.hall import event_of, play
from tests.sweeps import slow
from tests.tournaments.doings import configure, matches
from tests.tournaments.hall import Hall, PairedHall
from tournaments.checks.submission import Submission
from tournaments.players.services import roster
from tournaments.results.services import rulings
from tournaments.results.services.picking import pick_fighter
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.room import start_clock
from tournaments.rounds.services.stages import add_stage

pytestmark = slow


@pytest.fixture
def desk_at(laptop, sign_in):
    def desk_at(event, path, role="owner"):
        sign_in(laptop, MembershipFactory(event=event, role=role).user)
        laptop.goto(path if path.startswith("/") else f"/desk/events/{event.slug}/{path}")
        return laptop

    return desk_at


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def unfold(page):
    page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")


def says(page, text):
    expect(page.get_by_role("main")).to_contain_text(text, use_inner_text=True)


def correct(page, result):
    page.locator("#ruling").get_by_label("Result", exact=True).fill(result)
    press(page, "Save")


def upload(page, content):
    file = {"name": "rows.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    with page.expect_navigation():
        page.locator("form[enctype] .button--primary").first.click()


def test_a_scorekeeper_is_offered_neither_the_clock_nor_the_tables(desk_at):
    desk = desk_at(PairedHall("swiss", round_minutes=30).event, "rounds/", "scorekeeper")
    says(desk, "Round ends at")
    expect(desk.locator("[action$='/clock/']")).to_have_count(0)
    desk.goto("/desk/events/cup/matches/1/")
    expect(desk.get_by_role("button", name="Move")).to_have_count(0)


def test_a_time_to_come_is_refused(desk_at):
    hall = Hall()
    desk = desk_at(hall.event, "")
    unfold(desk)
    tomorrow = f"{timezone.now() + timedelta(days=1):%Y-%m-%d %H:%M}"
    for name, value in {
        "player": "Ada",
        "opponent": "Bo",
        "result": "WW",
        "time": tomorrow,
    }.items():
        desk.locator(f"[name={name}]").fill(value)
    press(desk, "Enter")
    assert hall.matches == []
    says(desk, "is in the future")


def test_removing_a_player_asks_first_and_their_number_is_not_given_out(desk_at):
    hall = Hall(slug="con")
    desk = desk_at(hall.event, "players/3/")
    press(desk, "Remove")
    assert hall.event.entries.count() == 3
    desk.get_by_label("Go ahead").check()
    press(desk, "Remove")

    desk.get_by_label("Display name").fill("Di")
    desk.get_by_label("Fighter").fill("Avis")
    press(desk, "Add")
    says(desk, "#4")


def test_a_correction_that_repeats_a_fighter_warns_and_finish_lists_the_player(desk_at):
    hall = PairedHall("swiss-6", ("Ada", "Bo", "Cy"))
    ada = hall["Ada"]
    [match] = hall.event.matches.filter(seats__entry=ada).filter(seats__entry=hall["Bo"])
    pick_fighter(match=match, player=ada, fighter="Avis", by=ada)
    play(hall.event, "Ada", "Bo", "forfeit win")
    play(hall.event, "Ada", "Cy", "WW", player_fighter="Avis")
    desk = desk_at(hall.event, f"matches/{match.number}/")

    correct(desk, "WW")
    says(desk, "Ada has Avis in more than one match")
    desk.get_by_label("Go ahead").check()
    press(desk, "Save")

    desk.goto("/desk/events/cup/finish/")
    says(desk, "too few different ones: Ada")


def test_the_cut_shows_its_figures(desk_at):
    hall = PairedHall("swiss", rounds=1)
    play(hall.event, "Ada", "Bo", "WL time")
    add_stage(event=hall.event, format="single-elimination", cut=2)
    desk = desk_at(hall.event, "rounds/stages/")
    says(desk, "0–0–1")
    says(desk, "Points 1 · Opponents' match wins 33.3%")


def test_a_correction_behind_the_cut_says_who_should_have_gone_through(desk_at):
    hall = PairedHall("swiss", "ABCD", rounds=1)
    for match in hall.event.matches.all():
        hall.desk(f"{match.players[0].name} {match.players[1].name} WW")
    add_stage(event=hall.event, format="single-elimination", cut=2)
    pair_next(event=hall.event)
    winner, loser = (each.name for each in hall.match().players)
    desk = desk_at(hall.event, "matches/1/")

    correct(desk, "LL")

    says(desk, f"{loser} should have gone through, in place of {winner}.")
    says(desk, "To make the cut again")


def test_a_correction_that_puts_a_leaver_under_half_way_asks_first(desk_at):
    hall = PairedHall("round-robin", ("Ada", "Bo", "Cy", "Di"))
    match, _other = hall.desk("Bo Ada WW"), hall.desk("Cy Ada WW")
    roster.drop_player(entry=hall["Ada"])
    desk = desk_at(hall.event, f"matches/{match.number}/")

    press(desk, "Void")

    says(desk, "Ada has left, and this puts them under half way")


def test_a_refusal_names_the_settings_by_their_labels(desk_at):
    desk = desk_at(Hall().event, "settings/")
    unfold(desk)
    desk.get_by_label("Play starts").fill("2027-01-02T10:00")
    desk.get_by_label("Play ends").fill("2027-01-02T09:00")
    press(desk, "Save")
    says(desk, "“Play ends” cannot be before “Play starts”.")


def test_the_log_names_a_setting_by_its_label(desk_at):
    event = Hall(ends_at=timezone.now()).event
    configure(event, ends_at="")
    says(desk_at(event, "log/"), "Changed “Play ends” to blank")


def test_the_log_puts_one_of_a_thing_in_the_singular(desk_at):
    event = event_of(2, "swiss")
    start_clock(event=event, minutes=1)
    expect(desk_at(event, "log/").get_by_text("clock at 1 minute")).not_to_contain_text("minutes")


def test_a_table_that_was_entered_by_its_winner_is_corrected_by_its_rounds(desk_at):
    hall = PairedHall("tables", ("Ada", "Ben", "Cy"))
    rulings.correct_result(match=hall.match(), submission=Submission("winner Ben"))
    desk = desk_at(hall.event, "matches/1/")
    for number in (1, 2):
        desk.get_by_label(f"Winner of round {number}", exact=True).select_option(label="Ada")

    press(desk, "Save")

    expect(desk.locator(".notice--bad")).to_have_count(0)
    assert matches(hall.event, "winner") == [("Ada",)]


def test_a_home_made_fighter_is_hidden_and_then_deleted(desk_at):
    add_fighter(name="Pie", recipe="(4)")
    desk = desk_at(Hall().event, "/fighters/pie/")
    press(desk, "Hide it")
    says(desk, "This fighter is hidden")

    desk.get_by_text("Delete it").click()
    press(desk, "Delete for good")

    says(desk, "Pie is deleted.")


def test_events_of_one_name_are_listed_apart(desk_at):
    event_of(0, slug="trial", name="Spring")
    page = desk_at(event_of(0, slug="cup", name="Spring"), "/")
    says(page, "(cup)")
    says(page, "(trial)")


def test_the_cards_that_are_in_come_a_page_at_a_time(desk_at):
    hall = Hall([f"P{number}" for number in range(53)])
    hall.cards(*(f"P{number} P52 WW" for number in range(52)))
    desk = desk_at(hall.event, "cards/")
    expect(desk.get_by_text("1 line")).to_have_count(50)
    desk.get_by_role("link", name="Next").click()
    expect(desk.get_by_text("1 line")).to_have_count(2)


def test_an_import_lists_the_pending_rows_that_it_leaves_out(desk_at):
    hall = Hall()
    desk = desk_at(hall.event, "matches/import/")
    upload(desk, b"player,opponent,result,status\nAda,Bo,WW,confirmed\nBo,Cy,WW,pending\n")
    says(desk, "pending")
    with desk.expect_navigation():
        desk.get_by_role("button", name="Import").first.click()
    assert hall.matches == ["confirmed WW"]


def test_a_roster_publishes_the_nickname_and_not_the_full_name(desk_at):
    FighterFactory(name="Avis")
    desk = desk_at(event_of(0, slug="con"), "players/import/")
    upload(desk, b"Full name,Nickname,Fighter\nAda Lovelace,Quill,Avis\n")
    with desk.expect_navigation():
        desk.get_by_role("button", name="Import").first.click()
    desk.goto("/events/con/")
    says(desk, "Quill")
    assert "Lovelace" not in desk.content()


def test_a_nul_in_a_file_is_named_with_its_row(desk_at):
    desk = desk_at(event_of(0), "players/import/")
    upload(desk, b"name,fighter\nAda,Avis\nB\0o,Avis\n")
    says(desk, "Row 3 holds a NUL")
