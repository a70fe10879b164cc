"""The whole `event pair` command, on a real database. `benchmarks.pairing` runs this."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from random import Random

from tournaments.formats.pairing.field import Field

REPEATS = 5


@contextmanager
def scratch_database() -> Iterator[None]:
    import django

    with tempfile.TemporaryDirectory(prefix="brawlboard-benchmark-") as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["BRAWLBOARD_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "brawlboard.settings"
        django.setup()
        yield


def time_pair_command(players: int, rounds: int, draws: float) -> tuple[Field, float]:
    """The field after so many rounds, and the least CPU time taken to pair and publish the next."""
    from django.core.management import call_command

    from tournaments.demo.services import as_rows
    from tournaments.files.reading import PLAYERS
    from tournaments.formats.swiss import field_of
    from tournaments.players.services.joining import import_players
    from tournaments.shared.queries.events import find_event
    from tournaments.shared.queries.stages import load_history

    slug, rng = f"swiss-{players}-{rounds}", Random(players)

    def run(command: str, *options: str) -> float:
        start = time.process_time()
        call_command("event", command, slug, *options, stdout=StringIO())
        return time.process_time() - start

    run("create", "--format=swiss", "--seed=1", f"--set=rounds={rounds + 1}")
    event = find_event(slug)
    names = [[f"Player {number}"] for number in range(players)]
    import_players(event=event, rows=as_rows(PLAYERS, ["name"], names))
    for _round in range(rounds):
        run("pair")
        # Results are not what is measured, so they go straight into the table.
        unplayed = event.matches.filter(status="open")
        numbers = list(unplayed.values_list("number", flat=True))
        results = rng.choices(
            ["WL time", "WLWW", "LLL"], [2 * draws, 1 - draws, 1 - draws], k=len(numbers)
        )
        for result in set(results):
            chosen = [
                number for number, each in zip(numbers, results, strict=True) if each == result
            ]
            unplayed.filter(number__in=chosen).update(status="confirmed", result=result)
    field = field_of(load_history(find_event(slug).stage))
    timings = []
    for _repeat in range(REPEATS):
        timings.append(run("pair"))
        run("unpair")
    return field, min(timings)
