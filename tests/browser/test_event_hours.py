from playwright.sync_api import expect

from tests.factories import OrganizerFactory
from tests.sweeps import slow

pytestmark = slow


def test_the_end_stays_24_real_hours_after_the_start_until_it_is_set(laptop, sign_in):
    sign_in(laptop, OrganizerFactory())
    laptop.goto("/desk/new/?format=free-for-all")
    start, end, zone = map(laptop.get_by_label, ("Play starts", "Play ends", "Time zone"))

    zone.select_option("UTC")
    start.fill("2027-11-06T10:00")
    expect(end).to_have_value("2027-11-07T10:00")
    zone.select_option("America/Chicago")
    expect(end).to_have_value("2027-11-07T09:00")
    start.fill("2027-03-13T10:00")
    expect(end).to_have_value("2027-03-14T11:00")
    end.fill("2027-03-14T12:00")
    start.fill("2027-03-13T12:00")

    laptop.get_by_label("Name", exact=True).fill("Spring")
    laptop.get_by_role("button", name="Create the event").click()
    laptop.get_by_role("link", name="Public page").click()
    expect(laptop.get_by_text("Sat 13 Mar, 12:00 to Sun 14 Mar, 12:00 CDT (23 h)")).to_be_visible()


def test_the_offered_hours_still_follow_the_zone_after_a_refusal(laptop, sign_in):
    sign_in(laptop, OrganizerFactory())
    laptop.goto("/desk/new/?format=free-for-all")
    start, end, zone = map(laptop.get_by_label, ("Play starts", "Play ends", "Time zone"))
    zone.select_option("UTC")
    in_utc = start.input_value(), end.input_value()
    zone.select_option("Asia/Tokyo")
    laptop.get_by_label("Name", exact=True).fill("Spring")
    laptop.get_by_label("End of the web address").fill("not one!")
    with laptop.expect_navigation():
        laptop.get_by_role("button", name="Create the event").click()
    expect(start).not_to_have_value(in_utc[0])

    zone.select_option("UTC")

    assert (start.input_value(), end.input_value()) == in_utc
