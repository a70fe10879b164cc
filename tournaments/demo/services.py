"""Made-up events, to look round before running a real one."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from games.bots.play import play_game
from tournaments.checks.replay import replay
from tournaments.checks.scores import write_scores
from tournaments.checks.submission import Submission
from tournaments.events.services import create_event, finish_event
from tournaments.files import reading
from tournaments.files.reading import RESULTS, Layout, read_rows
from tournaments.files.rows import Row
from tournaments.files.writing import Cell, write_csv
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, FighterCopy, Match
from tournaments.players.services.joining import import_players
from tournaments.players.services.roster import change_fighter
from tournaments.results.picks import picked_fighters, takes_picks
from tournaments.results.services.claims import (
    confirm_report,
    dispute_report,
    report_match,
    report_result,
)
from tournaments.results.services.picking import pick_fighter
from tournaments.results.services.result_files import import_results
from tournaments.results.services.rulings import enter_result
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.stages import add_stage
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.multiplayer import TableMatch, tables_of_seating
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
    return import_players(event=event, rows=as_rows(reading.PLAYERS, ["name", "fighter"], cast))


def play_match(one: FighterCopy, other: FighterCopy, *, wins_needed: int, seed: int) -> Submission:
    """As the first fighter saw it, with its scores and its record."""
    fighters = [(each.fighter_name, each.recipe) for each in (one, other)]
    record = play_game(fighters, seed=seed, wins_needed=wins_needed)
    outcome, scores = replay(record, *fighters, wins_needed=wins_needed)
    return Submission(str(outcome), write_scores(scores), record)


if TYPE_CHECKING:
    from django.contrib.auth.models import User


PLAYERS = 60
IMPORTED_MATCHES = 340
HOURS_PLAYED = timedelta(hours=18)

Duel = tuple[Entry, Entry, Submission]


def free_for_all(slug: str, owner: "User | None") -> None:
    start = timezone.now().replace(minute=0, second=0, microsecond=0) - HOURS_PLAYED
    event = create_event(
        slug=slug,
        format="free-for-all",
        name="The Dragon's Tear 24-Hour Brawl",
        seed=1999,
        settings={
            "starts_at": start,
            "ends_at": start + timedelta(hours=24),
            # So that whoever comes back to the demo next month can still try a report.
            "hand_in_by": start + timedelta(days=365),
            "min_matches": 5,
            "self_join": True,
            "prize": "The first drink at the Dragon's Tear",
        },
        owner=owner,
        is_demo=True,
    )
    duels = _duels(enter_cast(event, PLAYERS), Random(event.seed))
    lines = []
    for count, (player, opponent, played) in enumerate(islice(duels, IMPORTED_MATCHES), start=1):
        time = start + HOURS_PLAYED * count / IMPORTED_MATCHES
        scores = played.scores if count % 4 == 0 else ""  # Some players note them, most do not.
        lines.append((player.name, opponent.name, played.result, scores, time.isoformat()))
    header = ["player", "opponent", "result", "scores", "time"]
    import_results(event=event, rows=as_rows(RESULTS, header, lines))
    _report_from_phones(duels)


def _duels(entries: list[Entry], chance: Random) -> Iterator[Duel]:
    appetites = [chance.uniform(0.3, 2) for _ in entries]
    meetings: Counter[frozenset[Entry]] = Counter()
    while True:
        player, opponent = chance.choices(entries, appetites, k=2)
        pair = frozenset((player, opponent))
        if player != opponent and meetings[pair] < 3:
            meetings[pair] += 1
            seed = chance.getrandbits(32)
            yield player, opponent, play_match(player, opponent, wins_needed=2, seed=seed)


def _report_from_phones(duels: Iterator[Duel]) -> None:
    """Leaves the desk something to do, and the public some games to replay."""
    answers = [dispute_report, None, None, None, *[confirm_report] * 4]
    for answer, (player, opponent, played) in zip(answers, duels, strict=False):
        submission = played if answer is confirm_report else Submission(played.result)
        report = report_result(
            player=player, opponent=opponent, submission=submission, new_meeting=True
        )
        if answer:
            answer(match=report.match, player=opponent)


def swiss(slug: str, owner: "User | None") -> None:
    settings = {"rounds": 4, "round_minutes": 50}
    event = _start(slug, owner, "swiss", "The Friday Night Swiss", 15, settings)
    add_stage(event=event, format="double-elimination", cut=4, settings={"wins_needed": 2})
    for matches in (7, 7):
        play_open_matches(event, matches)
        pair_next(event=event)
    play_open_matches(event, 4)


def round_robin(slug: str, owner: "User | None") -> None:
    play_open_matches(
        _start(slug, owner, "round-robin", "The Back Room League", 10, {"groups": 2}), 14
    )


def swiss_6(slug: str, owner: "User | None") -> None:
    play_open_matches(_start(slug, owner, "swiss-6", "The Six Buttons Challenge", 8, {}), 10)


def single_elimination(slug: str, owner: "User | None") -> None:
    settings = {"third_place": True, "prize": "A tankard with a dent in it"}
    event = _start(slug, owner, "single-elimination", "The Last Orders Cup", 8, settings)
    play_open_matches(event, 8)
    finish_event(event=event)


def double_elimination(slug: str, owner: "User | None") -> None:
    play_open_matches(_start(slug, owner, "double-elimination", "The Second Wind Open", 14, {}), 15)


def _start(
    slug: str,
    owner: "User | None",
    format: str,
    name: str,
    players: int,
    settings: Mapping[str, Any],
) -> Event:
    event = create_event(
        slug=slug,
        format=format,
        name=name,
        seed=len(name),
        settings={"wins_needed": 2, **settings},
        owner=owner,
        is_demo=True,
    )
    enter_cast(event, players)
    if takes_picks(event.stage):
        for entry in event.entries.all():
            change_fighter(entry=entry, fighter="")
    pair_next(event=event)
    return find_event(slug)


def play_open_matches(event: Event, count: int) -> None:
    for _match in range(count):
        due = event.matches.filter(status=Status.OPEN).order_by("round", "number")
        match = with_players(due)[0]
        if takes_picks(match.stage):
            match = _pick_fighters(match)
        first, second = (seat.fighter for seat in match.seats.all())
        played = play_match(first, second, wins_needed=2, seed=event.seed + match.number)
        player, opponent = filter(None, match.players)
        enter_result(player=player, opponent=opponent, submission=Submission(played.result))


def _pick_fighters(match: Match) -> Match:
    fighters = Admission(match.event).fighters().filter(set_name__in=FIGHTER_SETS)
    names, chance = set(fighters.values_list("name", flat=True)), Random(match.number)
    for player in filter(None, match.players):
        unused = sorted(names.difference(picked_fighters(match.stage, player).used))
        match = pick_fighter(match=match, player=player, fighter=chance.choice(unused), by=player)
    return match


def tables(slug: str, owner: "User | None") -> None:
    event = create_event(
        slug=slug,
        format="tables",
        name="The Round Table Hunt",
        seed=5,
        settings={"variant": "rotating-prey-first-out", "table_size": 5, "round_minutes": 45},
        owner=owner,
        is_demo=True,
    )
    enter_cast(event, 13)
    for table in _seat(event):
        _play_table(table, confirmed=True)
    _unplayed, reported, finished = _seat(event)
    _play_table(reported, confirmed=False)
    _play_table(finished, confirmed=True)


def _seat(event: Event) -> list[TableMatch]:
    number = pair_next(event=event).round
    return tables_of_seating(find_event(event.slug).stage, number)


def _play_table(table: TableMatch, *, confirmed: bool) -> None:
    match, (reporter, witness, *_others) = table.match, table.entries
    fighters = [(entry.fighter_name, entry.recipe) for entry in table.entries]
    record = play_game(fighters, seed=match.number, variant=table.terms.variant.id)
    report_match(match=match, player=reporter, submission=Submission(record=record))
    if confirmed:
        confirm_report(match=match, player=witness)
