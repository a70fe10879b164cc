from playwright.sync_api import expect

from tests.factories import EntryFactory, OrganizerFactory
from tests.sweeps import slow
from tournaments.events.services import create_event
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.multiplayer import tables_of_seating


@slow
def test_a_table_reports_from_one_phone_and_confirms_from_another(
    new_phone, laptop, sign_in, assert_accessible
):
    organizer, settings = OrganizerFactory(), {"variant": "rotating-prey-first-out"}
    event = create_event(slug="hunt", format="tables", settings=settings, owner=organizer)
    for name in ("Ada", "Bo", "Cy"):
        EntryFactory(event=event, name=name)
    pair_next(event=event)
    [table] = tables_of_seating(find_event("hunt").stage, 1)
    first, second, third = table.entries

    phone = new_phone()
    phone.goto(first.card_path)
    expect(phone.locator("dt:text('Prey in round 2') + dd")).to_have_text(third.name)
    assert_accessible(phone)
    phone.get_by_role("link", name="Report the result").click()
    for number, points in enumerate([("49", "10", "16.5"), ("10", "52", "16")], 1):
        boxes = phone.get_by_role("group", name=f"Round {number}").get_by_role("textbox")
        for box, figure in zip(boxes.all(), points, strict=True):
            box.fill(figure)
    assert_accessible(phone)
    phone.get_by_role("button", name="Send the report").click()
    expect(phone.get_by_text("Your report is in")).to_be_visible()

    phone.goto(third.card_path)
    assert_accessible(phone)
    phone.get_by_role("button", name="Confirm").click()
    phone.get_by_role("link", name="Standings").click()
    expect(phone.locator("tbody tr").first).to_contain_text(second.name)

    sign_in(laptop, organizer)
    laptop.goto("/desk/events/hunt/matches/1/")
    assert_accessible(laptop)
    laptop.get_by_role("group", name="Round 1").get_by_label(first.name, exact=True).fill("57")
    laptop.get_by_role("button", name="Save").click()
    expect(laptop.get_by_text(f"Table 1 goes to {first.name}.")).to_be_visible()
