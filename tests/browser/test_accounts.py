from playwright.sync_api import expect

from brawlboard.accounts import issue_setup_token
from tests.sweeps import slow

PASSWORD = "a long tavern song"


@slow
def test_an_organizer_sets_up_downloads_a_backup_and_signs_in_again(laptop, assert_accessible):
    laptop.goto(f"/setup/{issue_setup_token()}/")
    assert_accessible(laptop)
    laptop.get_by_label("Username").fill("ada")
    for field in laptop.locator("[type=password]").all():
        field.fill(PASSWORD)
    laptop.get_by_label("Add demo events").uncheck()
    laptop.get_by_role("button", name="Create my account").click()
    expect(laptop.get_by_text("Your account is ready")).to_be_visible()

    laptop.get_by_role("button", name="Sign out").click()
    laptop.goto("/server/")
    assert_accessible(laptop)
    laptop.get_by_label("Username").fill("ada")
    laptop.get_by_label("Password").fill(PASSWORD)
    laptop.get_by_role("button", name="Sign in").click()

    with laptop.expect_download() as download:
        laptop.get_by_role("button", name="Download a backup").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    assert_accessible(laptop)


@slow
def test_the_api_docs_work_offline_under_the_security_policy(laptop):
    laptop.goto("/api/v1/docs")

    laptop.locator(".opblock-summary").first.click()

    expect(laptop.get_by_role("button", name="Try it out")).to_be_visible()
