"""One pass and one badge, for a whole convention."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_floor import mark, report, type_code
from tests.factories import FighterFactory, OrganizerFactory
from tests.sweeps import slow
from tests.tournaments.doings import players_file
from tournaments.events.services import create_event, finish_event
from tournaments.models import Series
from tournaments.series.services.setup import create_series


def brawl(name, series=None, players=("Bo",), **more):
    settings = {"self_join": True}
    event = create_event(
        slug=name.lower(),
        name=name,
        format="free-for-all",
        series=series,
        settings=settings,
        **more,
    )
    players_file(event, "name,fighter\n" + "\n".join(f"{each},Avis" for each in players))
    return event


@pytest.fixture
def con(transactional_db):
    FighterFactory(name="Avis")
    return create_series(slug="con", name="Button Con")


@slow
def test_one_phone_joins_once_and_plays_in_three_events(con, new_phone, assert_accessible):
    events = [brawl(name, con) for name in ("Friday", "Saturday", "Sunday")]
    ada, bo = new_phone(), new_phone()
    ada.goto("/events/friday/join/")
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_label("Fighter").fill("Avis")
    ada.get_by_role("button", name="Join").click()
    for name in ("Saturday", "Sunday"):
        ada.get_by_role("link", name="All my events").click()
        ada.get_by_role("button", name=f"Join {name}").click()
    ada.get_by_role("link", name="All my events").click()
    badge = con.members.get(name="Ada").challenge_path
    bo.goto(badge)
    type_code(bo, con.members.get(name="Bo"))
    expect(bo.get_by_text("Which event is this match for?")).to_be_visible()
    assert_accessible(bo)

    for event in events:
        bo.goto(badge)
        if event != events[-1]:  # By then there is only one that it can be.
            bo.get_by_role("link", name=event.name).click()
        mark(bo, "LL")
        bo.get_by_role("button", name="Send").click()
        expect(bo.get_by_role("button", name="Withdraw").first).to_be_visible()
        ada.goto("/series/con/me/")
        expect(ada.get_by_text("A report waits for you")).to_have_count(1)
        if event == events[0]:
            assert_accessible(ada)
        ada.get_by_role("link", name=event.name).click()
        ada.get_by_role("button", name="Confirm").click()
        expect(ada.get_by_role("button", name="Confirm")).to_have_count(0)
        finish_event(event=event)

    assert [event.matches.get().status for event in events] == ["confirmed"] * 3
    assert con.members.count() == 2


def test_one_kiosk_serves_every_event_and_forgets_each_player(con, laptop):
    _friday, sunday = (brawl(name, con, ("Ada", "Bo")) for name in ("Friday", "Sunday"))
    ada = con.members.get(name="Ada")
    laptop.goto("/series/con/kiosk/")
    type_code(laptop, ada)
    laptop.get_by_role("button", name="Sunday").click()
    report(laptop, 2, "WW")
    expect(laptop.get_by_label("Your private code")).to_be_visible()
    assert sunday.matches.get().status == "pending"

    type_code(laptop, con.members.get(name="Bo"))
    expect(laptop.get_by_text("A report waits for you")).to_be_visible()
    laptop.get_by_role("link", name="I am done").click()
    laptop.wait_for_url("**/series/con/kiosk/")
    for page in ("/series/con/kiosk/2/", "/events/sunday/kiosk/1/", "/series/con/me/"):
        laptop.goto(page)
        assert laptop.url.endswith("/series/con/kiosk/")


@slow
def test_the_desk_makes_a_series_of_two_events(con, laptop, sign_in, assert_accessible):
    owner = OrganizerFactory()
    brawl("Monday", players=("Ada", "Bo"), owner=owner)
    brawl("Tuesday", players=("Bo", "Ada L"), owner=owner)
    sign_in(laptop, owner)
    laptop.goto("/desk/")
    laptop.get_by_role("link", name="Series: one pass").click()
    laptop.get_by_label("Name", exact=True).fill("Club")
    laptop.get_by_role("button", name="Create").click()
    laptop.get_by_role("link", name="Put in Monday").click()
    laptop.get_by_role("button", name="Put it in").click()
    laptop.get_by_role("link", name="Put in Tuesday").click()
    expect(laptop.get_by_label("Bo #1")).to_have_value("2")
    laptop.get_by_role("button", name="Put it in").click()
    assert_accessible(laptop)
    laptop.get_by_role("link", name="Members").click()
    laptop.get_by_role("link", name="Ada", exact=True).click()
    laptop.get_by_text("Listed twice?").click()
    assert_accessible(laptop)
    laptop.get_by_label("Their other name").fill("ada l")
    laptop.get_by_role("button", name="Compare").click()
    laptop.get_by_role("button", name="Merge").click()
    expect(laptop.get_by_text("has every result of Ada L")).to_be_visible()

    laptop.goto("/desk/series/club/print/badges/")

    codes = [member.challenge_code for member in Series.objects.get(slug="club").members.all()]
    expect(laptop.locator(".badge .code")).to_have_text(codes)
