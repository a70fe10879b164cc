from playwright.sync_api import expect

from tests.factories import EntryFactory, EventFactory, MembershipFactory
from tests.sweeps import slow

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]


def enter_results(desk):
    """Every table that is out, until none is. Whoever is first in the alphabet wins."""
    rows = desk.locator(".table-row")
    while rows.count():
        one, other = rows.first.locator("bdi").all_inner_texts()
        rows.first.get_by_role("textbox").fill("WW" if one < other else "LL")
        with desk.expect_navigation():
            rows.first.get_by_role("button", name="Enter").click()


@slow
def test_a_swiss_runs_into_a_double_elimination_cut(laptop, new_phone, sign_in, assert_accessible):
    settings = {"wins_needed": 2, "rounds": 2, "round_minutes": 30}
    event = EventFactory(slug="cup", first__format="swiss", first__chosen_settings=settings)
    ada, *_others = (EntryFactory(event=event, name=name) for name in NAMES)
    desk, phone = laptop, new_phone()
    sign_in(desk, MembershipFactory(event=event).user)

    desk.goto("/desk/events/cup/rounds/stages/")
    desk.get_by_role("link", name="Double elimination").click()
    desk.get_by_label("Players who go through").fill("4")
    desk.get_by_label("Rounds to win a match").fill("2")
    desk.get_by_role("button", name="Add this stage").click()

    desk.get_by_role("link", name="Rounds", exact=True).click()
    desk.get_by_role("button", name="Pair round 1").click()
    expect(desk.get_by_text("Swiss round 1 is not published yet")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("button", name="Publish").click()
    expect(desk.get_by_text("3 tables still out")).to_be_visible()

    phone.goto(ada.card_path)
    expect(phone.locator("#pairing")).to_contain_text("Table 1")
    expect(phone.get_by_role("timer")).to_contain_text("29:")
    for number in (1, 2):
        phone.locator(f"label:has([name=mark{number}][value=W])").click()
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator("#pairing")).to_contain_text("To confirm")
    assert_accessible(phone)

    desk.reload()
    assert_accessible(desk)
    enter_results(desk)
    desk.get_by_role("button", name="Pair round 2").click()
    with desk.expect_navigation():
        desk.get_by_role("button", name="Publish").click()
    enter_results(desk)

    desk.get_by_role("link", name="See the cut").click()
    expect(desk.get_by_role("row", name="Ada")).to_contain_text("Seed")
    assert_accessible(desk)
    with desk.expect_navigation():
        desk.locator(".actions button").last.click()  # Draws lots, if there is a tie.
    enter_results(desk)
    expect(desk.get_by_text("Every match has been played")).to_be_visible()

    phone.goto("/events/cup/bracket/")
    phone.get_by_label("Follow").select_option(label="Ada")
    phone.get_by_role("button", name="Show").click()
    expect(phone.locator(".bracket__match.is-followed")).to_have_count(3)
    expect(phone.locator(".bracket__crown-name")).to_have_text("Ada")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(phone)
