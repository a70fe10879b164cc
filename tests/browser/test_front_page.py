"""What a phone sees first of an event, and how it finds its owner there."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.test_floor import type_code
from tests.factories import EntryFactory
from tests.sweeps import slow
from tests.tournaments.hall import Hall, PairedHall
from tournaments.display.services import announce
from tournaments.events.services import edit_event, finish_event
from tournaments.rounds.services.pairing import pair_next

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
BUSY = {"prize": "A tankard", "self_join": "true"}
LABELS = """tabs => tabs.map(tab => {
  const text = document.createRange();
  text.selectNodeContents(tab);
  return text.getBoundingClientRect().toJSON();
})"""


def look_again(page):
    page.evaluate("document.dispatchEvent(new Event('live-refresh'))")


@pytest.mark.parametrize("format", ["free-for-all", "swiss", "round-robin"])
def test_five_rows_fit_under_a_busy_heading_and_tabs_stand_apart(format, new_phone):
    hall = Hall(NAMES) if format == "free-for-all" else PairedHall(format, NAMES)
    hall.event.entries.update(fighter_name="Griselda the Cursed Tavern Wench")
    edit_event(event=hall.event, name="The Dragon's Tear Winter Brawl", settings=BUSY)
    for text in ("Doors close at ten.", "Mind the step.", "Pizza is here, by the bar. " * 7):
        announce(event=hall.event, text=text, by=None)
    page = new_phone()
    page.goto(hall.event.get_absolute_url())

    expect(page.locator("#standings tbody tr").nth(4)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Pizza is here")).to_be_in_viewport()
    for left, right in pairwise(page.locator(".tabs a").evaluate_all(LABELS)):
        assert right["top"] > left["bottom"] or right["left"] - left["right"] >= 16


@slow
def test_a_player_is_marked_and_not_asked_to_join(new_phone, assert_accessible):
    hall, page = Hall(NAMES, self_join=True), new_phone()
    front, own = hall.event.get_absolute_url(), page.locator("tr[aria-current]")
    join = page.get_by_role("link", name="Join this event")
    for_a_stranger = page.goto(front).text()
    expect(join).to_be_visible()
    expect(own).to_have_count(0)

    page.goto(hall["Cy"].card_path)
    expect(page.locator(".scorecard__badge").get_by_text("Badge")).to_have_css("position", "static")
    page.goto(front)
    assert page.request.get(front).text() == for_a_stranger
    assert hall["Cy"].token not in page.evaluate("document.cookie + JSON.stringify(localStorage)")
    expect(join).to_be_hidden()
    expect(own).to_contain_text("Cy You")
    assert_accessible(page)

    hall.desk("Cy Ada WW")
    look_again(page)
    expect(own).to_contain_text("1.000")
    page.get_by_role("searchbox").fill("cy")
    expect(page.locator("#standings tbody tr")).to_have_count(1)
    expect(own.get_by_text("You")).to_have_count(1)

    hall["Cy"].event.entries.filter(name="Cy").update(token="0" * 32)
    page.get_by_role("link", name="My card").click()
    page.goto(front)
    expect(join).to_be_visible()


def test_find_me_reaches_a_row_on_any_page_and_a_namesake_has_a_badge_not_a_rank(new_phone):
    hall, page = Hall([f"Ada {number:02}" for number in range(50)]), new_phone()
    for entry in (hall["Ada 40"], EntryFactory(event=hall.event, name="Ada 49")):
        page.goto(entry.card_path)
        page.goto(hall.event.get_absolute_url())
        page.get_by_role("link", name="Find me").click()
        expect(page.locator("tr[aria-current]")).to_be_in_viewport()
    expect(page.locator("tr[aria-current]")).to_contain_text("Ada 49 #51 badge number")


def test_a_kiosk_leaves_no_mark(laptop):
    hall = Hall(self_join=True)
    front = hall.event.get_absolute_url()
    laptop.goto(hall["Bo"].card_path)
    laptop.goto(f"{front}kiosk/")
    type_code(laptop, hall["Ada"])
    expect(laptop.get_by_role("button", name="Send")).to_be_visible()
    laptop.goto(hall["Cy"].card_path)

    laptop.goto(front)
    expect(laptop.get_by_role("link", name="Join this event")).to_be_visible()
    expect(laptop.locator("tr[aria-current]")).to_have_count(0)


def test_a_bracket_event_opens_on_its_bracket_once_it_is_drawn(new_phone, assert_accessible):
    hall, page = Hall(("Ada", "Bo"), first__format="single-elimination"), new_phone()
    front, current = hall.event.get_absolute_url(), page.locator(".tabs [aria-current]")
    page.goto(hall["Bo"].card_path)
    page.goto(front)
    expect(current).to_have_text("Standings")

    pair_next(event=hall.event)
    look_again(page)
    expect(current).to_have_text("Bracket")
    expect(page.locator(".bracket .is-you")).to_contain_text("Bo")
    assert_accessible(page)

    page.get_by_role("link", name="Pairings").click()
    expect(page.locator("tr[aria-current]")).to_contain_text("Bo You")
    page.goto(front)

    hall.desk("Ada Bo WWW")
    finish_event(event=hall.event)
    look_again(page)
    expect(page.locator(".champion")).to_contain_text("Ada")

    page.get_by_role("link", name="Standings").click()
    expect(page).to_have_url(f"{front}standings/")
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    page.goto(f"{front}?sort=name")
    expect(current).to_have_text("Standings")
