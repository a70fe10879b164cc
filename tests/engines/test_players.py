"""Joining, reporting and answering, on a phone and at the kiosk."""

import pytest
from selenium.webdriver.common.keys import Keys

from fighters.models import Fighter
from tests.factories import FighterFactory
from tests.tournaments.hall import Hall, PairedHall


@pytest.fixture
def hall(transactional_db):
    return Hall(slug="con", self_join=True)


@pytest.fixture
def card(hall, phone):
    phone.open(hall["Ada"].card_path)
    return phone


@pytest.fixture
def kiosk(hall, phone):
    phone.open("/events/con/kiosk/")
    phone.type(".kiosk-code [name=code]", hall["Ada"].private_code + Keys.ENTER)
    phone.sees("Ada", "h1")
    return phone


def test_a_beginner_joins_with_a_tile_and_the_phone_remembers(hall, phone):
    FighterFactory(name="Ember the Dragon", origin=Fighter.Origin.HOUSE)
    phone.open("/events/con/join/")
    phone.type("[name=name]", "Di")
    assert phone.looks_different_once_tapped(".fighter-tile [value='Ember the Dragon']")
    phone.press("Join")
    phone.sees("Di", "h1")
    assert hall.event.entries.get(name="Di").fighter_name == "Ember the Dragon"

    phone.open("/events/con/")
    phone.tap("a", "My card")
    phone.sees("Di", "h1")


def test_a_report_is_checked_on_the_phone_and_then_sent(hall, card):
    card.report(2, "W")
    card.sees("W is not a finished match")
    card.tap("summary", "Scores and more")
    card.tap("[data-show-scores]")
    card.sees("", "[name=mine1]")
    card.tap("[name=mark2][value=W]")
    card.press("Send")

    card.sees("It counts once they confirm it", "[data-receipt]")
    assert hall.matches == ["pending WW"]


@pytest.mark.parametrize(
    ("answer", "match"), [("Confirm", "confirmed LL"), ("Dispute", "disputed")]
)
def test_a_report_arrives_on_an_open_card_and_is_answered(hall, card, answer, match):
    hall.phone("Bo Ada WW")
    card.run("dispatchEvent(new Event('online'))")
    card.press(answer)

    card.sees("", "[data-receipt]")
    assert hall.matches == [match]


def test_what_is_sent_offline_waits_through_a_closed_page(hall, phone, venue):
    hall.phone("Cy Ada WW")
    phone.open(hall["Ada"].card_path)
    venue.has_wifi = False
    phone.report(2, "WLW")
    phone.sees("Waiting on this phone")
    phone.press("Dispute")
    phone.sees("Dispute: Cy, LL", "#outbox")
    phone.driver.get("about:blank")
    assert hall.matches == ["pending LL"]

    venue.has_wifi = True
    phone.open(hall["Ada"].card_path)

    phone.sees_no("Dispute: Cy, LL")
    assert hall.matches == ["disputed", "pending WLW"]


def test_a_table_of_three_is_reported(phone, transactional_db):
    hall = PairedHall("tables", ["Ada", "Bo", "Cy"], table_size=3, wins_needed=1)
    phone.open(hall["Ada"].card_path)
    phone.tap("a", "Report")
    phone.tap(".table-form .button--primary")
    phone.sees("", ".table-form [data-check]")
    phone.tap("summary", "The table's winner")
    phone.tap(".table-form [name=winners]")
    phone.tap(".table-form .button--primary")

    phone.sees("Your report is in")
    assert hall.match().status == "pending"


def test_the_kiosk_takes_a_dispute_and_then_forgets_its_player(hall, phone):
    hall.phone("Bo Ada WW")
    phone.open("/events/con/kiosk/")
    phone.type(".kiosk-code [name=code]", hall["Ada"].private_code + Keys.ENTER)
    phone.press("Dispute")
    phone.sees("Your account of match 1")
    assert hall.matches == ["disputed"]

    phone.tap("[data-done]")
    phone.sees("Your private code")


def test_the_kiosk_holds_a_report_until_the_wifi_is_back(hall, kiosk, venue):
    venue.has_wifi = False
    kiosk.report(2, "WW")
    kiosk.sees("Waiting on this kiosk")
    kiosk.sees("", "#report[inert]")

    venue.has_wifi = True

    kiosk.sees("against Bo", "[data-receipt]")
    assert hall.matches == ["pending WW"]


def test_a_reload_shows_the_next_person_at_the_kiosk_nothing(kiosk):
    kiosk.run("location.reload()")
    kiosk.sees("Your private code")
