"""Plays the acts in order, and stops at the first thing that goes wrong."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rehearsal.acts import ACTS
from rehearsal.props.browser import Devices
from rehearsal.props.clocks import Clocks
from rehearsal.props.server import Server
from rehearsal.weekend import Weekend


def main() -> None:
    parser = argparse.ArgumentParser(prog="rehearsal", description="Run a whole convention.")
    parser.add_argument("--seed", type=int, default=1, help="for the players' dice")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep screenshots here")
    options = parser.parse_args()
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)

    with TemporaryDirectory(prefix="rehearsal-") as scratch, sync_playwright() as playwright:
        folder, clocks = Path(scratch), Clocks.changed_last_night()
        server = Server(data=folder / "first-laptop", zones=folder / "zones")
        clocks.write_zone(server.zones)
        devices = Devices(playwright, server.url, options.pictures)
        weekend = Weekend(
            folder=folder, server=server, devices=devices, clocks=clocks, seed=options.seed
        )
        try:
            perform(weekend)
        except Exception:
            weekend.look(weekend.desk, "desk-when-it-failed")
            print(server.log.read_text())
            raise
        finally:
            server.kill()


def perform(weekend: Weekend) -> None:
    for act in ACTS:
        started = time.monotonic()
        print(f"{act.__doc__:<88}", end="", flush=True)
        act(weekend)
        assert not weekend.devices.problems, weekend.devices.problems
        assert "Traceback" not in weekend.server.log.read_text()
        print(f"{time.monotonic() - started:4.0f} s")
    print(f"\nAll {weekend.rows_audited:,} rows of standings agreed with the ledger.")


if __name__ == "__main__":
    main()
