"""The ways in which a match could count twice, or be lost, that have a click in them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_free_for_all import follow, look_again, press, send
from tests.tournaments.hall import Hall, PairedHall


@pytest.fixture
def desk_at(new_page, sign_in):
    def desk_at(hall, path=""):
        page = new_page()
        sign_in(page, hall.staff("owner"))
        page.goto(f"/desk/events/{hall.event.slug}/{path}")
        return page

    return desk_at


@pytest.fixture
def card_of(new_phone):
    def card_of(hall, name, against=None):
        phone = new_phone()
        phone.goto(hall[name].card_path + (f"?opponent={hall[against].badge}" if against else ""))
        return phone

    return card_of


def type_result(desk, text):
    for label, value in zip(("Player", "Opponent", "Result"), text.split(), strict=True):
        desk.get_by_label(label, exact=True).fill(value)


def says(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def test_the_grand_final_counts_once_however_often_the_desk_sends_it(desk_at, assert_accessible):
    hall = PairedHall("double-elimination")
    hall.with_the_final_open()
    desk, rounds, other_tab = desk_at(hall), desk_at(hall, "rounds/"), desk_at(hall)
    rounds.get_by_label("Result of Ada against Bo").fill("LL")  # So no poll replaces the row.
    type_result(desk, "Bo Ada WW")
    press(desk, "Enter")
    says(desk, "Is this the same match?")  # As the one in the winners bracket, a moment ago.
    assert_accessible(desk)
    another = desk.get_by_role("button", name="No, this is another match")
    first_click = "b => fetch(location, {method: 'POST', body: new FormData(b.form, b)})"
    another.evaluate(first_click)
    another.click()
    says(desk, "Match 2, Ada v Bo: LL.")

    press(rounds, "Enter")
    says(rounds, "Somebody changed match 2")
    type_result(other_tab, "Bo Ada WW")
    press(other_tab, "Enter")
    press(other_tab, "Yes, the same one")
    says(other_tab, "Match 2, Ada v Bo: LL.")

    assert hall.matches == ["confirmed LL", "confirmed WW", "open"]


def test_a_dispute_asks_for_an_account_and_both_can_take_their_word_back(
    card_of, desk_at, assert_accessible
):
    hall = Hall()
    hall.phone("Ada Bo WW")
    bo = card_of(hall, "Bo", against="Ada")
    press(bo, "Dispute")
    says(bo, "What was the result?")
    press(bo, "Withdraw my dispute")
    says(bo, "Ada says you lost")
    press(bo, "Dispute")
    says(bo, "What was the result?")
    assert_accessible(bo)
    bo.get_by_label("Opponent", exact=True).select_option(f"#{hall['Ada'].badge}")
    send(bo, "WLW")
    says(bo, "Is yours the same match?")
    press(bo, "Yes, the same one")
    says(bo, "Change my report")
    assert hall.matches == ["disputed"]

    desk = desk_at(hall)
    expect(desk.locator(".versus li")).to_have_count(2)
    ada = card_of(hall, "Ada")
    follow(ada, "Change my report")
    expect(ada.locator("[name=mark2][value=W]")).to_be_checked()
    send(ada, "LWL")
    says(ada, "It counts.")
    assert hall.matches == ["confirmed LWL"]


def test_the_desk_is_shown_a_waiting_report_and_the_card_then_offers_no_dispute(card_of, desk_at):
    hall = Hall()
    hall.phone("Ada Bo WW")
    desk = desk_at(hall)
    type_result(desk, "Ada Bo WLW")
    press(desk, "Enter")
    says(desk, "Match 1: Ada WW Bo (To confirm).")
    press(desk, "Yes, settle it as WLW")
    says(desk, "Match 1, Ada v Bo: WLW.")

    bo = card_of(hall, "Bo", against="Ada")
    expect(bo.get_by_role("button", name="Dispute")).to_have_count(0)
    send(bo, "WLL")
    says(bo, "The desk has recorded LWL")
    press(bo, "Yes, the same one")
    says(bo, "That is what counts. You reported WLL")
    assert hall.matches == ["confirmed WLW"]


def test_under_trust_and_beside_paper_the_card_asks_first(card_of):
    hall = Hall(confirmation="trust")
    hall.phone("Ada Bo WLW")
    hall.cards("Bo Cy LL 1", "Cy Bo WW 1")
    bo = card_of(hall, "Bo", against="Ada")
    send(bo, "WLL")
    press(bo, "Yes, dispute theirs")
    says(bo, "You two disagree")
    bo.get_by_label("Opponent", exact=True).select_option(f"#{hall['Cy'].badge}")
    send(bo, "WW")
    says(bo, "Your paper card already has LL")
    press(bo, "No, we played again")
    says(bo, "Match 3 against")
    assert hall.matches == ["confirmed LL", "confirmed WW", "disputed"]


def test_a_report_that_waited_offline_goes_to_the_match_that_it_was_written_for(card_of):
    hall = PairedHall("double-elimination")
    bo = card_of(hall, "Bo")
    bo.context.set_offline(True)
    send(bo, "LL")
    says(bo, "Waiting on this phone")
    hall.with_the_final_open()
    bo.context.set_offline(False)
    says(bo, "Match 1 against")
    assert hall.matches == ["confirmed WW", "open"]

    look_again(bo)
    expect(bo.locator("[name=shown]")).to_have_value(f"{hall['Ada'].badge}:2:0")
    send(bo, "WLW")
    says(bo, "Match 2 against")


def test_a_report_that_comes_while_the_desk_types_is_shown_once(desk_at):
    hall = PairedHall("swiss")
    rounds = desk_at(hall, "rounds/")
    rounds.get_by_label("Result of").fill("WW")
    hall.phone(f"{hall.match().players[1].name} {hall.match().players[0].name} WLW")
    press(rounds, "Enter")
    says(rounds, "It is now LWL (To confirm)")
    press(rounds, "Enter")
    says(rounds, ": WW.")
    assert hall.match().result == "WW"


def test_confirm_all_takes_what_was_on_the_screen_and_leaves_a_line_in_doubt(
    desk_at, assert_accessible
):
    hall = Hall(("Ada", "Bo", "Cy", "Di"))
    hall.desk("Ada Bo WLW"), hall.line("Bo Ada WW"), hall.phone("Ada Cy WW")
    hall.phone("Ada Di WLW"), hall.phone("Di Ada WLL")
    desk = desk_at(hall)
    assert_accessible(desk)
    desk.get_by_role("checkbox").check()  # A form that is being filled in is not refreshed.
    hall.phone("Bo Cy WW"), hall.phone("Cy Di WW")
    press(desk, "Confirm all")
    says(desk, "Reports confirmed: 1.")
    press(desk, "Settle them all as counts")
    says(desk, "Disputes settled: 1.")
    press(desk, "No, they played again")
    says(desk, "Match 2, Bo v Ada: WW.")
    assert hall.matches == [
        *("confirmed 2-1", "confirmed LL", "confirmed WLW", "confirmed WW"),
        *("pending WW", "pending WW"),
    ]


def test_the_desk_withdraws_a_ruling_so_that_the_match_is_played(desk_at):
    hall = PairedHall("round-robin")
    hall.desk("Ada Bo WW")
    desk = desk_at(hall, "matches/1/")
    press(desk, "Void")
    press(desk, "Withdraw the ruling")
    says(desk, "Match 1 is now: To play.")
    assert hall.matches == ["open"]
