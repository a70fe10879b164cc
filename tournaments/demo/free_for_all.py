"""A 24-hour free-for-all with a few hours left to run."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from django.utils import timezone

from tournaments.checks.submission import Submission
from tournaments.demo.cast import as_rows, enter_cast, play_match
from tournaments.files.reading import RESULTS
from tournaments.models import Entry
from tournaments.services.events import create_event
from tournaments.services.reports import confirm_report, dispute_report, report_result
from tournaments.services.result_files import import_results

if TYPE_CHECKING:
    from django.contrib.auth.models import User

PLAYERS = 60
IMPORTED_MATCHES = 340
HOURS_PLAYED = timedelta(hours=18)

Duel = tuple[Entry, Entry, Submission]


def build(slug: str, owner: "User | None") -> None:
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
