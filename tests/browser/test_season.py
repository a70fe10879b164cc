"""The season table and a member's page, on a phone."""

from playwright.sync_api import expect

from tournaments.demo import series


def test_a_members_arithmetic_is_a_tap_away(new_phone, catalogue, assert_accessible):
    series.convention("con", None)
    phone = new_phone()
    phone.goto("/series/con/")
    assert_accessible(phone)
    phone.locator("#season a").first.click()
    expect(phone.get_by_text("rounds won ÷")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(phone)

    rivals = phone.locator("#rivals tbody a")
    phone.get_by_label("Find an opponent").fill(rivals.last.inner_text())
    expect(rivals).to_have_count(1)
