"""A thousand open scorecards, each on its stream, as card-news.js and live.js keep them.

python -m benchmarks.open_cards hall [--seconds 60] [--results 10] [--workers 1] [--trouble]
python -m benchmarks.open_cards round
python -m benchmarks.open_cards cost
"""

import argparse
import asyncio
import json
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from random import Random
from statistics import median
from typing import Any

from benchmarks.events import (
    API_PATH,
    SLUG,
    STANDINGS_PATH,
    Player,
    answering,
    create_event,
    database_name,
    new_pairs,
    players_of,
    scratch_installation,
    write_files,
)
from benchmarks.full_hall import MATCHES, PHONES, POLL_SECONDS, Hall, judge
from benchmarks.phone import CONNECTION_FAILURES, Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import Installation

CROWD_SECONDS, RECONNECT_SECONDS, BESIDE_A_STREAM_SECONDS = 15, 3, 240  # As in the scripts.
UNHURRIED_SECONDS = 2

chance = Random(1)


class Card:
    def __init__(self, port: int, player: Player, errors: Counter[str]) -> None:
        self.phone, self.player, self.errors = Phone(port), player, errors
        self.news: dict[str, Any] = {}
        self.heard_at = self.rank_at = 0.0
        self.calls: list[float] = []  # When it was told of something to do.
        self.drawings: list[float] = []  # When it was drawn with a report to answer.
        self.reads: list[float] = []
        self.stream: asyncio.StreamWriter | None = None
        self._drawn, self._due = "", asyncio.Event()

    async def open(self) -> None:
        began = time.monotonic()
        try:
            answer = await self.phone.poll(self.player.card_path, pushed=bool(self.news))
        except CONNECTION_FAILURES as failure:
            self.errors[type(failure).__name__] += 1
            return
        self.reads.append(time.monotonic() - began)
        if answer.status not in (200, 304):
            self.errors[str(answer.status)] += 1
        elif answer.status == 200:
            self._drawn = answer.headers["etag"].split('"')[1].partition(".")[0]
            self.drawings += [time.monotonic()] * ("says you lost" in answer.text)

    async def stay(self) -> None:
        await asyncio.gather(self._listen(), self._redraw())

    async def _redraw(self) -> None:
        while True:
            try:
                async with asyncio.timeout(BESIDE_A_STREAM_SECONDS * (0.5 + chance.random())):
                    await self._due.wait()
                self._due.clear()
                if self.news["own"] == self._drawn:
                    continue
                within = 0 if self.news["call"] else UNHURRIED_SECONDS
                within = CROWD_SECONDS if self.news.get("crowded") else within
                await asyncio.sleep(chance.random() * within)
            except TimeoutError:
                pass
            await self.open()

    async def _listen(self) -> None:
        request = (
            f"GET {self.player.card_path}news/ HTTP/1.1\r\n"
            "Host: 127.0.0.1\r\nAccept: text/event-stream\r\n\r\n"
        )
        while True:
            reader, self.stream = await asyncio.open_connection("127.0.0.1", self.phone.port)
            self.stream.write(request.encode())
            while line := await reader.readline():
                if line.startswith(b"data: "):
                    self._hear(json.loads(line[6:]))
            await asyncio.sleep(RECONNECT_SECONDS * (0.5 + chance.random()))

    def _hear(self, changes: dict[str, Any]) -> None:
        now = time.monotonic()
        self.calls += [now] * bool(changes.get("call"))
        self.rank_at = now if "rank" in changes else self.rank_at
        self.news |= changes
        self._drawn = "" if "event" in changes else self._drawn
        if changes.keys() & {"own", "event"}:
            self.heard_at = now
            self._due.set()

    @property
    def is_current(self) -> bool:
        return self.news.get("own") == self._drawn


async def until(holds: Callable[[], bool], patience: float = 60) -> float:
    began = time.monotonic()
    while not holds() and time.monotonic() - began < patience:
        await asyncio.sleep(0.05)
    return time.monotonic() - began


