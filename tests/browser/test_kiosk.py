"""A shared screen, used by one player after another."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_card import fill_the_disk
from tests.browser.test_floor import report, type_code
from tests.sweeps import slow
from tests.tournaments.hall import Hall
from tournaments.events.services import finish_event
from tournaments.results.services import claims


@pytest.fixture
def hall(transactional_db):
    return Hall()


@pytest.fixture
def kiosk(hall, laptop):
    """Ada is standing at it."""
    laptop.clock.install()
    laptop.goto(f"/events/{hall.event.slug}/kiosk/")
    type_code(laptop, hall["Ada"])
    expect(laptop.get_by_role("heading", name="Ada")).to_be_visible()
    return laptop


def test_opening_the_kiosk_signs_the_browser_out_after_saying_so(hall, laptop, sign_in):
    sign_in(laptop, hall.staff("owner"))
    desk = f"/desk/events/{hall.event.slug}/cards/"
    laptop.goto(desk)
    laptop.get_by_role("link", name="Open the kiosk").click()
    laptop.get_by_role("button", name="Sign out and open the kiosk").click()
    expect(laptop.get_by_label("Your private code")).to_be_visible()

    laptop.goto(desk)

    assert "/accounts/login/" in laptop.url


@pytest.mark.parametrize("come_back", ["go_back", "reload"])
def test_back_and_reload_show_the_next_person_nothing(hall, laptop, come_back):
    laptop.goto(f"/events/{hall.event.slug}/kiosk/")
    type_code(laptop, hall["Ada"])
    expect(laptop.get_by_role("heading", name="Ada")).to_be_visible()
    if come_back == "go_back":
        laptop.goto("/healthz")

    getattr(laptop, come_back)(wait_until="commit")

    expect(laptop.get_by_label("Your private code")).to_be_visible()


def test_a_report_waits_at_the_kiosk_after_its_player_has_left(hall, kiosk, clock_ahead):
    kiosk.context.set_offline(True)
    report(kiosk, 2, "WW")
    expect(kiosk.get_by_text("Waiting on this kiosk")).to_be_visible()
    kiosk.get_by_role("link", name="I am done").click()
    clock_ahead(seconds=70)
    expect(kiosk.get_by_role("heading", name="Ada")).to_have_count(0)
    expect(kiosk.get_by_role("button", name="Discard")).to_have_count(0)

    kiosk.context.set_offline(False)
    kiosk.clock.run_for(3_000)

    expect(kiosk.get_by_label("Your private code")).to_be_visible()
    assert hall.matches == ["pending WW"]


def test_what_waits_at_the_kiosk_can_be_discarded_and_sent_afresh(hall, kiosk):
    kiosk.context.set_offline(True)
    report(kiosk, 2, "WW")
    kiosk.get_by_role("button", name="Discard").click()
    report(kiosk, 3, "LL")
    expect(kiosk.get_by_text("Waiting on this kiosk")).to_be_visible()

    kiosk.context.set_offline(False)
    kiosk.clock.run_for(3_000)

    expect(kiosk.locator("[data-receipt]")).to_contain_text("against Cy")
    assert hall.matches == ["pending LL"]


def test_a_slow_player_who_keeps_touching_the_screen_is_not_forgotten(hall, kiosk, clock_ahead):
    clock_ahead(seconds=50)
    with kiosk.expect_response("**/kiosk/1/"):
        kiosk.get_by_role("heading", name="Ada").click()
        kiosk.clock.run_for(5_000)
    clock_ahead(seconds=100)

    report(kiosk, 2, "WW")

    expect(kiosk.locator("[data-receipt]")).to_be_visible()


def test_the_kiosk_names_a_full_disk_and_keeps_the_report(hall, kiosk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(claims, "report_result", fill_the_disk)
        report(kiosk, 2, "WW")
        expect(kiosk.locator("#waiting")).to_contain_text("The disk is full")

    kiosk.clock.run_for(3_000)

    expect(kiosk.locator("[data-receipt]")).to_be_visible()


@slow
def test_the_kiosks_header_leads_nowhere(hall, kiosk):
    expect(kiosk.get_by_role("banner").get_by_role("link")).to_have_count(0)


@slow
def test_my_card_at_a_kiosk_is_not_the_last_players(hall, kiosk):
    my_card = f"/events/{hall.event.slug}/me/"
    kiosk.goto(my_card)
    with kiosk.expect_navigation():
        type_code(kiosk, hall["Ada"])

    kiosk.goto(my_card)

    expect(kiosk.get_by_label("Your private code")).to_be_visible()
    assert hall["Ada"].token not in kiosk.content()


@slow
def test_a_stale_form_leads_back_to_the_kiosk_and_nowhere_else(hall, kiosk):
    kiosk.goto(f"/events/{hall.event.slug}/kiosk/")
    kiosk.context.clear_cookies()
    type_code(kiosk, hall["Bo"])
    expect(kiosk.get_by_role("heading", name="That form has gone stale")).to_be_visible()
    expect(kiosk.get_by_role("link")).to_have_text(["Skip to the content", "Back to the kiosk"])

    kiosk.get_by_role("link", name="Back to the kiosk").click()

    expect(kiosk.get_by_label("Your private code")).to_be_visible()


@slow
def test_the_kiosk_says_that_its_event_is_finished_before_a_code_is_typed(hall, laptop):
    finish_event(event=hall.event)

    laptop.goto(f"/events/{hall.event.slug}/kiosk/")

    expect(
        laptop.get_by_text("This event is finished, so it takes no more reports.")
    ).to_be_visible()
