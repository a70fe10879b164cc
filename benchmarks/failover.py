"""Two servers on one PostgreSQL, and `kill -9` for one of them under load.

POSTGRESQL_OPTIONS= .ci/with-postgresql python -m benchmarks.failover
"""

import asyncio
import time
from dataclasses import dataclass, field
from http import HTTPStatus

from benchmarks.events import (
    STANDINGS_PATH,
    answering,
    create_event,
    database_name,
    scratch_installation,
)
from benchmarks.ledger import Ledger, kill
from benchmarks.phone import CONNECTION_FAILURES, Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import Installation, RunningServer

PHONES_A_SERVER = 4
SECONDS_EACH_SIDE = 5  # Of the kill.
LONGEST_PAUSE_SECONDS = 2


@dataclass
class Record:
    """How one server did."""

    answered_at: list[float] = field(default_factory=list)
    failures: int = 0


async def report_and_look(ledger: Ledger, phone: Phone, until: float, record: Record) -> None:
    while time.monotonic() < until:
        try:
            worked = await ledger.send_one(phone)
            worked = worked and (await phone.poll(STANDINGS_PATH)).status < HTTPStatus.BAD_REQUEST
        except CONNECTION_FAILURES:
            worked = False
        if not worked:
            record.failures += 1
            break
        record.answered_at.append(time.monotonic())
    phone.hang_up()


async def run_load(
    ledger: Ledger, victim: RunningServer, survivor: RunningServer, verdicts: Verdicts
) -> None:
    until = time.monotonic() + 2 * SECONDS_EACH_SIDE
    killed, survived = Record(), Record()
    load = asyncio.gather(
        *(
            report_and_look(ledger, Phone(server.port), until, record)
            for server, record in [(victim, killed), (survivor, survived)]
            for _ in range(PHONES_A_SERVER)
        )
    )
    await asyncio.sleep(SECONDS_EACH_SIDE)
    kill(victim)
    killed_at = time.monotonic()
    await load

    afterwards = [moment for moment in survived.answered_at if moment > killed_at]
    pause = max(b - a for a, b in zip([killed_at, *afterwards], [*afterwards, until], strict=True))
    verdicts.note(f"The killed server had taken {len(killed.answered_at)} reports")
    verdicts.judge(
        bool(killed.answered_at) and not survived.failures and pause < LONGEST_PAUSE_SECONDS,
        f"The other took {len(afterwards)} more, with {survived.failures} errors "
        f"and no pause over {pause * 1000:.0f} ms",
        target="it carries on",
    )


def main() -> None:
    if database_name() != "PostgreSQL":
        raise SystemExit(__doc__)
    verdicts = Verdicts("Two servers on one PostgreSQL, one killed under load")
    with scratch_installation() as first:
        second = Installation(first.folder.with_name("second"), first.variables)
        ledger = Ledger(create_event(first, players=500, matches=0))
        with answering(first, start_new_session=True) as victim, answering(second) as survivor:
            asyncio.run(run_load(ledger, victim, survivor, verdicts))
        ledger.audit(second, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
