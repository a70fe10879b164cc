"""The cached standings page beside the same page rendered each time, and beside /healthz.

python -m benchmarks.throughput [--seconds 5]

It needs wrk. The cases take turns for three rounds, and each figure is the median.
"""

import argparse
import asyncio
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.events import (
    STANDINGS_PATH,
    Player,
    answering,
    create_event,
    database_name,
    new_pairs,
    scratch_installation,
)
from benchmarks.phone import Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import RunningServer

ROUNDS = 3
CONNECTIONS = 32
# A query that nobody has sent before has no cached page, though it shares the version's ranking.
NEVER_THE_SAME_QUERY = """
local sent = 0
function request()
    sent = sent + 1
    return wrk.format(nil, wrk.path .. "&n=" .. sent)
end
"""


async def requests_a_second(url: str, seconds: int, *options: str | Path) -> float:
    wrk = await asyncio.create_subprocess_exec(
        *("wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "--timeout=10"),
        *("-H", "Accept-Encoding: gzip", *options, url),
        stdout=asyncio.subprocess.PIPE,
    )
    output = (await wrk.communicate())[0].decode()
    rate = re.search(r"Requests/sec:\s*([\d.]+)", output)
    if not rate or "Non-2xx" in output or "Socket errors" in output:
        raise SystemExit(f"MISSED  Some requests failed.\n{output}")
    return float(rate[1])


async def record_a_result_each_second(
    phone: Phone, pairs: Iterator[tuple[Player, Player]], seconds: int
) -> None:
    for _ in range(seconds):
        next_second = asyncio.create_task(asyncio.sleep(1))
        player, opponent = next(pairs)
        report = await phone.report(player, opponent)
        if (await phone.confirm(opponent, report.json["id"])).json["status"] != "confirmed":
            raise SystemExit("MISSED  A result was not recorded.")
        await next_second


async def measure(server: RunningServer, players: list[Player], seconds: int) -> dict[str, float]:
    script = server.log.with_name("rendered.lua")
    script.write_text(NEVER_THE_SAME_QUERY)
    page, phone, pairs = server.url + STANDINGS_PATH, Phone(server.port), new_pairs(players)
    rates = defaultdict(list)
    for turn in range(ROUNDS):
        unchanged = f"If-None-Match: {(await phone.poll(STANDINGS_PATH)).headers['etag']}"
        rates["cached"].append(await requests_a_second(page, seconds))
        rates["304"].append(await requests_a_second(page, seconds, "-H", unchanged))
        rates["healthz"].append(await requests_a_second(f"{server.url}/healthz", seconds))
        phone.hang_up()
        live, _ = await asyncio.gather(
            requests_a_second(page, seconds), record_a_result_each_second(phone, pairs, seconds)
        )
        rates["live"].append(live)
        rates["rendered"].append(await requests_a_second(f"{page}?{turn}", seconds, "-s", script))
        await phone.poll(f"{STANDINGS_PATH}?after={turn}")  # Waits out those that wrk abandoned.
    phone.hang_up()
    return {case: median(each) for case, each in rates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=5, help="for each case in each round")
    seconds = parser.parse_args().seconds
    if not shutil.which("wrk"):
        raise SystemExit("This benchmark needs wrk.")
    verdicts = Verdicts(f"Requests a second at 500 players and 5,000 matches, {database_name()}")
    with scratch_installation() as installation:
        players = create_event(installation, players=500, matches=5000)
        with answering(installation) as server:
            rates = asyncio.run(measure(server, players, seconds))

    cached, rendered, live, health = (rates[k] for k in ("cached", "rendered", "live", "healthz"))
    verdicts.note(f"An unchanged poll: {rates['304']:,.0f}")
    verdicts.judge(
        cached >= 50 * rendered,
        f"Cached {cached:,.0f}, rendered each time {rendered:,.0f}: {cached / rendered:.0f} times",
        target="at least 50 times",
    )
    verdicts.judge(
        live >= health / 2,
        f"With a result each second {live:,.0f}, /healthz {health:,.0f}: {live / health:.1f} times",
        target="at least half",
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
