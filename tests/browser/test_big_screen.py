"""The projector, and the public pages beside the standings."""

import re

from playwright.sync_api import expect

from tests.hall import event_of, play, staff_of
from tests.sweeps import slow
from tournaments.display.services import announce
from tournaments.models import Announcement
from tournaments.rounds.services.room import start_clock

pytestmark = slow

A_SLIDE, A_POLL, AN_HOUR = 10_000, 5_000, 3_600_000
FONT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"
SPILLS = """slide => [...slide.querySelectorAll("table, p, svg, img")].some((element) => {
    const a = element.getBoundingClientRect(), b = slide.getBoundingClientRect();
    return Math.max(b.top - a.top, a.bottom - b.bottom, a.right - b.right) > 1;
})"""


def open_projector(new_page, event, query="", width=1920, height=1080):
    """Its clock moves only when the test moves it."""
    page = new_page(viewport={"width": width, "height": height})
    page.clock.install(time="2027-01-02T14:00:00Z")
    page.clock.pause_at("2027-01-02T14:05:00Z")
    page.goto(f"/events/{event.slug}/screen/?{query}")
    return page


def showing(page):
    return page.locator(".slide:visible")


def test_a_projector_that_lost_the_server_an_hour_ago_says_so_and_recovers(new_page):
    event = event_of(["Ada", "Bo"], timezone="Europe/Paris")
    projector = open_projector(new_page, event, "show=standings")
    notice = projector.get_by_text("This screen is out of date")
    expect(notice).to_be_hidden()

    projector.route("**/screen/*", lambda route: route.abort())
    for wait in (A_POLL, A_POLL, AN_HOUR):
        with projector.expect_event("requestfailed"):
            projector.clock.fast_forward(wait)
        if wait == A_POLL:
            projector.evaluate("fetch('/healthz').then(() => {})")  # Lets the failure be handled.

    expect(notice).to_be_visible()
    assert notice.evaluate(FONT_SIZE) > 1080 / 12
    expect(projector.get_by_role("alert")).to_contain_text(re.compile("server at Sat,? 15:05"))
    expect(showing(projector)).to_contain_text("Ada")

    play(event, "Bo", "Ada", "WLW")
    projector.unroute("**/screen/*")
    projector.clock.fast_forward(A_POLL)

    expect(notice).to_be_hidden()
    expect(showing(projector).locator("tbody tr").first).to_contain_text(re.compile(r"Bo.*\.667"))


def test_the_screen_cycles_pauses_and_keeps_its_place_when_news_comes(new_page):
    event = event_of(12)
    play(event, "#1", "#2", "WW")
    projector = open_projector(new_page, event)
    for slide in ("standings-2", "results-1", "join-1", "standings-1", "standings-2"):
        projector.clock.fast_forward(A_SLIDE)
        expect(showing(projector)).to_have_id(slide)

    projector.keyboard.press("Space")
    expect(projector.get_by_text("Paused")).to_be_visible()
    announce(event=event, text="Pizza", by=None)
    projector.clock.fast_forward(A_SLIDE)
    expect(projector.get_by_text("Pizza")).to_be_attached()
    expect(showing(projector)).to_have_id("standings-2")

    projector.keyboard.press("ArrowRight")
    projector.keyboard.press("ArrowRight")
    expect(showing(projector)).to_have_id("join-1")
    projector.get_by_role("button", name="Play").click()
    projector.clock.fast_forward(A_SLIDE)
    expect(showing(projector)).to_contain_text("Pizza")


def test_every_slide_fits_both_projectors_in_large_type(laptop, assert_accessible):
    event = event_of(["W" * 100, *"ABCDEFGHIJK"], "single-elimination")
    play(event, "#8", "#9", "WW")
    start_clock(event=event, minutes=50)
    for text in ("龘" * 200, "Pizza has come. " * 12, "Quiet, please"):
        announce(event=event, text=text, by=None)
    laptop.goto(f"/events/{event.slug}/screen/?paused")

    for width, height in ((1920, 1080), (1024, 768)):
        laptop.set_viewport_size({"width": width, "height": height})
        for _slide in range(laptop.locator(".slide").count()):
            assert not showing(laptop).evaluate(SPILLS), showing(laptop).get_attribute("id")
            laptop.keyboard.press("ArrowRight")
        assert laptop.locator("tbody th").first.evaluate(FONT_SIZE) > height / 22

    laptop.evaluate("""() => {
        document.querySelectorAll(".slide, [data-when-stale]").forEach((e) => (e.hidden = false));
    }""")
    assert_accessible(laptop)


def test_an_announcement_of_any_length_stays_above_the_footer(new_page):
    event = event_of(2)
    words = ("Quarterfinalists immediately ", "Pizza has come. ", "WWWWWWWWWWWW ", "🍕")
    lengths = (14, 28, 55, 100, 150, 200)
    Announcement.objects.bulk_create(
        Announcement(event=event, text=(each * 200)[:n]) for each in words for n in lengths
    )
    projector = open_projector(new_page, event, "show=announcements&paused", 1024, 768)
    for _slide in range(len(words) * len(lengths)):
        assert not showing(projector).evaluate(SPILLS), showing(projector).inner_text()
        projector.keyboard.press("ArrowRight")


def test_long_names_are_large_and_told_apart_on_a_small_projector(new_page):
    ends = ("Senior", "Junior", "of Bath and of Somerset", "of Wells and of Somerset")
    names = [f"Bartholomew Featherstonehaugh-Cholmondeley {end}" for end in ends]
    event = event_of([*names, *"ABCD"], "single-elimination")
    projector = open_projector(new_page, event, "show=bracket&paused", 1024, 768)
    drawn = showing(projector).locator(".bracket__name", has_text="Bart")
    assert len(set(drawn.all_text_contents())) == len(names)
    scale = drawn.first.evaluate("name => name.getScreenCTM().a")
    assert drawn.first.evaluate(FONT_SIZE) * scale > 22

    projector.goto(f"/events/{event.slug}/screen/?show=pairings&paused")
    cell = projector.get_by_role("rowheader").filter(has_text="Junior")
    end, frame = cell.get_by_text("Junior").bounding_box(), cell.bounding_box()
    assert end["x"] + end["width"] <= frame["x"] + frame["width"]


def test_the_charts_the_embed_and_the_desks_page_are_accessible(
    new_phone, sign_in, assert_accessible
):
    event = event_of(5)
    for badge in range(1, 5):
        play(event, f"#{badge}", "#5", "WLW")
    announce(event=event, text="Pizza", by=None)
    phone = new_phone()
    sign_in(phone, staff_of(event))
    for address in (
        "/events/{}/",
        "/events/{}/charts/",
        "/events/{}/embed/",
        "/desk/events/{}/screen/",
    ):
        phone.goto(address.format(event.slug))
        phone.evaluate("document.querySelectorAll('details').forEach((e) => (e.open = true))")
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        assert_accessible(phone)


def test_the_desks_snippet_shows_the_table_in_a_frame(laptop, sign_in, live_server):
    event = event_of(["Ada"], name='The "Big" <Brawl>')
    sign_in(laptop, staff_of(event))
    laptop.goto(f"/desk/events/{event.slug}/screen/")
    snippet = laptop.get_by_label("Paste this into your page").input_value()

    laptop.route(
        "**/club-site", lambda route: route.fulfill(content_type="text/html", body=snippet)
    )
    laptop.goto("/club-site")

    frame = laptop.get_by_title('Standings of The "Big" <Brawl>').content_frame
    expect(frame.get_by_role("rowheader")).to_contain_text("Ada")
