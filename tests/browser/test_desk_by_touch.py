"""A scorekeeper walks the room with a phone."""

import pytest
from playwright.sync_api import expect

from tests.factories import EntryFactory, EventFactory
from tests.hall import event_of, play, staff_of
from tests.sweeps import slow

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Bartholomew Featherstonehaugh"]
BACK, MORE = "Take back the last tap", "Tie, time or forfeit"


@pytest.fixture
def phone_at(new_phone, sign_in):
    def phone_at(event, path="", **options):
        phone = new_phone(**options)
        sign_in(phone, staff_of(event, "scorekeeper"))
        phone.goto(f"/desk/events/{event.slug}/{path}")
        return phone

    return phone_at


def key(part, name):
    mark = f"[data-key={name}]"
    return part.locator(mark) if len(name) == 1 else part.get_by_role("button", name=name)


def tap(part, *names):
    for name in names:
        key(part, name).tap()


@slow
def test_a_round_is_entered_by_tapping(phone_at, assert_accessible):
    event = event_of(NAMES, "swiss")
    first, second, third = event.matches.order_by("table")
    phone = phone_at(event)
    out = phone.get_by_role("navigation", name="Tables still out").get_by_role("link")
    expect(out).to_have_text(["1", "2", "3"])
    out.last.tap()
    row = phone.locator(f"#match-{third.number}")
    expect(row).to_be_in_viewport()

    tap(row, "W", "W")
    expect(key(row, "L")).to_be_disabled()
    tap(row, BACK, "L", MORE, "Tied round", "L")
    expect(row).to_contain_text(f"{third.players[1].name} wins 2–1.")
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    tap(row, "Enter")
    expect(out).to_have_text(["1", "2"])

    row = phone.locator(f"#match-{second.number}")
    tap(row, "W", "Enter")
    expect(row.get_by_role("alert")).to_contain_text("not a finished match")
    expect(row.get_by_role("alert")).to_be_in_viewport()
    tap(row, MORE, "Time ran out", BACK, "Time ran out")
    expect(row).to_contain_text("wins 1–0 on time.")
    tap(row, "Enter")
    expect(out).to_have_text(["1"])

    row = phone.locator(f"#match-{first.number}")
    tap(row, MORE, "Both forfeit", BACK, f"{first.players[0].name} forfeits")
    expect(row).to_contain_text(f"{first.players[1].name} wins by forfeit.")
    tap(row, "Enter")
    expect(out).to_have_count(0)
    results = [match.result for match in event.matches.order_by("table")]
    assert results == ["forfeit loss", "W time", "WLTL"]


def test_the_tables_stay_current_beside_a_half_tapped_row(phone_at):
    event = event_of(NAMES, "swiss")
    first, second, _third = event.matches.order_by("table")
    phone = phone_at(event, "rounds/")
    row = phone.locator(f"#match-{first.number}")
    tap(row, "L")

    play(event, *(entry.name for entry in second.players), "WW")
    phone.evaluate("dispatchEvent(new Event('online'))")

    expect(phone.locator("#tables-out a")).to_have_text(["1", "3"])
    expect(row.get_by_role("textbox")).to_have_value("L")


def test_a_long_match_is_tapped_in_on_now_and_corrected_on_its_page(phone_at):
    event = EventFactory(first__chosen_settings={"wins_needed": 4})
    for name in ("Ada", "<b>Bo"):
        EntryFactory(event=event, name=name)
    phone = phone_at(event)
    phone.get_by_role("link", name="Tap in a result").tap()
    expect(key(phone, "W")).to_be_in_viewport()
    phone.get_by_label("Player", exact=True).fill("Ada")
    phone.get_by_label("Opponent").fill("<b>Bo")
    expect(key(phone, MORE)).to_have_count(0)  # Time and forfeits are for paired matches.

    phone.get_by_label("Result", exact=True).fill("w l")
    tap(phone, *"TLLWL")
    expect(phone.get_by_text("<b>Bo wins 4–2.")).to_be_visible()
    with phone.expect_navigation():
        tap(phone, "Enter")
    expect(phone.get_by_text("Match 1, Ada v")).to_be_in_viewport()
    assert event.matches.get().result == "WLTLLWL"

    phone.goto(f"/desk/events/{event.slug}/matches/1/")
    tap(phone, *"WWWW")
    with phone.expect_navigation():
        tap(phone, "Save")
    assert event.matches.get().result == "WWWW"


def test_without_javascript_there_are_no_keys_and_the_box_works(phone_at):
    event = event_of(["Ada", "Bo"], "swiss")
    phone = phone_at(event, "rounds/", java_script_enabled=False)
    expect(key(phone, "W")).to_be_hidden()
    expect(phone.get_by_text("Tap who won")).to_be_hidden()

    phone.get_by_label("Result of").fill("2-1")
    phone.get_by_label("Result of").press("Enter")

    expect(phone.get_by_text(": 2-1.")).to_be_visible()
