import re

import pypdfium2
import zxingcpp

from rehearsal.audit import audit
from rehearsal.props.attendees import COUNT, write_spreadsheet
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.props.clocks import ZONE
from rehearsal.props.desk import create_event, hand_out_links, preview_players
from rehearsal.reckoning.free_for_all import MIN_MATCHES
from rehearsal.weekend import Weekend

BADGES_TO_A_PAGE = 6


def open_the_doors(weekend: Weekend) -> None:
    """An empty laptop gets an organizer, a free-for-all, 300 attendees and their badges."""
    weekend.server.start()
    _create_account(weekend)
    clocks = weekend.clocks
    create_event(
        weekend,
        weekend.brawl,
        "Free-for-all",
        min_matches=MIN_MATCHES,
        timezone=ZONE,
        starts_at=clocks.on_the_wall(clocks.opening),
        ends_at=clocks.on_the_wall(clocks.closing),
    )
    weekend.look(weekend.desk, "new-desk")
    _import_attendees(weekend)
    _print_badges(weekend)
    audit(weekend, weekend.brawl)


def _create_account(weekend: Weekend) -> None:
    desk, password = weekend.desk, weekend.account["password"]
    [link] = re.findall(r"http\S+/setup/\S+", weekend.server.log.read_text())
    desk.goto(link)
    fill(desk, username=weekend.account["username"], password1=password, password2=password)
    desk.get_by_label("Add demo events").uncheck()
    submit(desk, "Create my account")
    weekend.look(desk, "first-visit")


def _import_attendees(weekend: Weekend) -> None:
    desk, file = weekend.desk, weekend.folder / "Registrations FINAL v3.xlsx"
    write_spreadsheet(weekend.attendees, file)
    preview_players(weekend, weekend.brawl, file)
    weekend.look(desk, "import-preview")
    see(desk, f"{COUNT} are new")
    submit(desk, "Import those ticked")
    weekend.look(desk, "roster")
    weekend.brawl.ledger.players += weekend.attendees
    hand_out_links(weekend, weekend.brawl)


def _print_badges(weekend: Weekend) -> None:
    desk = weekend.desk
    follow(desk, "Print")
    follow(desk, "Name badges")
    weekend.look(desk, "badges")
    pages = pypdfium2.PdfDocument(desk.pdf(prefer_css_page_size=True))
    assert len(pages) == COUNT // BADGES_TO_A_PAGE
    scanned = {
        code.text
        for page in pages
        for code in zxingcpp.read_barcodes(page.render(scale=3, grayscale=True).to_pil())
    }
    unread = {link["challenge_url"] for link in weekend.brawl.links.values()} - scanned
    assert not unread, f"These badges do not scan: {unread}"
