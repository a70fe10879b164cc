from playwright.sync_api import expect

from brawlboard import guide
from tests.sweeps import slow


@slow
def test_the_guide_opens_from_the_desk_and_fits_the_narrowest_phone(
    new_phone, sign_in, admin_user, assert_accessible
):
    phone = new_phone(viewport={"width": 320, "height": 640})
    sign_in(phone, admin_user)
    phone.goto("/desk/")
    phone.get_by_role("link", name="Guide", exact=True).click()
    phone.wait_for_url("**/guide/")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("guide")
    assert_accessible(phone)
    for page in guide.pages().values():
        phone.goto(page.address)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 320, page.title
        assert phone.evaluate("[...document.images].every(image => image.naturalWidth)")
