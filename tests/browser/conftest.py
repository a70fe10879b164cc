"""Real browsers against a live server. A test also fails on anything that a page gets wrong
behind the scenes: a script error, a broken security policy, or a request to another host."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.sweeps import sweep_takes

# The shell has no window to draw, and so takes half the time.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
# Each window would load an address bar and a spare renderer, which cost more than our pages do.
# This list replaces Playwright's, so it repeats those that keep Chromium off the network.
UNUSED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("RenderDocument", "PaintHolding", "HttpsUpgrades", "OptimizationHints", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-smooth-scrolling",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    # So a request to another host fails, and shows in the console.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
STILL = {"reduced_motion": "reduce"}
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # The themes differ in colour alone.
THEMES = [("dark", COLOUR_RULES), ("light", AXE_TAGS)]
VIOLATIONS_ALONE = {"reporter": "no-passes", "preload": 0}
PATIENCE_MS = 15_000
PATIENCE_FOR_A_PAGE_MS = 60_000  # The first also loads the views, on a machine that may be busy.
HTMX_NOISE = ("Response Status Error Code 4", "htmx:sendError", "htmx:afterRequest")


def is_provoked(error, site):
    """Refusals and dropped connections are answers that tests provoke on purpose."""
    if not error.text.startswith("Failed to load resource"):
        return error.text.startswith(HTMX_NOISE)
    url = error.location["url"]
    is_fault = "status of 500" in error.text or (
        "status of 404" in error.text and "/static/" in url
    )
    return url.startswith(f"{site}/") and not is_fault


@pytest.fixture(scope="package")
def browser(unavailable):
    """For this folder alone: while it runs, Playwright holds the thread's event loop."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        unavailable("Browser tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django mistakes that event loop for async code, and would refuse to query.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=Path(chromium), args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def problems():
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, live_server, transactional_db, problems):
    """Opens a page with cookies of its own. Takes the options of Playwright's `new_context`."""
    contexts = []

    def check_console(message):
        if message.type == "error" and not is_provoked(message, live_server.url):
            problems.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        context = browser.new_context(base_url=live_server.url, **STILL | options)
        context.set_default_timeout(PATIENCE_MS)
        context.set_default_navigation_timeout(PATIENCE_FOR_A_PAGE_MS)
        context.on("console", check_console)  # Chromium reports policy violations here.
        context.on("weberror", lambda error: problems.append(f"script: {error.error}"))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def laptop(new_page):
    return new_page(**LAPTOP)


@pytest.fixture
def new_phone(new_page):
    return lambda **options: new_page(**PHONE | options)


@pytest.fixture
def sign_in(client, live_server):
    """`sign_in(page, user)` skips the form, for tests that are about something else."""

    def sign_in(page, user):
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        session = client.cookies.pop("sessionid").value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])

    return sign_in


@pytest.fixture(scope="session")
def assert_accessible():
    """`assert_accessible(page)` checks WCAG 2.2 AA with axe, in light, and as a sweep in dark."""
    loading_axe, loaded_axe = Axe(), Axe(axe_script="null")
    pages_checked = count()

    def assert_accessible(page):
        for scheme, rules in THEMES if sweep_takes(next(pages_checked)) else THEMES[1:]:
            page.emulate_media(color_scheme=scheme)
            axe = loaded_axe if page.evaluate("'axe' in window") else loading_axe
            results = axe.run(page, options={"runOnly": rules, **VIOLATIONS_ALONE})
            assert results.violations_count == 0, f"In {scheme}:\n{results.generate_report()}"

    return assert_accessible
