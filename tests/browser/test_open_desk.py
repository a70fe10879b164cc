"""Desk pages that are left open while the event, or their user's place in it, changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_card import poll
from tests.factories import EntryFactory
from tests.sweeps import slow
from tests.tournaments.hall import Hall
from tournaments.events.services import finish_event
from tournaments.series.services.setup import create_series

pytestmark = slow


@pytest.fixture
def hall(transactional_db):
    return Hall(slug="con")


@pytest.fixture
def desk(hall, laptop, sign_in):
    sign_in(laptop, hall.staff("organizer"))
    return laptop


def follows(page, change, text):
    expect(page.get_by_role("main")).not_to_contain_text(text, use_inner_text=True)
    change()
    poll(page)
    expect(page.get_by_role("main")).to_contain_text(text, use_inner_text=True)


def test_lists_and_matches_follow_the_event(hall, desk):
    for path, change, text in [
        ("matches/", lambda: hall.phone("Ada Bo WLW"), "To confirm"),
        ("matches/1/", lambda: hall.phone("Bo Ada WW", match=1), "Disputed"),
        ("log/", lambda: hall.desk("Ada Cy LWW"), "LWW"),
        ("cards/", lambda: hall.line("Bo Cy WW"), "1 card is in"),
        ("staff/", lambda: hall.staff("owner"), "Owner"),
        ("finish/", lambda: hall.desk("Ada Bo WLW") and finish_event(event=hall.event), "frozen"),
    ]:
        desk.goto(f"/desk/events/con/{path}")
        follows(desk, change, text)


def test_news_keeps_a_search_and_a_half_typed_player(hall, desk):
    desk.goto("/desk/events/con/players/")
    desk.get_by_label("Find a player").fill("Ad")
    desk.wait_for_url("**?q=Ad*")
    desk.get_by_label("Display name").fill("Half typ")

    follows(desk, lambda: EntryFactory(event=hall.event, name="Adam"), "Adam")

    expect(desk.locator("#roster tbody tr")).to_have_count(2)
    expect(desk.get_by_label("Display name")).to_have_value("Half typ")


def test_a_page_of_forms_learns_of_a_finish_a_lesser_role_and_a_removal(hall, desk):
    staff = hall.event.memberships
    desk.goto("/desk/events/con/settings/")
    follows(desk, lambda: finish_event(event=hall.event), "Finished")
    follows(desk, lambda: staff.update(role="scorekeeper"), "yours is Scorekeeper")
    desk.goto("/desk/events/con/print/")
    follows(desk, staff.all().delete, "You are not on the staff")


def test_the_desk_of_a_series_says_that_its_user_is_signed_out(hall, laptop, sign_in):
    owner = hall.staff("owner")
    create_series(slug="weekend", owner=owner)
    sign_in(laptop, owner)
    laptop.goto("/desk/series/weekend/members/")

    follows(laptop, laptop.context.clear_cookies, "You are signed out")
