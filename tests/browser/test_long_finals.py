"""A final that is longer than the matches before it."""

from playwright.sync_api import expect

from tests.hall import staff_of
from tests.sweeps import slow
from tests.tournaments.hall import PairedHall


@slow
def test_an_open_card_and_the_desk_take_up_the_length_of_the_final(new_phone, laptop, sign_in):
    hall = PairedHall("single-elimination", ("Ada", "Bo", "Cy", "Di"), final_wins_needed=3)
    phone = new_phone()
    phone.goto(hall["Ada"].card_path)
    rounds = phone.locator("#report .round:visible")
    expect(rounds).to_have_count(3)

    hall.desk("Ada Di WW")
    hall.desk("Bo Cy WW")
    expect(phone.locator("#pairing")).to_contain_text("first to 3")
    expect(phone.locator("#opponent")).to_contain_text("Bo")
    expect(rounds).to_have_count(5)

    sign_in(laptop, staff_of(hall.event, "scorekeeper"))
    laptop.goto("/desk/events/cup/")
    form = laptop.locator("#result-form")
    form.get_by_label("Player", exact=True).fill("Ada #1")
    for _round in range(3):
        form.locator("[data-key=W]").click()
    expect(form.locator("[data-key=W]")).to_be_disabled()

    for number in range(3):
        rounds.nth(number).locator(".tap--w").tap()
    phone.get_by_role("button", name="Send").tap()
    expect(phone.locator("#pairing")).to_contain_text("To confirm")
    assert hall.match(3).result == "WWW"
