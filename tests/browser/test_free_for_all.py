import re

from playwright.sync_api import expect

from tests.factories import EntryFactory, EventFactory, FighterFactory, OrganizerFactory
from tests.sweeps import slow
from tests.tournaments.doings import enter


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def look_again(page):
    """Spares the test the wait for the next poll."""
    page.evaluate("document.dispatchEvent(new Event('live-refresh'))")


def join(phone, name, fighter):
    phone.goto("/events/friday-brawl/")
    follow(phone, "Join this event")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Fighter", exact=True).fill(fighter)
    press(phone, "Join")
    expect(phone.locator(".scorecard")).to_contain_text(fighter)


def send(phone, marks):
    for number, mark in enumerate(marks, start=1):
        phone.locator(f"[name=mark{number}][value={mark}]").check()
    press(phone, "Send")


def test_an_organizer_and_two_phones_run_a_free_for_all(
    catalogue, laptop, new_phone, sign_in, assert_accessible
):
    sign_in(laptop, OrganizerFactory())
    laptop.goto("/desk/")
    follow(laptop, "New event")
    follow(laptop, "Free-for-all")
    laptop.get_by_label("Name", exact=True).fill("Friday Brawl")
    laptop.get_by_label("Prize").fill("A mug of ale")
    assert_accessible(laptop)
    press(laptop, "Create the event")
    expect(laptop.get_by_text("Get some players in")).to_be_visible()

    ada, bo = new_phone(), new_phone()
    join(ada, "Ada", "Avis")
    join(bo, "Bo", "Ember the Dragon")
    look_again(ada)
    send(ada, "WLW")
    expect(ada.get_by_text("It counts once they confirm it.")).to_be_visible()
    look_again(bo)
    expect(bo.get_by_text("Ada says you lost")).to_be_visible()
    assert_accessible(bo)
    press(bo, "Confirm")
    expect(bo.get_by_text("It counts.")).to_be_visible()

    send(ada, "LWW")
    expect(ada.get_by_text("Match 2 against")).to_be_visible()
    look_again(bo)
    press(bo, "Dispute")
    expect(bo.get_by_text("the desk will settle it")).to_be_visible()

    laptop.reload()
    assert_accessible(laptop)
    press(laptop, "Settle as LWW")
    look_again(ada)
    expect(ada.get_by_text("4 ÷ 6 = .667")).to_be_visible()

    follow(laptop, "Finish")
    press(laptop, "Finish and crown the champion")
    expect(laptop.locator(".champion")).to_contain_text("Ada")
    bo.goto("/events/friday-brawl/")
    expect(bo.locator(".champion")).to_contain_text(re.compile(r"Ada.*\.667.*A mug of ale", re.S))
    assert_accessible(bo)


@slow
def test_the_standings_update_without_a_reload_and_keep_a_search(new_phone):
    ada = EntryFactory(name="Ada")
    bo = EntryFactory(name="Bo", event=ada.event)
    phone = new_phone()
    phone.goto(ada.event.get_absolute_url())
    phone.get_by_role("searchbox").fill("ada")
    expect(phone.locator("tbody tr")).to_have_count(1)
    enter(ada, bo, "WLW")
    expect(phone.locator("tbody")).to_contain_text(".667")
    expect(phone.locator("tbody tr")).to_have_count(1)


def test_the_score_helper_fills_in_the_scores_and_the_mark(new_phone):
    event, small = EventFactory(), FighterFactory(recipe="(6) (8)")
    ada = EntryFactory(event=event, fighter=FighterFactory(recipe="(4) (10)"))
    EntryFactory(event=event, fighter=small)
    phone = new_phone()
    phone.goto(ada.card_path)
    phone.get_by_text("Scores and more").tap()
    phone.get_by_text("Work out a round's score").tap()
    for die in ("d4", "d6", "d8"):
        phone.get_by_role("checkbox", name=die).check()
    press(phone, "Mark this round as won")
    phone.locator("[name=mark2][value=W]").tap()
    press(phone, "Send")
    expect(phone.get_by_text("Match 1 against")).to_be_visible()
    assert event.matches.values_list("result", "scores", "depth").get() == (
        "WW",
        "19:4 -",
        "scores",
    )
