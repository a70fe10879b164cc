"""The convention floor: phones on bad wifi, the kiosk, and paper at the desk."""

import pytest
from playwright.sync_api import expect

from tests.sweeps import slow
from tests.tournaments.hall import Hall

pytestmark = slow


@pytest.fixture
def hall(transactional_db):
    return Hall()


def mark(page, marks):
    for number, letter in enumerate(marks, 1):
        page.locator(f"[name=mark{number}][value={letter}]").check()


def report(page, badge, marks):
    page.locator("#opponent").select_option(f"#{badge}")
    mark(page, marks)
    page.get_by_role("button", name="Send").click()


def type_code(page, entry):
    page.get_by_label("Your private code").fill(entry.private_code.lower())
    page.keyboard.press("Enter")


def test_scan_report_and_confirm_across_two_phones(hall, new_phone, assert_accessible):
    ada, bo = new_phone(), new_phone()
    ada.goto(hall["Bo"].challenge_path)
    assert_accessible(ada)
    type_code(ada, hall["Ada"])
    expect(ada.get_by_role("heading", name="Challenge Bo")).to_be_visible()
    expect(ada.get_by_role("button", name="Send")).to_be_in_viewport(ratio=0.5)
    assert_accessible(ada)

    mark(ada, "WLW")
    ada.get_by_role("button", name="Send").dblclick()
    expect(ada.locator("[data-receipt]")).to_contain_text("It counts once they confirm it")
    bo.goto(hall["Bo"].card_path)
    bo.get_by_role("button", name="Confirm").click()

    expect(bo.locator("[data-receipt]")).to_contain_text("It counts.")
    assert hall.matches == ["confirmed WLW"]


def test_reports_made_offline_wait_through_a_closed_tab(hall, new_phone, assert_accessible):
    hall.phone("Cy Ada WW")
    page = new_phone()
    phone = page.context
    page.goto(hall["Ada"].card_path)
    phone.set_offline(True)
    report(page, 2, "WW")
    report(page, 2, "WW")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Waiting on this phone")).to_have_count(3)
    assert_accessible(page)
    page.close()
    assert hall.matches == ["pending LL"]

    phone.set_offline(False)
    for page in (phone.new_page(), phone.new_page()):
        page.goto(hall["Ada"].card_path)

    expect(page.locator("#outbox")).to_be_empty()
    assert hall.matches == ["confirmed LL", "pending WW", "pending WW"]


def test_a_report_whose_answer_never_comes_is_recorded_once(hall, new_phone):
    page, stalled = new_phone(), []
    page.clock.install()
    page.goto(hall["Ada"].card_path)
    page.route("**/report/", lambda route: stalled.append(route.fetch()), times=1)
    report(page, 2, "WW")
    while not stalled:
        page.wait_for_timeout(50)

    page.clock.run_for(10_500)
    expect(page.get_by_text("Waiting on this phone")).to_be_visible()
    page.clock.run_for(4_000)

    expect(page.locator("[data-receipt]")).to_contain_text("Match 1")
    assert hall.matches == ["pending WW"]


def test_a_later_refusal_or_question_keeps_what_was_typed(hall, new_phone):
    page = new_phone()
    page.goto(hall["Ada"].card_path)
    page.context.set_offline(True)
    report(page, 2, "WLW")
    report(page, 3, "WW")
    hall.cards(*["Ada Bo LL", "Bo Ada WW"] * 3, "Cy Ada WW")
    page.context.set_offline(False)
    another = page.get_by_role("button", name="No, we played again")
    expect(another).to_have_count(2)
    another.first.click()
    another.click()
    expect(page.locator("[data-receipt]")).to_be_visible()

    page.reload()
    expect(page.locator("#outbox")).to_contain_text("already met 3 times")
    page.get_by_role("button", name="Change it").click()

    expect(page.locator("#opponent")).to_have_value("#2")
    assert [box.input_value() for box in page.locator(".round :checked").all()] == list("WLW")
    assert hall.matches[3:] == ["pending LL", "pending WW"]


