from playwright.sync_api import expect

from fighters.services import add_fighter
from tests.sweeps import slow


@slow
def test_a_visitor_watches_a_heat_map_being_made(new_phone, assert_accessible):
    add_fighter(name="Brute", recipe="M(20) M(20)")
    phone = new_phone()
    phone.goto("/lab/")
    phone.get_by_role("link", name="Is this set balanced?").click()
    phone.get_by_label("Other fighters").fill("Brute\n(4) (8)\n(6) (6)\n(4) (10)")
    phone.get_by_text("How it is played").click()
    phone.get_by_label("Greedy").check()
    phone.get_by_label("Matches for each pair").fill("30")

    phone.get_by_role("button", name="Run it").click()

    heat_map = phone.get_by_role("region", name="How often the row beats the column")
    expect(heat_map.get_by_role("row").nth(1)).to_contain_text("1 Brute –100%100%100%")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(phone)
