"""At 320 px and with long names, no page scrolls sideways or loses the figure that it is for."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.access.routes import ADMITTED
from tests.access.venue import every_route
from tests.hall import event_of, staff_of
from tests.lived_in import play_open_matches
from tests.sweeps import slow, sweep
from tests.tournaments.doings import enter, report
from tournaments.checks.submission import Submission
from tournaments.display.services import announce
from tournaments.formats import FORMATS
from tournaments.paper.services.card_lines import add_card_line
from tournaments.results.services.claims import report_match
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.stages import add_stage

NARROW = {"width": 320, "height": 640}
NAMES = [
    "Bartholomew Featherstonehaugh-Cholmondeley the Third",
    "W" * 60,
    "xXx_TheUnbeatableDiceGoblinOfTheNorth_xXx",
    "Maximiliana Wolfeschlegelsteinhausenbergerdorff",
    "林美玲" * 10,
]
KNOWN_PARTS = {"slug", "token", "badge", "number"}
NOT_PAGES = {"desk:download", "desk:export", "desk:picture", "desk:check_card_line"}
NOT_PAGES |= {"desk:site", "events:picture", "card:news", "events:opponents"}
NOT_FOR_PHONES = {"events:screen", "events:kiosk", "events:kiosk_visit"}

# Brackets, cross-tables and a chart's table are wider than any phone, and scroll in their frames.
OUT_OF_SIGHT = """width => {
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    const scrolls = `.sheet__scroll, .table-wrap:has(.cross), .leaders__table,
        .visually-hidden, .skip-link, svg, select`;
    const limit = (element) => {
        const frame = element.parentElement.closest(".card, .scorecard, .table-wrap, .notice");
        return Math.min(width, frame?.getBoundingClientRect().right ?? width);
    };
    const right = (element) => {
        const box = element.getBoundingClientRect();
        const spills = getComputedStyle(element).overflowX === "visible";
        return Math.max(box.right, spills ? box.left + element.scrollWidth : 0);
    };
    const out = [...document.querySelectorAll("body *")].filter(
        (each) => !each.closest(scrolls) && each.checkVisibility() && right(each) > limit(each) + 1
    );
    const innermost = out.filter((each) => !out.some((o) => o !== each && each.contains(o)));
    const found = innermost.slice(0, 3).map((each) => each.outerHTML.slice(0, 120));
    return document.documentElement.scrollWidth > width ? ["the page", ...found] : found;
}"""


def busy_event(format):
    """Some results count, one waits and one is disputed, and a cut is to come."""
    event = event_of(NAMES, format, name="Supercalifragilisticexpialidocious Open", self_join=True)
    announce(event=event, text="https://example.org/" + "pizza" * 20, by=None)
    one, two, three, four, _five = event.entries.order_by("badge")
    if format == "free-for-all":
        for result in ("WLW", "LTWTW"):
            enter(one, two, result)
        add_card_line(player=one, opponent=four, submission=Submission("WW"))
        report(two, three, "WLW")
        report(one, three, "WW")
        report(three, one, "WW")
    elif format == "tables":
        play_open_matches(event)
        pair_next(event=event)
        match = event.matches.filter(status="open").first()
        points = " ".join(["100.5"] + ["20"] * (len(match.players) - 1))
        told = Submission("; ".join([points] * event.stage.settings["wins_needed"]))
        report_match(match=match, player=match.players[0], submission=told)
    else:
        play_open_matches(event, most=1)
        report(*event.matches.filter(status="open").first().players, "WLW")
    add_stage(event=event, format="single-elimination", cut=2)
    return event


def pages_of(event):
    """Every route of an event that can be read, so that a new page is swept too."""
    waiting = event.matches.filter(status="pending").last()
    player = waiting.players[-1]
    known = {"slug": event.slug, "token": player.token}
    known |= {"badge": player.badge, "number": waiting.number}
    return [
        reverse(route, kwargs={part: known[part] for part in parts})
        for route, parts in every_route()
        if route.startswith(("events:", "card:", "desk:"))
        and route not in NOT_PAGES | NOT_FOR_PHONES
        and ADMITTED[route]["GET"]
        and set(parts) <= KNOWN_PARTS
    ] + ["/", "/rules/formats/"]


@slow
@pytest.mark.parametrize("format", FORMATS)
def test_nothing_runs_off_a_narrow_phone(new_phone, sign_in, format):
    event, phone = busy_event(format), new_phone(viewport=NARROW)
    sign_in(phone, staff_of(event))
    # Each format starts at a different page, so that a short sweep still sees them all.
    pages, start = pages_of(event), 2 * list(FORMATS).index(format)
    faults = {}
    for address in sweep(pages[start:] + pages[:start]):
        if phone.goto(address).ok and (found := phone.evaluate(OUT_OF_SIGHT, NARROW["width"])):
            faults[address] = found
    assert faults == {}


@pytest.mark.parametrize(
    ("format", "headings"),
    [("free-for-all", ["Average"]), ("swiss", ["Points"]), ("tables", ["Tables won", "Points"])],
)
def test_the_standings_show_what_decides_them(new_phone, format, headings):
    phone = new_phone(viewport=NARROW)
    phone.goto(busy_event(format).get_absolute_url())
    for heading in headings:
        column = phone.get_by_role("columnheader", name=heading)
        expect(column).to_be_visible()
        box = column.bounding_box()
        assert box["x"] + box["width"] <= NARROW["width"]


LINES = """element => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return new Set([...text.getClientRects()].map((box) => Math.round(box.bottom))).size;
}"""


@slow
def test_short_labels_are_neither_broken_nor_cut(new_phone, sign_in):
    phone = new_phone(viewport=NARROW)
    event = event_of(["Ada", "Bo"], "free-for-all")
    sign_in(phone, staff_of(event))
    phone.goto(reverse("desk:overview", args=[event.slug]))
    assert phone.get_by_text("Unconfirmed", exact=True).evaluate(LINES) == 1
    name = phone.locator("[data-key=W] [data-side]")
    assert name.bounding_box()["width"] > 55

    phone.goto(event.get_absolute_url())
    tabs = phone.locator(".tabs a").all()
    assert len({tab.bounding_box()["y"] for tab in tabs}) == 1


@slow
def test_following_a_player_takes_one_line(laptop):
    laptop.goto(reverse("events:bracket", args=[busy_event("single-elimination").slug]))
    for width in (1280, NARROW["width"]):
        laptop.set_viewport_size({"width": width, "height": 800})
        assert laptop.get_by_text("Follow a player").evaluate(LINES) == 1


def test_the_cut_fits_beside_the_form_on_a_laptop(laptop, sign_in):
    event = busy_event("swiss")
    sign_in(laptop, staff_of(event))
    laptop.goto(reverse("desk:stages", args=[event.slug]))
    assert laptop.evaluate(OUT_OF_SIGHT, laptop.viewport_size["width"]) == []


@slow
def test_the_list_of_opponents_shows_its_prompt_whole(new_phone):
    phone = new_phone(viewport=NARROW)
    phone.goto(event_of(12).entries.first().card_path)
    width = "select => select.getBoundingClientRect().width"
    opponents = phone.locator("#opponent")
    given = opponents.evaluate(width)

    opponents.evaluate("""select => {
        select.length = 1;
        Object.assign(select.style, {flex: "none", width: "auto"});
    }""")

    assert given >= opponents.evaluate(width)


@slow
def test_the_theme_button_stays_beside_the_logo_when_signed_in(laptop, sign_in):
    event = event_of(2)
    sign_in(laptop, staff_of(event))
    laptop.goto(reverse("desk:overview", args=[event.slug]))
    for width in (NARROW["width"], 369, 768, 960):  # The narrowest of each layout.
        laptop.set_viewport_size({"width": width, "height": 800})
        logo = laptop.locator(".logo").bounding_box()
        button = laptop.get_by_role("button", name="Dark theme").bounding_box()
        assert button["y"] < logo["y"] + logo["height"], width


@slow
def test_a_challenge_holds_its_advice(new_phone):
    phone = new_phone(viewport=NARROW)
    player, opponent = event_of(2).entries.all()
    phone.goto(f"{player.card_path}?opponent={opponent.badge}")
    box, advice = (phone.locator(x).bounding_box() for x in (".challenge", "#challenge-advice"))
    assert advice["y"] + advice["height"] < box["y"] + box["height"]