async def open_all(port: int, players: list[Player], verdicts: Verdicts) -> list[Card]:
    errors: Counter[str] = Counter()
    cards = [Card(port, player, errors) for player in players]
    await Phone(port).poll(STANDINGS_PATH)

    async def arrive(card: Card) -> None:
        await asyncio.sleep(chance.uniform(0, 5))
        await card.open()

    began = time.monotonic()
    await asyncio.gather(*map(arrive, cards))
    took = time.monotonic() - began
    verdicts.judge(took <= 10, f"Cards opened within 5 s are served in {took:.1f} s", target="10 s")
    for card in cards:
        card.reads.clear()
    return cards


async def play(hall: Hall, player: Player, opponent: Card, offset: float, waits: list) -> None:
    """The opponent confirms when their card shows the report."""
    phone, due = Phone(hall.port), await hall.wait_for(offset)
    told, drawn = len(opponent.calls), len(opponent.drawings)
    if report := await hall.timed(phone.report(player, opponent.player), due, hall.writes):
        await until(lambda: len(opponent.drawings) > drawn, patience=10)
        seen = (opponent.calls[told:], opponent.drawings[drawn:])
        waits.append([min(each, default=float("inf")) - due for each in seen])
        confirmation = phone.confirm(opponent.player, report.json["id"])
        if await hall.timed(confirmation, time.monotonic(), hall.writes):
            hall.counted_at.append(time.monotonic())
    phone.hang_up()


async def drop_everyone(hall: Hall, cards: list[Card], verdicts: Verdicts) -> None:
    dropped_at = await hall.wait_for(hall.seconds / 2)
    for card in cards:
        card.phone.hang_up()
        assert card.stream
        card.stream.close()
    behind = set(cards)

    def caught_up() -> bool:
        behind.difference_update([c for c in behind if c.heard_at > dropped_at and c.is_current])
        return not behind

    took = await until(caught_up)
    verdicts.judge(took <= 10, f"After every drop, all current in {took:.1f} s", target="10 s")


def megabytes(server: int) -> int:
    listed = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server), "--ppid", str(server)])
    return sum(map(int, listed.split())) // 1024


