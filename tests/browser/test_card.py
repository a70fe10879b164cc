"""An open card: its form, what waits on it, and how it follows the event."""

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from tests.browser.test_floor import mark, report
from tests.sweeps import slow
from tests.tournaments.hall import Hall, PairedHall
from tournaments.events.services import finish_event, reopen_event
from tournaments.players.services import roster
from tournaments.results.services import claims, rulings


@pytest.fixture
def hall(transactional_db):
    return Hall()


@pytest.fixture
def card(hall, new_phone):
    page = new_phone()
    page.goto(hall["Ada"].card_path)
    return page


def poll(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def marks_on(page):
    return {
        box.get_attribute("name")[4:]: box.input_value()
        for box in page.locator(".round :checked").all()
    }


def fill_the_disk(*args, **kwargs):
    raise OperationalError from type("Full", (Exception,), {"sqlite_errorname": "SQLITE_FULL"})()


def test_rounds_are_checked_at_once_and_a_mark_can_be_tapped_off(card):
    card.context.set_offline(True)
    report(card, 2, "W")
    expect(card.get_by_role("alert")).to_contain_text("W is not a finished match")
    card.locator("[name=mark3][value=W]").click()
    card.get_by_role("button", name="Send").click()
    expect(card.get_by_role("alert")).to_have_text("Round 2 has no mark.")
    expect(card.locator("#outbox")).to_be_empty()

    card.locator("[name=mark3][value=W]").click()
    assert marks_on(card) == {"1": "W"}
    card.locator("[name=mark1][value=W]").press("Space")
    assert marks_on(card) == {}
    card.keyboard.press("Space")
    assert marks_on(card) == {"1": "W"}


@slow
def test_the_helper_scores_the_chosen_round_and_replaces_a_refused_score(
    hall, new_phone, assert_accessible
):
    hall.event.entries.update(recipe="(4) (6)")
    card = new_phone()
    card.goto(hall["Ada"].card_path)

    def capture_everything(round=None):
        card.get_by_text("Work out a round's score").click()
        expect(card.get_by_role("button", name="Mark this round as tied")).to_be_enabled()
        if round:
            card.get_by_label("Which round?").select_option(round)
        for die in (
            card.get_by_role("group", name="that you captured").get_by_role("checkbox").all()
        ):
            die.check()
        expect(card.locator("score-helper .stat dd")).to_have_text(["15", "0"])
        card.get_by_role("button", name="Mark this round as won").click()

    card.locator("#opponent").select_option("#2")
    mark(card, "W")
    card.get_by_text("Scores and more").click()
    capture_everything()
    assert marks_on(card) == {"1": "W"}

    mark(card, "WW")
    card.locator("[name=mine2]").fill("99")
    card.locator("[name=theirs2]").fill("0")
    card.get_by_role("button", name="Send").click()
    expect(card.locator("#outbox")).to_contain_text("Not saved")
    capture_everything()
    expect(card.locator("[name=mine2]")).to_have_value("15")

    card.locator("[name=mine1]").fill("7")
    card.locator("[name=mine2]").fill("8")
    capture_everything("Round 1")
    assert [card.locator(f"[name=mine{n}]").input_value() for n in (1, 2)] == ["15", "8"]
    assert_accessible(card)


def test_only_the_latest_answer_waits_and_it_can_be_discarded(hall, card):
    hall.phone("Bo Ada WW")
    poll(card)
    card.get_by_role("button", name="Confirm").wait_for()
    card.context.set_offline(True)
    card.get_by_role("button", name="Confirm").click()
    card.get_by_role("button", name="Dispute").click()
    expect(card.locator("#outbox strong")).to_have_text(["Dispute: Bo, LL"])

    card.get_by_role("button", name="Discard").click()
    card.context.set_offline(False)
    report(card, 3, "WW")

    expect(card.locator("[data-receipt]")).to_be_visible()
    assert hall.matches == ["pending LL", "pending WW"]


def test_a_new_refusal_takes_the_old_receipt_away(hall, card):
    report(card, 2, "WW")
    expect(card.locator("[data-receipt]")).to_be_visible()
    card.locator("#opponent").select_option("#3")
    mark(card, "WW")
    card.get_by_text("Scores and more").click()
    card.get_by_label("Note each round").check()
    for name in ("mine1", "theirs1"):
        card.locator(f"[name={name}]").fill("999")
    card.get_by_role("button", name="Send").click()

    expect(card.locator("#outbox")).to_contain_text("Not saved")
    expect(card.locator("[data-receipt]")).to_have_count(0)


def test_a_full_disk_is_named_and_the_report_goes_in_afterwards(hall, card, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(claims, "report_result", fill_the_disk)
        report(card, 2, "WW")
        expect(card.locator("#outbox")).to_contain_text("The disk is full")
        expect(card.locator("#outbox")).not_to_contain_text("connection")
    poll(card)

    expect(card.locator("[data-receipt]")).to_be_visible()
    assert hall.matches == ["pending WW"]


def test_the_form_follows_the_entry_and_the_event(hall, card):
    card.get_by_label("Where can others find you?").fill("By the lif")
    for close, reopen in [
        (
            lambda: roster.drop_player(entry=hall["Ada"]),
            lambda: roster.reinstate_player(entry=hall["Ada"]),
        ),
        (lambda: finish_event(event=hall.event), lambda: reopen_event(event=hall.event)),
    ]:
        mark(card, "W")
        close()
        poll(card)
        expect(card.locator("#report, #fights, [action$='/leave/']")).to_have_count(0)
        reopen()
        poll(card)
        expect(card.locator("#fights")).to_be_visible()

    report(card, 2, "W")
    expect(card.get_by_role("alert")).to_contain_text("not a finished match")
    report(card, 2, "WW")
    expect(card.locator("[data-receipt]")).to_be_visible()


def test_a_card_tells_a_lost_connection_from_a_replaced_link(hall, card):
    notice = card.locator("[data-when-stale]")
    card.context.set_offline(True)
    poll(card)
    poll(card)
    expect(notice).to_contain_text("No connection", use_inner_text=True)

    roster.replace_private_link(entry=hall["Ada"])
    card.context.set_offline(False)

    expect(notice).to_contain_text("This private link does not work", use_inner_text=True)
    expect(notice).not_to_contain_text("No connection", use_inner_text=True)


def test_a_desk_page_says_that_its_user_was_removed_or_signed_out(hall, laptop, sign_in):
    keeper = hall.staff("scorekeeper")
    sign_in(laptop, keeper)
    laptop.goto(f"/desk/events/{hall.event.slug}/")

    hall.event.memberships.filter(user=keeper).delete()
    poll(laptop)
    expect(laptop.get_by_text("You are not on the staff")).to_be_visible()

    laptop.context.clear_cookies()
    poll(laptop)
    expect(laptop.get_by_text("You are signed out")).to_be_visible()


def test_a_tables_report_is_checked_and_waits_for_the_connection(new_phone):
    hall = PairedHall("tables", names=("Ada", "Bo", "Cy"))
    phone = new_phone()
    phone.goto(hall["Ada"].card_path)
    phone.get_by_role("link", name="Report the result").click()
    phone.wait_for_url("**/report/")
    phone.context.set_offline(True)
    send = phone.get_by_role("button", name="Send the report")
    phone.get_by_label("Winner of round 2").select_option(label="Ada")
    send.click()
    expect(phone.get_by_role("alert")).to_contain_text("Round 1 has no winner")
    phone.get_by_label("Winner of round 1", exact=True).select_option(label="Ada")
    send.click()
    expect(phone.get_by_text("Waiting on this phone")).to_be_visible()

    phone.context.set_offline(False)

    expect(phone.get_by_text("Your report is in")).to_be_visible()


def test_a_change_that_is_refused_as_stale_is_kept_and_can_be_sent_again(new_phone):
    hall = PairedHall("swiss")
    phone = new_phone()
    phone.goto(f"{hall['Ada'].card_path}matches/1/report/")
    hall.desk("Ada Bo LL")
    rulings.withdraw_ruling(match=hall.match())

    mark(phone, "LWL")
    with phone.expect_event("load"):
        phone.get_by_role("button", name="Send").click()
    expect(phone.locator("#outbox")).to_contain_text("was reopened")
    phone.get_by_role("button", name="Send").click()

    expect(phone.locator("[data-receipt]")).to_be_visible()
    expect(phone.locator("#outbox")).to_be_empty()
    assert hall.matches == ["pending LWL"]


@slow
def test_news_does_not_take_a_button_from_under_a_finger(hall, new_phone):
    hall.phone("Bo Ada WW")
    card = new_phone()
    card.goto(hall["Ada"].card_path)
    card.get_by_role("button", name="Confirm").hover()
    card.mouse.down()
    hall.phone("Cy Ada WW")
    poll(card)
    expect(card.locator("#rows")).to_contain_text("Cy")

    with card.expect_response(lambda reply: reply.url.endswith("/1/confirm/")):
        card.mouse.up()
    assert hall.match().status == "confirmed"


@slow
def test_a_disputes_receipt_does_not_save_the_marks_that_it_disputes(hall, card):
    hall.phone("Bo Ada WW")
    poll(card)

    card.get_by_role("button", name="Dispute").click()

    receipt = card.locator("[data-receipt]")
    expect(receipt).to_contain_text("Your dispute of match 1 against Bo is saved.")
    expect(receipt).not_to_contain_text("no need to report")
    expect(receipt.locator(".marks")).to_have_count(0)
