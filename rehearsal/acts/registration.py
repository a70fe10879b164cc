import re
from math import ceil

import pypdfium2
import zxingcpp

from rehearsal.audit import audit
from rehearsal.props.attendees import write_spreadsheet, write_ticket_export
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.props.clocks import ZONE
from rehearsal.props.desk import create_event, create_series, import_members, preview_players
from rehearsal.reckoning.free_for_all import MIN_MATCHES
from rehearsal.weekend import Weekend

BADGES_TO_A_PAGE = 6


def open_the_doors(weekend: Weekend) -> None:
    """A ticket site's export becomes a series, with a free-for-all that everyone is in."""
    create_series(weekend, weekend.convention)
    write_ticket_export(weekend.attendees, tickets := weekend.folder / "report-2027.csv")
    import_members(weekend, weekend.convention, tickets)
    members = {badge: each["name"] for badge, each in weekend.passes.items()}
    assert members == {badge: each.name for badge, each in weekend.attendees.items()}
    clocks = weekend.clocks
    create_event(
        weekend,
        weekend.convention,
        weekend.brawl,
        "free-for-all",
        min_matches=MIN_MATCHES,
        timezone=ZONE,
        starts_at=clocks.on_the_wall(clocks.opening),
        ends_at=clocks.on_the_wall(clocks.closing),
    )
    weekend.look(weekend.desk, "new-desk")
    _import_attendees(weekend)
    audit(weekend, weekend.brawl)


def create_account(weekend: Weekend) -> None:
    """An empty laptop gets its organizer."""
    weekend.server.start()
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
    see(desk, f"{len(weekend.attendees)} are new")
    submit(desk, "Import those ticked")
    weekend.look(desk, "roster")
    weekend.brawl.ledger.players += weekend.attendees


def print_badges(weekend: Weekend) -> None:
    """One badge each is printed for the whole weekend, and every code is scanned."""
    desk = weekend.desk
    desk.goto(f"/desk/series/{weekend.convention.slug}/")
    follow(desk, "Name badges")
    weekend.look(desk, "badges")
    pages = pypdfium2.PdfDocument(desk.pdf(prefer_css_page_size=True))
    assert len(pages) == ceil(len(weekend.attendees) / BADGES_TO_A_PAGE)
    scanned = {
        code.text
        for page in pages
        for code in zxingcpp.read_barcodes(page.render(scale=3, grayscale=True).to_pil())
    }
    unread = {link["challenge_url"] for link in weekend.passes.values()} - scanned
    assert not unread, f"These badges do not scan: {unread}"
