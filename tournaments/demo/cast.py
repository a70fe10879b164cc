"""Made-up players, and matches that the engine plays for them. All go in as a user's file does."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from games.bots.play import play_game
from tournaments.checks.replay import replay
from tournaments.checks.scores import write_scores
from tournaments.checks.submission import Submission
from tournaments.files.reading import PLAYERS, Layout, read_rows
from tournaments.files.rows import Row
from tournaments.files.writing import Cell, write_csv
from tournaments.models import Entry, Event, FighterCopy
from tournaments.players.services.joining import import_players
from tournaments.shared.queries.players import Admission

NAMES = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()

FIGHTER_SETS = ("Badge Brawlers", "Soldiers", "The Core", "Vampyres", "BROM")


def as_rows(layout: Layout, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> list[Row]:
    return read_rows(io.BytesIO(write_csv(header, rows)), layout)


def enter_cast(event: Event, count: int) -> list[Entry]:
    chance = Random(event.seed)
    fighters = Admission(event).fighters().filter(set_name__in=FIGHTER_SETS)
    names = sorted(fighters.values_list("name", flat=True))
    cast = [(name, chance.choice(names)) for name in chance.sample(NAMES, count)]
    return import_players(event=event, rows=as_rows(PLAYERS, ["name", "fighter"], cast))


def play_match(one: FighterCopy, other: FighterCopy, *, wins_needed: int, seed: int) -> Submission:
    """As the first fighter saw it, with its scores and its record."""
    fighters = [(each.fighter_name, each.recipe) for each in (one, other)]
    record = play_game(fighters, seed=seed, wins_needed=wins_needed)
    outcome, scores = replay(record, *fighters, wins_needed=wins_needed)
    return Submission(str(outcome), write_scores(scores), record)
