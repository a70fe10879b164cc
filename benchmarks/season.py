"""The season table and a member's page at 5 events and 200 members, and then at ten times both.

python -m benchmarks.season
"""

import json
import sys
import time
from collections.abc import Callable
from random import Random

from benchmarks.events import FIGHTERS, RESULTS, database_name, scratch_installation
from benchmarks.verdicts import Verdicts

SIZES = [(5, 200), (50, 2_000)]
PLAYERS_AN_EVENT, MATCHES_A_PLAYER, REPEATS = 100, 4, 7
PAGES = {"The season table": "/series/club/", "A member's page": "/series/club/members/1/"}


def build(events: int, members: int) -> None:
    """Through the services. The first member plays in every event, and everyone in some."""
    from tournaments.demo.services import as_rows
    from tournaments.events.services import create_event, finish_event
    from tournaments.files import reading
    from tournaments.players.services.joining import import_players
    from tournaments.results.services.result_files import import_results
    from tournaments.series.services.setup import create_series

    series, chance = create_series(slug="club"), Random(1)
    for week in range(events):
        event = create_event(slug=f"week-{week}", format="free-for-all", series=series)
        first = week * members // events
        others = (1 + (first + n) % (members - 1) for n in range(PLAYERS_AN_EVENT - 1))
        names = [f"Player {number}" for number in (0, *others)]
        roster = [(name, chance.choice(FIGHTERS)) for name in names]
        import_players(event=event, rows=as_rows(reading.PLAYERS, ["name", "fighter"], roster))
        lines = [
            (name, names[at - step], chance.choice(RESULTS))
            for step in range(1, MATCHES_A_PLAYER // 2 + 1)
            for at, name in enumerate(names)
        ]
        header = ["player", "opponent", "result"]
        import_results(event=event, rows=as_rows(reading.RESULTS, header, lines))
        finish_event(event=event)


def measure(events: int, members: int) -> None:
    """Runs inside a scratch installation, and prints seconds of CPU time."""
    from django.test import Client

    from brawlboard.server.pagecache import pages
    from brawlboard.storage.database import prepare_database
    from tournaments.shared.queries import season

    prepare_database()
    build(events, members)
    client = Client(headers={"host": "localhost"})

    def seconds(path: str, forget: list[Callable[[], None]]) -> float:
        for clear in forget:
            clear()
        start = time.process_time()
        assert client.get(path).status_code == 200
        return time.process_time() - start

    states = {
        "from nothing": [pages.clear, season._season.cache_clear, season._played.cache_clear],
        "with the season worked out": [pages.clear],
    }
    times = {
        f"{name}, {state}": min(seconds(path, forget) for _ in range(REPEATS))
        for state, forget in states.items()
        for name, path in PAGES.items()
    }
    json.dump(times, sys.stdout)


def times_at(size: tuple[int, int]) -> dict[str, float]:
    code = f"from benchmarks.season import measure; measure{size}"
    with scratch_installation() as installation:
        process = installation.start("shell", "-v", 0, "-c", code, stderr=None)
        return json.loads(process.communicate()[0])


def main() -> None:
    verdicts = Verdicts(f"5 events and 200 members, then ten times both, {database_name()}")
    small, large = map(times_at, SIZES)
    for name in small:
        ratio = large[name] / small[name]
        verdicts.judge(
            ratio <= 12,
            f"{name}: {small[name] * 1000:.0f} ms, then {large[name] * 1000:.0f} ms of CPU time, "
            f"{ratio:.1f} times",
            target="at most 12 times",
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
