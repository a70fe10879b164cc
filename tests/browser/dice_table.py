"""Plays at the dice table as a person would: by looking at the page and tapping."""

import json

from playwright.sync_api import expect

MOST_TAPS = 400


def tap(page, control):
    """Tap something that changes the game, and wait for the table to show it."""
    table = page.locator("#table")
    version = table.get_attribute("data-version")
    control.click()
    expect(table).not_to_have_attribute("data-version", version)


def pick_first_offer(page):
    for pick in json.loads(page.locator("#offers").text_content())[0]["picks"]:
        page.locator(f"#die-{pick}").check()


def decide(page):
    """Make the first decision on offer, if this screen has one to make."""
    prompt = page.locator("#prompt")
    if not prompt.locator("form[action$='/decide/']").count():
        return
    if prompt.locator("summary").count():
        prompt.locator("summary").click()
    for picker in prompt.locator(".picker").all():
        picker.get_by_role("radio").last.check()
    if prompt.locator("#offers").count():
        pick_first_offer(page)
    tap(page, prompt.get_by_role("button").first)


def catch_up(pages):
    """Wait until every screen shows the newest table, by waking each as unlocking a phone does."""
    newest = max(int(page.locator("#table").get_attribute("data-version")) for page in pages)
    for page in pages:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator("#table")).to_have_attribute("data-version", str(newest))


def play_to_the_end(*pages):
    for turn in range(MOST_TAPS):
        catch_up(pages)
        if pages[0].locator(".prompt__winner").count():
            return
        decide(pages[turn % len(pages)])
    raise AssertionError("The game did not end.")
