"""Sheets as Chromium really prints them."""

from urllib.parse import urlencode

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.hall import event_of, picture, play, staff_of
from tests.sweeps import slow
from tournaments.display.queries.bracket import draw_bracket
from tournaments.display.queries.pairings import Pairings
from tournaments.display.services import give_award
from tournaments.events.services import finish_event
from tournaments.paper.art import set_player_art

POINTS = {"letter": (612, 792), "a4": (595, 842)}
PIXELS_AN_INCH = 96
NAMES = [
    "Ada",
    "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff the Third of Lower Saxony and its Environs",
    "山田太郎",
    "محمد عبد الرحمن",
    "अनुराधा श्रीवास्तव",
    "龘" * 100,
    "W" * 100,
    "Christopher Montgomery",
    "Noor Haddad",
    "WILHELMINA",
    "Zoë 🎲",
]
# Whatever pokes out of the box that is meant to hold it.
SPILLS = """() => [[".fit", ".name-box, .name-cell"], [".cut > *, .circle", ".cut"], [".pin__face > *", ".pin__face"], [".paper__body > *, .certificate > *", ".paper__body"]]
    .flatMap(([inner, outer]) => [...document.querySelectorAll(inner)].filter((element) => {
        const a = element.getBoundingClientRect();
        const b = element.closest(outer)?.getBoundingClientRect() ?? a;
        return Math.max(b.top - a.top, a.bottom - b.bottom, b.left - a.left, a.right - b.right) > 2;
    })).map((element) => element.className + ": " + element.textContent.trim().slice(0, 30))"""  # noqa: E501


@pytest.fixture
def print_out(laptop, sign_in):
    """Leaves the page as it is laid out on paper, and gives its PDF."""
    signed_in = set()

    def print_out(event, kind, query=""):
        if event not in signed_in:
            sign_in(laptop, staff_of(event))
            signed_in.add(event)
        laptop.emulate_media(media="print")
        laptop.goto(f"/desk/events/{event.slug}/print/{kind}/?{query}")
        return pypdfium2.PdfDocument(laptop.pdf(prefer_css_page_size=True))

    return print_out


def codes_on(page):
    image = page.render(scale=300 / 72).to_pil()
    return {code.text for code in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)}


def inches(element):
    box = element.bounding_box()
    return pytest.approx((box["width"] / PIXELS_AN_INCH, box["height"] / PIXELS_AN_INCH), abs=0.01)


@slow
def test_printed_codes_scan_and_badges_are_their_true_size(print_out, laptop, settings):
    settings.LAN_URL = site = "http://192.168.8.20:8000"
    event = event_of(NAMES[:6], slug="the-dragons-tear-24-hour-brawl", self_join=True)
    entries = list(event.entries.all())
    set_player_art(entry=entries[0], content=picture(), name="art.png", by=None)
    challenges = {site + entry.challenge_path for entry in entries}

    badges = print_out(event, "badges", "paper=letter")[0]
    assert codes_on(badges) == challenges
    assert inches(laptop.locator(".badge").first) == (4, 3)
    assert laptop.locator(".art").evaluate("image => image.naturalWidth") == 40
    text = badges.get_textpage().get_text_range()
    assert all(each in text for each in ("山田太郎", "#3", "Avis", entries[2].challenge_code))

    assert codes_on(print_out(event, "buttons", "paper=a4")[0]) == challenges
    assert inches(laptop.locator(".pin__face").first) == (2.25, 2.25)
    assert inches(laptop.locator(".pin").first) == (2.625, 2.625)

    assert codes_on(print_out(event, "private-slips")[0]) == {site + e.card_path for e in entries}
    assert codes_on(print_out(event, "poster")[0]) == {f"{site}/events/{event.slug}/join/"}


@slow
def test_the_poster_joins_the_wifi_and_then_opens_the_event(print_out, settings):
    settings.LAN_URL = site = "http://192.168.8.20:8000"
    event = event_of(NAMES[:2], self_join=True)
    join = f"{site}/events/{event.slug}/join/"
    wifi = urlencode({"wifi": 'Café; "Bo"', "wifi_password": r"a:b,c\d <i> "})
    code = r"WIFI:T:WPA;S:Café\; \"Bo\";P:a\:b\,c\\d <i> ;;"

    [poster] = print_out(event, "poster", wifi)
    assert codes_on(poster) == {code, join}
    found = zxingcpp.read_barcodes(poster.render(scale=4).to_pil())
    assert code.encode() in {each.bytes for each in found}
    assert r"a:b,c\d <i>" in poster.get_textpage().get_text_range()
    assert codes_on(print_out(event, "poster")[0]) == {code, join}  # It is remembered.
    assert codes_on(print_out(event, "poster", "wifi=Inn")[0]) == {"WIFI:T:nopass;S:Inn;;", join}
    assert codes_on(print_out(event, "poster", "wifi=")[0]) == {join}


