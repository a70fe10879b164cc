"""The standings with names to them, and why a player has the rank that they have."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tournaments.formats.base import Format
from tournaments.formats.history import History
from tournaments.formats.seeding import final_places
from tournaments.models import Entry, Event, Stage
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import load_history, stages_so_far
from tournaments.standings.ranks import Standing
from tournaments.standings.tally import Tally, format_average
from tournaments.standings.workings import Working


@dataclass(frozen=True, slots=True)
class StandingRow:
    entry: Entry
    label: str  # The name, told apart from any namesake.
    standing: Standing

    @property
    def rank(self) -> int | None:
        return self.standing.rank

    @property
    def tally(self) -> Tally:
        """The player's record, with that of any stages that they came through."""
        own, earlier = self.standing.tally, self.standing.earlier
        return earlier + own if earlier else own

    @property
    def average(self) -> str | None:
        return format_average(self.tally.average)

    def as_json(self) -> dict[str, Any]:
        figures = {
            key: float(figure) if isinstance(figure, Fraction) else figure
            for key, figure in self.standing.figures.items()
        }
        return {
            "rank": self.rank,
            "name": self.entry.name,
            "badge": self.entry.badge,
            "fighter": self.entry.fighter_name or None,
            **_tally_json(self.standing.tally),
            "waiting": self.standing.tally.waiting,
            "status": self.entry.status,
            **figures,
        }


def _tally_json(tally: Tally, prefix: str = "") -> dict[str, Any]:
    counts = ("matches_won", "matches_lost", "matches_drawn", "rounds_won", "rounds_lost")
    figures = {key: getattr(tally, key) for key in counts}
    figures["average"] = format_average(tally.average)
    return {prefix + key: figure for key, figure in figures.items()}


def stage_standings(stage: Stage) -> list[StandingRow]:
    standings = stage.rules.standings(load_history(stage))
    return named(Roster(stage.event), standings)


def event_standings(event: Event) -> list[StandingRow]:
    """Read afresh. A page that many people poll takes `live_board(event).rows` instead."""
    places = places_after([(stage.rules, load_history(stage)) for stage in stages_reached(event)])
    return named(Roster(event), places)


def stages_reached(event: Event) -> list[Stage]:
    if event.stage.number == 1:
        return [event.stage]
    return list(event.stages.filter(number__lte=event.stage.number))


def places_after(stages: list[tuple[Format, History]]) -> list[Standing]:
    """Each player's standing from the last stage that they reached."""
    standings = [rules.standings(history) for rules, history in stages]
    return final_places(standings) if standings[1:] else standings[0]


def named(roster: Roster, standings: list[Standing]) -> list[StandingRow]:
    return [
        StandingRow(entry, roster.label(entry), standing)
        for standing in standings
        if (entry := roster.by_badge.get(standing.badge))
    ]


def champions(rows: list[StandingRow]) -> list[StandingRow]:
    """Whoever is first: more than one player if they are level, and nobody before any win."""
    return [row for row in rows if row.rank == 1 and row.standing.tally.matches_won]


def standings_json(event: Event, rows: list[StandingRow] | None = None) -> dict[str, Any]:
    rows = event_standings(event) if rows is None else rows
    return {
        "event": event.slug,
        "format": event.stage.format,
        "finished": event.finished,
        "champions": [row.entry.name for row in champions(rows)] if event.finished else [],
        "prize": event.prize,
        "standings": [
            row.as_json() | (_tally_json(row.tally, "event_") if event.stage.number > 1 else {})
            for row in rows
        ],
    }


def as_shown(rows: list[StandingRow], stage: History) -> list[StandingRow]:
    """Nobody has a rank in a stage that is waiting for its first result."""
    playing = {entrant.badge for entrant in stage.entrants}
    tallies = (row.standing.tally for row in rows if row.entry.badge in playing)
    # Wins are no sign of play, since a bye is one.
    has_result = any(each.matches_lost or each.matches_drawn for each in tallies)
    if has_result or not rows or rows[0].entry.event.finished:
        return rows
    return [
        replace(row, standing=replace(row.standing, rank=None))
        if row.entry.badge in playing
        else row
        for row in rows
    ]


@dataclass(frozen=True)
class RankStep:
    working: Working
    terms: list[tuple[Entry, str]]


@dataclass(frozen=True)
class Explanation:
    stage: Stage
    rank: int | None
    steps: list[RankStep]


def explain_rank(entry: Entry) -> list[Explanation]:
    """For each stage that ranks this player by figures, latest first."""
    explanations, entries = [], Roster(entry.event).by_badge
    for stage in reversed(stages_so_far(entry.event)):
        history = load_history(stage)
        steps = [
            RankStep(working, [(entries[term.opponent], term.arithmetic) for term in working.terms])
            for working in stage.rules.workings(history, entry.badge)
        ]
        if steps:
            row = next(row for row in stage.rules.standings(history) if row.badge == entry.badge)
            rank = int(row.figures.get("group_rank", 0)) or row.rank
            explanations.append(Explanation(stage, rank, steps))
    return explanations
