"""A thousand phones poll every 5 s, while 500 players record ten results a second.

python -m benchmarks.full_hall [--seconds 60] [--results 10] [--workers 1] [--stalled N]
                               [--mixed [--arrival 60]]

Each result is a report and the opponent's confirmation, and so two new versions of every page.
"""

import argparse
import asyncio
import re
import resource
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable
from http import HTTPStatus
from random import Random
from statistics import median, quantiles

from benchmarks.events import (
    API_PATH,
    STANDINGS_PATH,
    Player,
    answering,
    create_event,
    database_name,
    new_pairs,
    scratch_installation,
)
from benchmarks.phone import CONNECTION_FAILURES, PATIENCE_SECONDS, Answer, Phone
from benchmarks.verdicts import Verdicts

PHONES, PLAYERS, MATCHES = 1000, 500, 5000
POLL_SECONDS = 5
MATCHES_SHOWN = re.compile(r"<dt>Matches</dt><dd>(\d+)")

Sighting = tuple[int, float]  # How many matches a phone was shown, and when.


class Hall:
    def __init__(self, port: int, seconds: int) -> None:
        self.port, self.seconds = port, seconds
        self.start = time.monotonic()
        self.errors: Counter[str] = Counter()
        self.polls: list[float] = []
        self.card_polls: list[float] = []
        self.writes: list[float] = []
        self.counted_at: list[float] = []
        self.screens: list[list[Sighting]] = []

    async def watch(self, path: str, offset: float) -> None:
        """Goes on for two polls after the last result, so that each has its chance to be seen."""
        phone, screen = Phone(self.port), []
        if path.partition("?")[0] == STANDINGS_PATH:
            self.screens.append(screen)
        times = self.card_polls if "/card/" in path else self.polls
        while offset < self.seconds + 2 * POLL_SECONDS:
            answer = await self.timed(phone.poll(path), await self.wait_for(offset), times)
            offset = max(offset + POLL_SECONDS, time.monotonic() - self.start)  # As live.js does.
            if answer and (shown := MATCHES_SHOWN.search(answer.text)):
                screen.append((int(shown[1]), time.monotonic()))
        phone.hang_up()

    async def play(self, player: Player, opponent: Player, offset: float) -> None:
        phone, due = Phone(self.port), await self.wait_for(offset)
        if report := await self.timed(phone.report(player, opponent), due, self.writes):
            confirmation = phone.confirm(opponent, report.json["id"])
            if await self.timed(confirmation, time.monotonic(), self.writes):
                self.counted_at.append(time.monotonic())
        phone.hang_up()

    async def stall(self, player: Player) -> None:
        """Sends half a report and goes quiet, as a phone at the edge of the wifi does."""
        _, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"POST {API_PATH}/results HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 50\r\n"
            f'Authorization: Bearer {player.token}\r\n\r\n{{"opponent'.encode()
        )
        await self.wait_for(self.seconds)
        writer.close()

    def longest_unseen(self) -> float:
        """Over every result and every phone on the standings, the longest wait to be shown it.

        The Nth result to be acknowledged is taken as shown by a page that counts N new matches.
        """
        longest = 0.0 if self.counted_at else float("inf")
        for screen in self.screens:
            for count, counted_at in enumerate(self.counted_at, start=MATCHES + 1):
                first = bisect_left(screen, (count, 0))
                seen_at = screen[first][1] if first < len(screen) else float("inf")
                longest = max(longest, seen_at - counted_at)
        return longest

    async def wait_for(self, offset: float) -> float:
        await asyncio.sleep(self.start + offset - time.monotonic())
        return self.start + offset

    async def timed(self, request: Awaitable[Answer], due: float, times: list) -> Answer | None:
        """Timed from when it was due, so that falling behind cannot hide a delay."""
        try:
            answer = await request
        except CONNECTION_FAILURES as failure:
            self.errors[type(failure).__name__] += 1
            return None
        finally:
            times.append(time.monotonic() - due)
        if answer.status >= HTTPStatus.BAD_REQUEST:
            self.errors[str(answer.status)] += 1
            return None
        return answer


def mixed_pages(phones: int) -> list[str]:
    """For those who are not on a card, and look at the standings in several ways."""
    paths = [f"{STANDINGS_PATH}?page={2 + number % 9}" for number in range(50)]
    paths += [f"{STANDINGS_PATH}?q=Player+{100 + number}" for number in range(25)]
    paths += [f"{API_PATH}/standings"] * 5
    return paths + [STANDINGS_PATH] * (phones - len(paths))


async def fill_hall(port: int, players: list[Player], options: argparse.Namespace) -> Hall:
    await Phone(port).poll(STANDINGS_PATH)  # The event has been on for hours, so it has been seen.
    hall, rng, pairs = Hall(port, options.seconds), Random(1), new_pairs(players)
    cards = [player.card_path for player in players] if options.mixed else []
    paths = mixed_pages(PHONES - len(cards)) if options.mixed else [STANDINGS_PATH] * PHONES
    results = range(options.seconds * options.results)
    everyone = asyncio.gather(
        *(hall.watch(path, rng.uniform(0, POLL_SECONDS)) for path in paths),
        *(hall.watch(path, rng.uniform(0, options.arrival)) for path in cards),
        *(hall.play(*next(pairs), number / options.results) for number in results),
        *(hall.stall(rng.choice(players)) for _ in range(options.stalled)),
    )
    try:
        await asyncio.wait_for(everyone, options.seconds + 3 * POLL_SECONDS + PATIENCE_SECONDS)
    except TimeoutError:
        hall.errors["fell too far behind"] += 1
    return hall


def judge(hall: Hall, results_a_second: int, verdicts: Verdicts) -> None:
    timings = {"Public polls": hall.polls, "Cards": hall.card_polls, "Writes": hall.writes}
    requests, errors = sum(map(len, timings.values())), dict(hall.errors) or "none"
    verdicts.judge(not hall.errors, f"Errors in {requests:,} requests: {errors}", target="none")
    for kind, times in timings.items():
        if not times:
            continue
        p99 = quantiles(times, n=100)[-1] * 1000
        measured = f"{kind}: median {median(times) * 1000:.1f} ms, p99 {p99:.0f} ms"
        verdicts.judge(p99 < 250, measured, target="p99 under 250 ms")
    rate = len(hall.counted_at) / (max(hall.counted_at, default=time.monotonic()) - hall.start)
    kept_up = round(rate) >= results_a_second
    verdicts.judge(kept_up, f"{rate:.1f} results a second", target=str(results_a_second))
    unseen = hall.longest_unseen()
    verdicts.judge(unseen <= 6, f"Each result on every phone within {unseen:.2f} s", target="6 s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--mixed", action="store_true", help="poll cards and other pages too")
    parser.add_argument("--arrival", type=int, default=60, help="seconds in which the cards open")
    parser.add_argument("--stalled", type=int, default=0, help="phones stuck in mid-report")
    parser.add_argument("--results", type=int, default=10, help="a second")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 4 * PHONES), ceiling))

    pages = "cards and standings" if options.mixed else "the standings"
    verdicts = Verdicts(f"{PHONES:,} phones on {pages}, {database_name()}")
    with scratch_installation() as installation:
        players = create_event(installation, players=PLAYERS, matches=MATCHES)
        with answering(installation, "--workers", options.workers) as server:
            hall = asyncio.run(fill_hall(server.port, players, options))
    judge(hall, options.results, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
