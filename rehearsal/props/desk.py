"""What the organizer does at the laptop in more than one act."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from playwright.sync_api import Locator

from rehearsal.ledger import Bout
from rehearsal.props.api import Row
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.weekend import Event, Weekend


def create_event(weekend: Weekend, event: Event, format_name: str, **settings: object) -> None:
    desk = weekend.desk
    desk.goto("/desk/")
    follow(desk, "New event")
    follow(desk, format_name)
    fill(desk, name=event.name, prize=event.prize, **settings)
    weekend.look(desk, f"create-{event.slug}")
    submit(desk, "Create the event")
    see(desk, "Get some players in")


def open_tab(weekend: Weekend, event: Event, tab: str = "") -> None:
    weekend.desk.goto(f"/desk/events/{event.slug}/{tab}")


def preview_players(weekend: Weekend, event: Event, file: Path) -> None:
    open_tab(weekend, event, "players/")
    follow(weekend.desk, "Import from a file")
    weekend.desk.get_by_label("File", exact=True).set_input_files(file)
    submit(weekend.desk, "Preview")


def sign_up(weekend: Weekend, event: Event, badges: Sequence[int]) -> None:
    """Imports a side event's sign-up sheet."""
    people = [weekend.attendees[badge] for badge in badges]
    rows = [(person.badge, person.name, person.fighter) for person in people]
    preview_players(weekend, event, write_csv(weekend, ("Badge", "Name", "Fighter"), rows))
    submit(weekend.desk, "Import those ticked")
    event.ledger.players += badges
    hand_out_links(weekend, event)


def hand_out_links(weekend: Weekend, event: Event) -> None:
    links = json.loads(weekend.server.run("event", "links", event.slug, "--json"))
    event.links = {link["badge"]: link for link in links}


def write_csv(weekend: Weekend, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    file = weekend.folder / "upload.csv"
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows([headings, *rows])
    return file


def upload(weekend: Weekend, event: Event, tab: str, file: Path) -> None:
    open_tab(weekend, event, tab)
    weekend.desk.get_by_label("File", exact=True).set_input_files(file)
    submit(weekend.desk, "Import")


def import_results(weekend: Weekend, event: Event, bouts: Sequence[Bout]) -> None:
    rows = [(f"#{bout.player}", f"#{bout.opponent}", bout.result) for bout in bouts]
    file = write_csv(weekend, ("Player", "Opponent", "Result"), rows)
    upload(weekend, event, "matches/import/", file)
    see(weekend.desk, f"Results imported: {len(bouts)}.")
    event.ledger.bouts += bouts


def table_row(weekend: Weekend, match: Row) -> Locator:
    """A match's line on the Rounds page."""
    link = weekend.desk.locator(f"a[href*='/matches/{match['id']}/']")
    return weekend.desk.locator(".table-row").filter(has=link)


def enter_slip(weekend: Weekend, event: Event, match: Row, result: str) -> Bout:
    """Types a result on the Rounds page, which must be open."""
    row = table_row(weekend, match)
    row.locator("[name=result]").fill(result)
    submit(row, "Enter")
    player, opponent = match["badges"]
    event.ledger.bouts.append(bout := Bout(player, opponent, result))
    return bout


def turn_round(weekend: Weekend, event: Event, match: Row, result: str) -> None:
    open_tab(weekend, event, f"matches/{match['id']}/")
    submit(weekend.desk, f"Entered backwards? Make it {result}")