@slow
def test_every_sheet_fills_its_own_pages_and_no_name_spills(print_out, laptop):
    names = [*NAMES, *(f"Player {number}" for number in range(21))]
    event = event_of(names, "single-elimination", name=NAMES[1], prize="A tankard " * 20)
    event.entries.filter(badge=2).update(recipe="(4) p(8/12) (X,X) s(20) r(6) r(8) rz(10) r(12)")
    finished = event_of([NAMES[5], "Bo"], name=NAMES[1], prize="A tankard " * 20)
    play(finished, "#1", "#2", "WW")
    give_award(entry=finished.entries.first(), title="Best hat", by=None)
    finish_event(event=finished)

    for kind, paper, query, pages in [
        ("badges", "a4", "badges=1-11", 2),
        ("buttons", "letter", "badges=1-11", 2),
        ("private-slips", "letter", "badges=1-11", 2),
        ("scorecards", "letter", "pages=1,3-4", 3),
        ("blank-scorecards", "a4", "copies=2", 2),
        ("match-slips", "letter", "", 4),
        ("blank-match-slips", "a4", "", 1),
        ("pairings", "letter", "", 2),
        ("standings", "letter", "", 2),
        ("poster", "letter", "", 1),
        ("poster", "letter", f"wifi={'W' * 32}&wifi_password={'W' * 63}", 1),
        ("brackets", "letter", "", len(draw_bracket(Pairings(event.stage)))),
        ("certificate", "a4", "", 1),
        ("awards", "letter", "", 1),
    ]:
        is_honour = kind in ("certificate", "awards")
        pdf = print_out(finished if is_honour else event, kind, f"paper={paper}&{query}")
        size = POINTS[paper][:: -1 if is_honour or kind == "brackets" else 1]
        assert [tuple(map(round, page.get_size())) for page in pdf] == [size] * pages, kind
        assert laptop.evaluate(SPILLS) == [], kind


def test_print_takes_in_a_range_that_was_typed_but_not_yet_previewed(laptop, sign_in):
    event = event_of(14)
    sign_in(laptop, staff_of(event))
    laptop.add_init_script(
        "print = () => (document.body.dataset.printed = document.querySelectorAll('.paper').length)"
    )
    laptop.goto(f"/desk/events/{event.slug}/print/badges/")
    laptop.get_by_label("Only these pages").fill("2-3")
    laptop.get_by_role("button", name="Print 3 pages").click()
    expect(laptop.locator("body")).to_have_attribute("data-printed", "2")


@slow
def test_print_takes_in_a_wifi_password_and_keeps_it_out_of_the_address(laptop, sign_in):
    event = event_of(2)
    sign_in(laptop, staff_of(event))
    laptop.add_init_script("print = () => (document.body.dataset.printed = 'yes')")
    laptop.goto(f"/desk/events/{event.slug}/print/poster/")
    laptop.get_by_label("Wifi name").fill("Inn")
    laptop.get_by_label("Wifi password").fill("sesame-1234")
    laptop.get_by_role("button", name="Print 1 page").click()
    expect(laptop.locator("body")).to_have_attribute("data-printed", "yes")
    expect(laptop.locator(".paper")).to_contain_text("sesame-1234")
    assert laptop.url.endswith("/poster/")


@slow
def test_the_print_pages_are_accessible(laptop, sign_in, assert_accessible):
    event = event_of(NAMES[:2], "single-elimination")
    set_player_art(entry=event.entries.first(), content=picture(), name="art.png", by=None)
    sign_in(laptop, staff_of(event))
    for page in ("", "art/", "badges/", "scorecards/?badges=1", "standings/", "poster/"):
        laptop.goto(f"/desk/events/{event.slug}/print/{page}")
        assert_accessible(laptop)
