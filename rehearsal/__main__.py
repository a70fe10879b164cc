"""Plays the acts in order, and stops at the first thing that goes wrong."""

import argparse
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rehearsal.acts import OPENING, PARTS
from rehearsal.props.attendees import FULL_HALL, SMALL_HALL
from rehearsal.props.browser import Devices
from rehearsal.props.clocks import Clocks
from rehearsal.props.database import PostgreSQL, events_in
from rehearsal.props.server import Server
from rehearsal.weekend import Weekend


def main() -> None:
    parser = argparse.ArgumentParser(prog="rehearsal", description="Run a whole convention.")
    parser.add_argument("--seed", type=int, default=1, help="for the players' dice")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep screenshots here")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="play these parts")
    parser.add_argument("--small", action="store_true", help=f"with {SMALL_HALL} attendees")
    parser.add_argument(
        "--plant-a-double-count", action="store_true", help="in the crowd, to see the audit fail"
    )
    options = parser.parse_args()
    if options.plant_a_double_count and "crowd" not in options.only:
        parser.error("The double count is planted in the crowd, so --only must name that part.")
    acts = OPENING + [act for part in PARTS if part in options.only for act in PARTS[part]]
    postgresql = PostgreSQL(url) if (url := os.environ.get("DATABASE_URL")) else None
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)

    with TemporaryDirectory(prefix="rehearsal-") as scratch, sync_playwright() as playwright:
        folder, clocks = Path(scratch), Clocks.changed_last_night()
        server = Server(data=folder / "first-laptop", zones=folder / "zones", postgresql=postgresql)
        clocks.write_zone(server.zones)
        devices = Devices(playwright, server.url, options.pictures)
        weekend = Weekend(
            folder=folder,
            server=server,
            devices=devices,
            clocks=clocks,
            attendees=SMALL_HALL if options.small else FULL_HALL,
            plants_a_double_count=options.plant_a_double_count,
        )
        try:
            server.take_a_laptop(server.data)
            perform(weekend, acts, options.seed)
            sum_up(weekend)
        except Exception:
            weekend.look(weekend.desk, "desk-when-it-failed")
            print(
                *(each for each in server.log.read_text().splitlines() if "WARNING" not in each),
                sep="\n",
            )
            raise
        finally:
            server.kill()
            if postgresql:
                postgresql.drop_all()


def perform(weekend: Weekend, acts: Sequence[Callable[[Weekend], None]], seed: int) -> None:
    for act in acts:
        started = time.monotonic()
        print(f"{act.__doc__:<88}", end="", flush=True)
        weekend.dice.seed(f"{seed} {act.__name__}")
        act(weekend)
        assert not weekend.devices.problems, weekend.devices.problems
        assert "Traceback" not in weekend.server.log.read_text()
        print(f"{time.monotonic() - started:4.0f} s")


def sum_up(weekend: Weekend) -> None:
    if url := weekend.server.database_url:
        assert weekend.brawl.slug in events_in(url), "The server did not use PostgreSQL."
    if slips := sorted((+weekend.slips).items()):
        print("\nThe crowd:", ", ".join(f"{count} {name}" for name, count in slips) + ".")
    database = "PostgreSQL" if url else "SQLite"
    print(
        f"\nAll {weekend.rows_audited:,} rows of standings agreed with the ledger, on {database}."
    )


if __name__ == "__main__":
    main()
