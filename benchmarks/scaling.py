"""Commands and one result at 500 players with 5,000 matches, and then at ten times both.

python -m benchmarks.scaling
"""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from http import HTTPStatus
from statistics import median

from benchmarks.events import (
    SLUG,
    Player,
    answering,
    database_name,
    new_pairs,
    players_of,
    scratch_installation,
    write_files,
)
from benchmarks.phone import Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import Installation

SIZES = [(500, 5_000), (5_000, 50_000)]
RESULTS_TIMED = 100
DROP_AND_RETURN = ["drop", "reinstate"] * 2
PEAK_UNITS_A_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def cost_of(installation: Installation, *arguments: object) -> Cost:
    """Of a whole `event` command, Python's start included."""
    start = time.perf_counter()
    with installation.start("event", *arguments, stdout=subprocess.DEVNULL, stderr=None) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"MISSED  event {arguments[0]} failed.")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / PEAK_UNITS_A_MEGABYTE)


def run_commands(installation: Installation, players: int, matches: int) -> dict[str, Cost]:
    folder = installation.folder.parent
    roster, results = write_files(folder, players=players, matches=matches)
    installation.run("event", "create", SLUG, "--format", "free-for-all")
    return {
        "import-players": cost_of(installation, "import-players", SLUG, roster),
        "import-results": cost_of(installation, "import-results", SLUG, results),
        "standings": cost_of(installation, "standings", SLUG, "--json"),
        "matches as CSV": cost_of(installation, "matches", SLUG, "--output", folder / "out.csv"),
        "export": cost_of(installation, "export", SLUG, folder / "event.json"),
    }


async def time_results(events: list[tuple[int, list[Player]]]) -> list[float]:
    """The median for a report and its confirmation. The events take turns, to share any noise."""
    turns = [(Phone(port), new_pairs(players), []) for port, players in events]
    for _ in range(RESULTS_TIMED):
        for phone, pairs, times in turns:
            player, opponent = next(pairs)
            start = time.perf_counter()
            report = await phone.report(player, opponent)
            if (await phone.confirm(opponent, report.json["id"])).status != HTTPStatus.OK:
                raise SystemExit("MISSED  A result was not recorded.")
            times.append(time.perf_counter() - start)
    for phone, _pairs, _times in turns:
        phone.hang_up()
    return [median(times) for _phone, _pairs, times in turns]


def judge_command(name: str, small: Cost, large: Cost, verdicts: Verdicts) -> None:
    ratio = large.seconds / small.seconds
    verdicts.judge(
        ratio <= 12 and large.megabytes < 500,
        f"{name}: {small.seconds:.2f} s, then {large.seconds:.2f} s, {ratio:.1f} times, "
        f"in {large.megabytes:.0f} MB",
        target="at most 12 times, under 500 MB",
    )


def main() -> None:
    verdicts = Verdicts(f"500 players and 5,000 matches, then ten times both, {database_name()}")
    with ExitStack() as stack:
        installations = [stack.enter_context(scratch_installation()) for _ in SIZES]
        small, large = (
            run_commands(each, *size) for each, size in zip(installations, SIZES, strict=True)
        )
        for name in small:
            judge_command(name, small[name], large[name], verdicts)

        drop = median(
            cost_of(installations[0], verb, SLUG, "#1").seconds for verb in DROP_AND_RETURN
        )
        verdicts.judge(drop < 1, f"A small command: {drop:.2f} s", target="under 1 s")

        events = [
            (stack.enter_context(answering(each)).port, players_of(each)) for each in installations
        ]
        quick, slow = asyncio.run(time_results(events))
        verdicts.judge(
            slow <= 1.5 * quick,
            f"One result: {quick * 1000:.1f} ms, then {slow * 1000:.1f} ms, "
            f"{slow / quick:.2f} times",
            target="at most 1.5 times",
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
