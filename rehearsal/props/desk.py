"""What the organizer does at the laptop in more than one act."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from playwright.sync_api import Locator, Page

from rehearsal.ledger import Bout
from rehearsal.props.api import Row
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.weekend import Event, Series, Weekend


def create_series(weekend: Weekend, series: Series) -> None:
    weekend.desk.goto("/desk/series/")
    fill(weekend.desk, name=series.name)
    submit(weekend.desk, "Create")


def import_members(weekend: Weekend, series: Series, file: Path) -> None:
    """Also hands out their passes, in place of any others."""
    desk = weekend.desk
    desk.goto(f"/desk/series/{series.slug}/members/")
    _preview(weekend, file)
    weekend.look(desk, f"{series.slug}-members")
    submit(desk, "Import those ticked")
    passes = json.loads(weekend.server.run("series", "links", series.slug, "--json"))
    weekend.passes = {each["badge"]: each for each in passes}


def create_event(
    weekend: Weekend, series: Series, event: Event, format_id: str, **settings: object
) -> None:
    desk = weekend.desk
    desk.goto(f"/desk/new/?series={series.slug}&format={format_id}")
    desk.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
    fill(desk, name=event.name, prize=event.prize, **settings)
    weekend.look(desk, f"create-{event.slug}")
    submit(desk, "Create the event")
    see(desk, "Get some players in")
    series.events.append(event)


def finish(weekend: Weekend, event: Event) -> None:
    open_tab(weekend, event)
    follow(weekend.desk, "Finish")
    submit(weekend.desk, "Finish and crown the champion")
    event.is_finished = True


def open_tab(weekend: Weekend, event: Event, tab: str = "") -> None:
    weekend.desk.goto(f"/desk/events/{event.slug}/{tab}")


def preview_players(weekend: Weekend, event: Event, file: Path) -> None:
    open_tab(weekend, event, "players/")
    _preview(weekend, file)


def _preview(weekend: Weekend, file: Path) -> None:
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


def type_result(desk: Page, bout: Bout) -> None:
    """Into the form under Now."""
    fill(desk, player=f"#{bout.player}", opponent=f"#{bout.opponent}")
    desk.locator("#result-form input[name=result]").fill(bout.result)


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
