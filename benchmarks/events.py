"""Scratch installations that hold a free-for-all of a chosen size, made by the real commands."""

import csv
import json
import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import psycopg

from tests.brawlboard.installations import Installation, RunningServer, new_visitor

SLUG = "con"
STANDINGS_PATH = f"/events/{SLUG}/"
API_PATH = f"/api/v1/events/{SLUG}"
FIGHTERS = ["Avis", "Hammer", "Bauer", "Stark", "Clare", "Kith", "Karl", "Iago"]
RESULTS = ["WW", "WLW", "LWW", "LL", "LWL", "WLL"]
LOOPBACK = {"127.0.0.1", "localhost", "::1"}


@dataclass(frozen=True)
class Player:
    name: str
    token: str

    @property
    def card_path(self) -> str:
        return f"{STANDINGS_PATH}card/{self.token}/"


@contextmanager
def scratch_installation() -> Iterator[Installation]:
    """On SQLite, or in a database of its own on the PostgreSQL that DATABASE_URL names."""
    with tempfile.TemporaryDirectory(prefix="brawlboard-benchmark-") as parent:
        folder = Path(parent) / "data"
        if not (url := os.environ.get("DATABASE_URL")):
            yield Installation(folder)
            return
        if urlsplit(url).hostname not in LOOPBACK:
            raise SystemExit("Benchmarks run on loopback only. Use .ci/with-postgresql.")
        name = f"benchmark_{uuid.uuid4().hex}"
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
            try:
                yield Installation(
                    folder, {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
                )
            finally:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def answering(
    installation: Installation, *arguments: object, **options: bool
) -> Iterator[RunningServer]:
    """`serve`, once its worker has started."""
    with installation.serving(*arguments, **options) as server:
        new_visitor().get(f"{server.url}/healthz").raise_for_status()
        yield server


def database_name() -> str:
    return "PostgreSQL" if os.environ.get("DATABASE_URL") else "SQLite"


def write_files(folder: Path, *, players: int, matches: int) -> tuple[Path, Path]:
    """A roster and its results. No pair meets twice, so every pair can still meet again."""
    rng = Random(players)
    roster = [(f"Player {number}", rng.choice(FIGHTERS)) for number in range(players)]
    pairs: dict[frozenset, tuple] = {}
    while len(pairs) < matches:
        (one, _), (other, _) = rng.sample(roster, 2)
        pairs[frozenset((one, other))] = (one, other, rng.choice(RESULTS))
    return (
        _write_csv(folder / "players.csv", [("name", "fighter"), *roster]),
        _write_csv(folder / "results.csv", [("player", "opponent", "result"), *pairs.values()]),
    )


def create_event(installation: Installation, *, players: int, matches: int) -> list[Player]:
    roster, results = write_files(installation.folder.parent, players=players, matches=matches)
    installation.run("event", "create", SLUG, "--format", "free-for-all", "--seed", 1)
    installation.run("event", "import-players", SLUG, roster)
    if matches:
        installation.run("event", "import-results", SLUG, results)
    return players_of(installation)


def players_of(installation: Installation) -> list[Player]:
    links = json.loads(installation.run("event", "links", SLUG, "--json"))
    return [Player(link["name"], link["token"]) for link in links]


def new_pairs(players: list[Player]) -> Iterator[tuple[Player, Player]]:
    """Each pair at most once, with the reporting shared evenly."""
    for gap in range(1, len(players) // 2):
        yield from zip(players, players[gap:] + players[:gap], strict=True)


def _write_csv(path: Path, rows: list[tuple]) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
