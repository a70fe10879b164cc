"""The desk's laptop and the players' phones, and the few things that hands do with them."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import ConsoleMessage, Locator, Page, Playwright, Response, expect
from playwright.sync_api import TimeoutError as TookTooLong

CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
PATIENCE_MS = 120_000
# Refusals and a dead server are part of the story. Chromium lets no untouched phone buzz.
EXPECTED_NOISE = (
    "Failed to load resource",
    "Response Status Error Code 4",
    "htmx:",
    "Blocked call to navigator.vibrate",
)


class Devices:
    """Also collects in `problems` whatever a page gets wrong behind the scenes."""

    def __init__(self, playwright: Playwright, url: str, album: Path | None) -> None:
        chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        if chromium is None:
            raise SystemExit("The rehearsal needs Chromium on the PATH.")
        expect.set_options(timeout=PATIENCE_MS)
        self.browser = playwright.chromium.launch(executable_path=chromium)
        self.url, self.album = url, album
        self.problems: list[str] = []
        self.pictures_taken = 0

    def laptop(self) -> Page:
        return self._open(viewport={"width": 1280, "height": 800})

    def phone(self) -> Page:
        return self._open(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)

    def look(self, page: Page, name: str) -> None:
        """No page may scroll sideways. Takes its picture, if there is an album."""
        if page.evaluate("document.documentElement.scrollWidth > screen.width"):
            self.problems.append(f"{name} is wider than the screen")
        if self.album:
            self.pictures_taken += 1
            page.screenshot(
                path=self.album / f"{self.pictures_taken:02}-{name}.png",
                full_page=True,
                clip={"x": 0, "y": 0, "width": 1280, "height": 1300},
            )

    def _open(self, **options: Any) -> Page:
        context = self.browser.new_context(base_url=self.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._check_console)
        context.on("response", self._check_response)
        context.on("weberror", lambda error: self.problems.append(f"script: {error.error}"))
        return context.new_page()

    def _check_console(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith(EXPECTED_NOISE):
            self.problems.append(f"console: {message.text}")

    def _check_response(self, response: Response) -> None:
        if response.status in (404, 500):
            self.problems.append(f"{response.status} from {response.url}")


def press(within: Page | Locator, name: str) -> None:
    within.get_by_role("button", name=name, exact=True).click()


def submit(within: Page | Locator, name: str) -> None:
    """Presses a button that loads a page, and waits for that page."""
    with (within if isinstance(within, Page) else within.page).expect_navigation():
        press(within, name)


def double_click(page: Page, name: str) -> None:
    """Slowly enough for the first click to have been sent.

    A live page may move between aiming and clicking. Whoever sees nothing happen clicks again.
    """
    for patience in (10_000, PATIENCE_MS):
        with suppress(TookTooLong):
            with page.expect_request(lambda sent: sent.method == "POST", timeout=patience):
                page.get_by_role("button", name=name, exact=True).dblclick(delay=30)
            return
    raise AssertionError(f"Clicking {name} sent nothing.")


def follow(page: Page, name: str) -> None:
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def fill(page: Page, **values: object) -> None:
    for name, value in values.items():
        field = page.locator(f"main [name={name}]")
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))


def see(page: Page, text: str) -> None:
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def tap_marks(phone: Page, marks: str) -> None:
    for number, mark in enumerate(marks, start=1):
        phone.locator(f"[name=mark{number}][value={mark}]").check()


def send_marks(phone: Page, marks: str) -> None:
    tap_marks(phone, marks)
    press(phone, "Send")
