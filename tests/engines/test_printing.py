"""Sheets as WebKit and Firefox really print them."""

import base64
import json
import select
import subprocess
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp

from tests.engines import browsers
from tests.hall import event_of, staff_of

PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}
# In inches, from the top and clockwise. Safari prints inside whatever its printer has.
MARGINS = {"narrow": (0.25, 0.25, 0.25, 0.25), "deep foot": (0.25, 0.25, 0.56, 0.25)}
DOTS_AN_INCH = 200


@pytest.fixture(params=["narrow", "deep foot", "firefox"])
def printer(request):
    return request.param


@pytest.fixture
def engine(printer):
    return "firefox" if printer == "firefox" else "webkit"


@pytest.fixture(scope="module")
def webkit_printer(tmp_path_factory, display):
    command = ["/usr/bin/python3", "-I", Path(__file__).with_name("webkit_print.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with browsers.running(command, tmp_path_factory.mktemp("printer"), display, **pipes) as process:
        yield process


@pytest.fixture
def event(venue, client):
    event = event_of(14, "single-elimination", self_join=True)
    client.force_login(staff_of(event), backend="django.contrib.auth.backends.ModelBackend")
    venue.cookie = f"sessionid={client.cookies['sessionid'].value}"
    return event


@pytest.fixture
def print_out(request, printer, venue, event, tmp_path):
    def in_firefox(url, millimetres):
        driver, (width, height) = request.getfixturevalue("firefox"), millimetres
        driver.get(url)
        printed = driver.execute(
            "printPage", {"page": {"width": width / 10, "height": height / 10}}
        )
        return base64.b64decode(printed["value"])

    def in_webkit(url, millimetres):
        process, file = request.getfixturevalue("webkit_printer"), tmp_path / "sheet.pdf"
        file.unlink(missing_ok=True)
        job = {"url": url, "file": str(file), "millimetres": millimetres}
        print(json.dumps(job | {"margins": MARGINS[printer]}), file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], browsers.START_SECONDS)[0]
        assert process.stdout.readline()
        return file.read_bytes()

    def print_out(kind, paper):
        url = f"{venue.url}/desk/events/{event.slug}/print/{kind}/?paper={paper}"
        send = in_firefox if printer == "firefox" else in_webkit
        pdf = send(url, PAPERS[paper][:: -1 if kind == "brackets" else 1])
        return pypdfium2.PdfDocument(pdf)

    return print_out


def codes_on(page):
    image = page.render(scale=DOTS_AN_INCH / 72).to_pil()
    return zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)


def pitch(codes):
    """The inches from one to the next, across and down."""
    corners = [code.position.top_left for code in codes]
    across, down = ([getattr(each, axis) / DOTS_AN_INCH for each in corners] for axis in "xy")
    return [min(at - min(row) for at in row if at - min(row) > 1) for row in (across, down)]


@pytest.mark.parametrize(
    ("kind", "paper", "a_page", "size"),
    [
        ("badges", "letter", [6, 6, 2], (4, 3)),
        ("badges", "a4", [6, 6, 2], (96 / 25.4, 72 / 25.4)),
        ("buttons", "a4", [9, 5], (2.625, 3.025)),
    ],
)
def test_what_is_cut_out_is_its_true_size_and_scans(print_out, kind, paper, a_page, size):
    codes = [codes_on(page) for page in print_out(kind, paper)]

    assert pitch(codes[0]) == pytest.approx(size, abs=0.02)
    assert list(map(len, codes)) == a_page


def test_no_sheet_runs_over_its_page(print_out):
    for kind, paper, pages, last_words in [
        ("scorecards", "letter", 7, "Page 7 of 7"),
        ("match-slips", "a4", 2, "Page 2 of 2"),
        ("brackets", "a4", 1, "Page 1 of 1"),
        ("poster", "letter", 1, "/join/"),
    ]:
        pdf = print_out(kind, paper)
        assert len(pdf) == pages, kind
        assert last_words in pdf[pages - 1].get_textpage().get_text_range(), kind