def test_the_kiosk_forgets_after_sending_and_when_idle(hall, laptop, assert_accessible):
    laptop.clock.install()
    laptop.goto(f"/events/{hall.event.slug}/kiosk/")
    type_code(laptop, hall["Ada"])
    report(laptop, 2, "WW")
    expect(laptop.locator("[data-receipt]")).to_be_visible()
    assert_accessible(laptop)
    laptop.go_back()
    expect(laptop.get_by_label("Your private code")).to_have_value("")

    type_code(laptop, hall["Bo"])
    expect(laptop.get_by_role("button", name="Confirm")).to_be_visible()
    assert_accessible(laptop)
    laptop.clock.run_for(45_000)
    expect(laptop.get_by_text("Still there?")).to_be_visible()
    laptop.clock.run_for(20_000)

    expect(laptop.get_by_label("Your private code")).to_be_visible()
    assert not {"player", "kiosk"} & {cookie["name"] for cookie in laptop.context.cookies()}
    assert hall.matches == ["pending WW"]


def test_cards_are_entered_from_the_keyboard_alone(hall, laptop, sign_in, assert_accessible):
    sign_in(laptop, hall.staff("scorekeeper"))
    laptop.goto(f"/desk/events/{hall.event.slug}/cards/")

    def type_into(label, keys):
        expect(laptop.get_by_label(label)).to_be_focused()
        laptop.keyboard.type(keys)

    type_into("Whose card is it?", "1\n")
    laptop.wait_for_url("**/cards/1/")
    type_into("Next line", "2wlw\n3ll\n2wwl")
    expect(laptop.locator("#reading")).to_contain_text("WWL is impossible")
    expect(laptop.locator("#lines li")).to_have_count(2)
    assert_accessible(laptop)
    laptop.keyboard.press("Backspace")
    laptop.keyboard.type("\n\n")
    type_into("Whose card is it?", "2")
    assert_accessible(laptop)
    laptop.keyboard.press("Enter")
    laptop.wait_for_url("**/cards/2/")
    type_into("Next line", "1lwl\n9ww\n\n")

    expect(laptop.locator("#slips")).to_contain_text("9ww: Unknown player")
    expect(laptop.get_by_label("Next line")).to_have_value("9ww")
    assert hall.matches == ["confirmed WLW", "pending LL", "pending WW"]


def test_a_double_click_adds_the_line_and_stays_on_the_card(hall, laptop, sign_in):
    sign_in(laptop, hall.staff("scorekeeper"))
    laptop.goto(f"/desk/events/{hall.event.slug}/cards/1/")
    line = laptop.get_by_label("Next line")

    for count, (typed, meaning) in enumerate([("2wlw", "Bo"), ("3ll", "Cy")], 1):
        line.fill(typed)
        expect(laptop.locator("#reading")).to_contain_text(meaning)
        laptop.get_by_role("button", name="Add the line").dblclick()
        expect(laptop.locator("#lines li")).to_have_count(count)
        expect(line).to_be_focused()

    assert hall.matches == ["pending LL", "pending WLW"]


def test_an_invited_volunteer_reaches_the_desk(hall, laptop, new_phone, sign_in, assert_accessible):
    sign_in(laptop, hall.staff("owner"))
    laptop.goto(f"/desk/events/{hall.event.slug}/staff/")
    laptop.get_by_role("button", name="Make a link").click()
    link = laptop.locator("[data-invitation]").inner_text()
    assert_accessible(laptop)

    phone = new_phone()
    phone.goto(link)
    assert_accessible(phone)
    phone.get_by_label("Username").fill("night-owl")
    for box in phone.locator("[type=password]").all():
        box.fill("a-long-tavern-tale")
    phone.get_by_role("button", name="Join the staff").click()

    expect(phone.get_by_role("heading", name="Enter a result")).to_be_visible()


def test_the_forms_work_with_javascript_off(hall, new_phone, sign_in):
    page = new_phone(java_script_enabled=False)
    page.goto(f"/events/{hall.event.slug}/me/")
    type_code(page, hall["Ada"])
    page.get_by_label("type its code").fill(hall["Bo"].challenge_code)
    page.get_by_role("button", name="Challenge", exact=True).click()
    expect(page.get_by_role("heading", name="Challenge Bo")).to_be_visible()
    mark(page, "WW")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("[data-receipt]")).to_be_visible()

    page.goto(f"/events/{hall.event.slug}/kiosk/")
    type_code(page, hall["Bo"])
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("[data-receipt]")).to_contain_text("It counts.")

    sign_in(page, hall.staff("scorekeeper"))
    page.goto(f"/desk/events/{hall.event.slug}/cards/3/")
    page.get_by_label("Next line").press_sequentially("1ww\n")
    expect(page.locator("#lines li")).to_have_count(1)
    assert hall.matches == ["confirmed WW", "pending LL"]
