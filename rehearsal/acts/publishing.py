from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from rehearsal.audit import audit_season, hold, season_of
from rehearsal.props.api import Row
from rehearsal.props.browser import follow, press
from rehearsal.props.server import PATIENCE_SECONDS
from rehearsal.props.site import rows_from
from rehearsal.reckoning.common import Standings
from rehearsal.weekend import Event, Series, Weekend

DASH = "\N{EN DASH}"


def publish_the_weekend(weekend: Weekend) -> None:
    """The series becomes a site, whose own pages are audited."""
    audit_season(weekend, weekend.convention)
    publish(weekend, weekend.convention, weekend.convention.events)


def publish(weekend: Weekend, series: Series, events: list[Event]) -> None:
    site = _download(weekend, series)
    season = {
        badge: {
            "rank": row["rank"],
            "Points": str(row["points"]),
            "Events": str(row["events"]),
            "Average": row["average"] or DASH,
        }
        for badge, row in season_of(series).items()
    }
    hold(weekend, f"the site of {series.name}", list(rows_from(site / "index.html")), season)
    for event in events:
        pages = [site / f"event-{event.slug}" / name for name in ("standings.html", "index.html")]
        rows = list(rows_from(next(filter(Path.exists, pages))))  # A bracket's index is its tree.
        hold(weekend, f"the site of {event.name}", rows, _as_printed(event))

    secrets = [each["token"] for each in weekend.passes.values()] + ["@example.org", "Surname"]
    everything = "".join(file.read_text(encoding="utf-8") for file in site.rglob("*.html"))
    assert not [each for each in secrets if each in everything], "The site gives something away."
    with weekend.devices.phone() as phone:
        phone.context.set_offline(True)
        phone.goto((site / "index.html").as_uri())
        weekend.look(phone, f"{series.slug}-site")
        follow(phone, events[0].name)
        expect(phone.get_by_role("heading", name=events[0].name, exact=True)).to_be_visible()


def _download(weekend: Weekend, series: Series) -> Path:
    desk, site = weekend.desk, weekend.folder / series.slug
    desk.goto(f"/desk/series/{series.slug}/share/")
    desk.set_default_timeout(3000 * PATIENCE_SECONDS)
    with desk.expect_download() as download:
        press(desk, "Download the site")
    with ZipFile(download.value.path()) as archive:
        archive.extractall(site)
    return min(site.rglob("index.html"), key=lambda file: len(file.parts)).parent


def _as_printed(event: Event) -> Standings:
    """The page adds up a player's matches and rounds over all the stages."""
    stages = [event.reckon(event.ledger), *(rows for _ledger, rows in event.earlier_stages)]
    printed: Standings = {}
    for badge, row in stages[0].items():
        printed[badge] = {"rank": row["rank"]}
        own = [row] + [stage[badge] for stage in stages[1:] if badge in event.ledger.players]
        if "matches_won" in row:
            matches = _sums(own, "matches_won", "matches_lost", "matches_drawn")
            printed[badge]["Matches"] = matches.removesuffix(f"{DASH}0")
            printed[badge]["Rounds"] = _sums(own, "rounds_won", "rounds_lost")
    return printed


def _sums(rows: list[Row], *keys: str) -> str:
    return DASH.join(str(sum(row[key] for row in rows)) for key in keys)