async def fill_hall(server: Any, players: list[Player], options: Any, verdicts: Verdicts) -> None:
    cards = await open_all(server.port, players, verdicts)
    staying = [asyncio.create_task(card.stay()) for card in cards]
    await until(lambda: all(card.news for card in cards))
    hall, pairs, memory = Hall(server.port, options.seconds), new_pairs(players), []
    card_of, waits = dict(zip(players, cards, strict=True)), list[list[float]]()
    in_all = hall.seconds * options.results

    async def weigh(offset: float) -> None:
        await hall.wait_for(offset)
        memory.append(await asyncio.to_thread(megabytes, server.process.pid))

    async def results() -> float:
        await asyncio.gather(
            *(
                play(hall, player, card_of[opponent], number / options.results, waits)
                for number, (player, opponent) in enumerate(islice(pairs, in_all))
            )
        )
        return time.monotonic()

    ended_at, *_rest = await asyncio.gather(
        results(),
        *(hall.watch(STANDINGS_PATH, chance.uniform(0, POLL_SECONDS)) for _ in range(PHONES)),
        *(weigh(hall.seconds * part / 4) for part in range(1, 5)),
        *(hall.stall(chance.choice(players)) for _ in range(100 * options.trouble)),
        *([drop_everyone(hall, cards, verdicts)] if options.trouble else []),
    )
    hall.errors += cards[0].errors
    hall.card_polls = [seconds for card in cards for seconds in card.reads]
    judge(hall, options.results, verdicts)
    for what, times in zip(("told of", "drawn with"), zip(*waits, strict=True), strict=True):
        p99 = sorted(times)[len(times) * 99 // 100]
        verdicts.judge(
            p99 < 1, f"The opponent's card is {what} a report: p99 {p99:.2f} s", target="1 s"
        )
    final = (await Phone(server.port).poll(f"{API_PATH}/standings")).json["standings"]
    ranks = {row["name"]: row["rank"] for row in final}
    is_right = all(card.news["rank"] == ranks[card.player.name] for card in cards)
    lag = max(card.rank_at for card in cards) - ended_at if is_right else float("inf")
    verdicts.judge(lag <= 6, f"Every card has the last ranks within {lag:.1f} s", target="6 s")
    played = sum(row["matches_won"] for row in final) - MATCHES
    verdicts.judge(played == len(hall.counted_at), f"{played} results count", target="each once")
    verdicts.judge(max(memory) < 300, f"Memory at each quarter: {memory} MB", target="300 MB")
    for task in staying:
        task.cancel()


async def publish(installation: Installation, port: int, verdicts: Verdicts) -> None:
    cards = await open_all(port, players_of(installation), verdicts)
    staying = [asyncio.create_task(card.stay()) for card in cards]
    await until(lambda: all(card.news for card in cards))
    await asyncio.to_thread(installation.run, "event", "pair", SLUG)
    shown = await until(lambda: all("Table" in card.news["call"] for card in cards))
    verdicts.judge(shown <= 2, f"All show their table {shown:.2f} s after `pair`", target="2 s")
    drawn = shown + await until(lambda: all(card.is_current for card in cards))
    verdicts.note(f"All are drawn again in {drawn:.1f} s. Errors: {dict(cards[0].errors)}")
    for task in staying:
        task.cancel()


async def cost_of_cards(port: int, players: list[Player]) -> tuple[float, float, float]:
    """The medians for cards that are opened for the first time, each beside a /healthz."""
    phone, rows = Phone(port), []
    await phone.poll(players[-1].card_path)
    for player in players[:200]:
        began = time.perf_counter()
        await phone.poll("/healthz")
        between = time.perf_counter()
        card = await phone.poll(player.card_path)
        rows.append((between - began, time.perf_counter() - between, len(card.text)))
    healthz, seconds, size = map(median, zip(*rows, strict=True))
    return healthz * 1000, seconds * 1000, size


def compare_costs(verdicts: Verdicts) -> None:
    costs = {}
    for size in (300, 500, 3000):
        with scratch_installation() as installation:
            players = create_event(installation, players=size, matches=10 * size)
            with answering(installation) as server:
                costs[size] = asyncio.run(cost_of_cards(server.port, players))
    healthz, card, _size = costs[500]
    measured = f"A card among 500: {card:.1f} ms, {card / healthz:.1f} times /healthz"
    verdicts.judge(card <= 5 * healthz, measured, target="5 times")
    for place, unit in ((1, "ms"), (2, "bytes")):
        small, large = costs[300][place], costs[3000][place]
        measured = f"At 300 and 3,000 players: {small:,.1f} and {large:,.1f} {unit}"
        verdicts.judge(large <= 1.5 * small, measured, target="1.5 times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=["hall", "round", "cost"])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--results", type=int, default=10, help="a second")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--trouble", action="store_true", help="stall 100, and drop every card")
    options = parser.parse_args()
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 6 * PHONES), ceiling))
    verdicts = Verdicts(f"Open cards: {options.case}, {database_name()}")
    if options.case == "cost":
        compare_costs(verdicts)
        verdicts.exit()
    with scratch_installation() as installation:
        if options.case == "hall":
            players = create_event(installation, players=PHONES, matches=MATCHES)
        else:
            roster, _results = write_files(installation.folder.parent, players=PHONES, matches=0)
            installation.run("event", "create", SLUG, "--format", "swiss")
            installation.run("event", "import-players", SLUG, roster)
        with answering(installation, "--workers", options.workers) as server:
            if options.case == "hall":
                asyncio.run(fill_hall(server, players, options, verdicts))
            else:
                asyncio.run(publish(installation, server.port, verdicts))
    verdicts.exit()


if __name__ == "__main__":
    main()
