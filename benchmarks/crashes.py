"""`kill -9` during a stream of reports, again and again.

python -m benchmarks.crashes [--kills 100]
POSTGRESQL_OPTIONS= .ci/with-postgresql python -m benchmarks.crashes
"""

import argparse
import asyncio
import time
from random import Random

from benchmarks.events import answering, create_event, database_name, scratch_installation
from benchmarks.ledger import Ledger, kill
from benchmarks.phone import Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import RunningServer

PHONES = 4
MOST_REPORTS_A_LIFE = 10


async def report_until_killed(ledger: Ledger, server: RunningServer, rng: Random) -> None:
    """The kill comes some way into a later report, however quick the machine is."""
    enough = len(ledger.acknowledged) + rng.randint(2, MOST_REPORTS_A_LIFE)
    under_way = asyncio.Event()

    async def keep_reporting(phone: Phone) -> None:
        while await ledger.send_one(phone):
            if len(ledger.acknowledged) >= enough or ledger.refused:
                under_way.set()
        under_way.set()

    async def kill_in_midstream() -> None:
        start = time.monotonic()
        await under_way.wait()
        await asyncio.sleep(rng.uniform(0, (time.monotonic() - start) / 2))
        kill(server)

    phones = [Phone(server.port) for _ in range(PHONES)]
    await asyncio.gather(kill_in_midstream(), *map(keep_reporting, phones))


async def send_the_rest(ledger: Ledger, server: RunningServer) -> None:
    phone = Phone(server.port)
    for _ in range(len(ledger.unanswered)):
        await ledger.send_one(phone)
    phone.hang_up()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    verdicts, rng = Verdicts(f"{kills} kills on {database_name()}"), Random(1)
    with scratch_installation() as installation:
        ledger = Ledger(create_event(installation, players=500, matches=0))
        for _ in range(kills):
            with answering(installation, start_new_session=True) as server:
                asyncio.run(report_until_killed(ledger, server, rng))
        with answering(installation) as server:
            asyncio.run(send_the_rest(ledger, server))
        ledger.audit(installation, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
