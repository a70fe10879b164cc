"""Why a player has the rank that they have."""

from dataclasses import dataclass

from tournaments.models import Entry, Stage
from tournaments.selectors.history import load_history
from tournaments.selectors.roster import Roster
from tournaments.selectors.stage_pages import stages_so_far
from tournaments.standings.workings import Working


@dataclass(frozen=True)
class Step:
    working: Working
    terms: list[tuple[Entry, str]]


@dataclass(frozen=True)
class Explanation:
    stage: Stage
    rank: int | None
    steps: list[Step]


def explain_rank(entry: Entry) -> list[Explanation]:
    """For each stage that ranks this player by figures, latest first."""
    explanations, entries = [], Roster(entry.event).by_badge
    for stage in reversed(stages_so_far(entry.event)):
        history = load_history(stage)
        steps = [
            Step(working, [(entries[term.opponent], term.arithmetic) for term in working.terms])
            for working in stage.rules.workings(history, entry.badge)
        ]
        if steps:
            row = next(row for row in stage.rules.standings(history) if row.badge == entry.badge)
            rank = int(row.figures.get("group_rank", 0)) or row.rank
            explanations.append(Explanation(stage, rank, steps))
    return explanations
