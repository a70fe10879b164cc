"""Exports an event of each format, and restores it into an empty data folder, by real commands.

python -m benchmarks.round_trip [FORMAT | large]...
"""

import json
import sys

from benchmarks.events import SLUG, create_event, database_name, scratch_installation, write_files
from benchmarks.scaling import cost_of
from benchmarks.verdicts import Verdicts
from brawlboard.core.limits import MEGABYTE
from tests.brawlboard.installations import Installation
from tournaments.formats import FORMATS

PLAYERS = 8
LARGE = "large"
LARGE_PLAYERS, LARGE_MATCHES = 5_000, 50_000
MEGABYTES_ALLOWED = 500
ROUND_BY_ROUND = {"swiss", "tables"}
PICKS = ["Avis", "Hammer", "Bauer", "Stark", "Clare", "Kith"]


def read(installation: Installation, what: str) -> list[dict]:
    return json.loads(installation.run("event", what, SLUG, "--json"))[what]


def state(installation: Installation) -> tuple[list[dict], list[dict]]:
    return read(installation, "standings"), read(installation, "matches")


def play(installation: Installation, format: str, matches: list[dict]) -> None:
    """The first player wins, in one round alone: a round robin opens them all at once."""
    due = [match for match in matches if match["status"] == "open"]
    due = [match for match in due if match["round"] == due[0]["round"]]
    if FORMATS[format].multiplayer:
        rows = ["table,result", *(f"{m['table']},winner {m['players'][0]}" for m in due)]
    else:
        rows = ["player,opponent,result,player_fighter,opponent_fighter"]
        for match in due:
            pick = PICKS[match["round"] - 1] if format == "swiss-6" else ""
            rows.append(",".join([*match["players"], "WLW", pick, pick]))
    file = installation.folder.with_name("played.csv")
    file.write_text("\n".join(rows))
    installation.run("event", "import-results", SLUG, file)


def start(installation: Installation, format: str) -> None:
    if not FORMATS[format].paired:
        create_event(installation, players=PLAYERS, matches=20)
        return
    roster, _results = write_files(installation.folder.parent, players=PLAYERS, matches=0)
    if format == "swiss-6":
        roster.write_text("\n".join(["name", *(f"Player {n}" for n in range(PLAYERS))]))
    installation.run("event", "create", SLUG, "--format", format, "--set", "wins_needed=2")
    installation.run("event", "import-players", SLUG, roster)
    installation.run("event", "pair", SLUG)
    play(installation, format, read(installation, "matches"))


def next_pairings(installation: Installation, format: str, matches: list[dict]) -> list[tuple]:
    if format in ROUND_BY_ROUND:
        installation.run("event", "pair", SLUG)
    else:
        play(installation, format, matches)
    due = (match for match in read(installation, "matches") if match["status"] == "open")
    return [(match["id"], match["table"], match["players"]) for match in due]


def try_format(verdicts: Verdicts, format: str) -> None:
    with scratch_installation() as original, scratch_installation() as copy:
        file = original.folder.with_name("event.json")
        start(original, format)
        original.run("event", "export", SLUG, file)
        copy.run("event", "restore", file)
        standings, matches = state(original)
        same, pairings = state(copy) == (standings, matches), []
        if FORMATS[format].paired:
            pairings = next_pairings(original, format, matches)
            same &= bool(pairings) and pairings == next_pairings(copy, format, matches)
    counts = f"{len(standings)} standings, {len(matches)} matches, {len(pairings)} next pairings"
    verdicts.judge(same, f"{format}: {counts}", target="the same in the copy")


def try_large(verdicts: Verdicts) -> None:
    with scratch_installation() as original, scratch_installation() as copy:
        folder = original.folder.parent
        roster, results = write_files(folder, players=LARGE_PLAYERS, matches=LARGE_MATCHES)
        original.run("event", "create", SLUG, "--format", "free-for-all")
        original.run("event", "import-players", SLUG, roster)
        cost_of(original, "import-results", SLUG, results)  # Unlike `run`, it waits however long.
        first, second = (each.folder.with_name("event.json") for each in (original, copy))
        costs = {"export": cost_of(original, "export", SLUG, first)}
        costs["restore"] = cost_of(copy, "restore", first)
        cost_of(copy, "export", SLUG, second)
        size = f"{LARGE_MATCHES:,} matches in {first.stat().st_size / MEGABYTE:.0f} MB"
        same = first.read_bytes() == second.read_bytes()
    verdicts.judge(same, size, target="the copy exports the same bytes")
    for name, cost in costs.items():
        measured = f"{name}: {cost.seconds:.1f} s and {cost.megabytes:.0f} MB"
        verdicts.judge(cost.megabytes < MEGABYTES_ALLOWED, measured, target="under 500 MB")


def main() -> None:
    verdicts = Verdicts(f"Export and restore, on {database_name()}")
    for name in sys.argv[1:] or [*FORMATS, LARGE]:
        if name == LARGE:
            try_large(verdicts)
        else:
            try_format(verdicts, name)
    verdicts.exit()


if __name__ == "__main__":
    main()
