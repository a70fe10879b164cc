"""What the desk is shown before it publishes a round or makes a cut."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from tournaments.display.queries.standings import StandingRow, stage_standings
from tournaments.formats import FORMATS
from tournaments.formats.history import UNFINISHED, UNSETTLED, Badge, History, Meeting, Status
from tournaments.formats.paired import Fixture, latest_round
from tournaments.formats.pairing.reasons import in_words
from tournaments.models import Entry, Event, Match, Stage
from tournaments.shared.queries.series import playing_elsewhere
from tournaments.shared.queries.stages import (
    Progress,
    Step,
    cut_into,
    load_entrants,
    load_history,
    outline_of,
    tables_for,
)


@dataclass(frozen=True)
class Draft:
    fixtures: Sequence[Fixture]
    basis: str
    """A digest of the roster and results that it was paired from."""

    @classmethod
    def of(cls, stage: Stage) -> Self | None:
        if not stage.draft:
            return None
        fixtures = [
            Fixture(**row | {"players": tuple(row["players"]), "status": Status(row["status"])})
            for row in stage.draft["fixtures"]
        ]
        return cls(fixtures, stage.draft["basis"])

    def as_json(self) -> dict[str, Any]:
        return {"fixtures": [asdict(fixture) for fixture in self.fixtures], "basis": self.basis}

    @property
    def digest(self) -> str:
        """Tells a desk whether this is still the draft that it was shown."""
        return _digest([self.basis, [fixture.players for fixture in self.fixtures]])

    def is_current(self, history: History) -> bool:
        return self.basis == basis_of(history)


# 1.0.0 had none of the folded settings, and a round that it left unpublished must stay current.
_LEFT_ALONE = [(o.key, o.default) for rules in FORMATS.values() for o in rules.options if o.folded]


def basis_of(history: History) -> str:
    players = sorted({each.badge for each in history.entrants} - history.gone)
    results = [(each.number, str(each.status), each.result) for each in history.meetings]
    settings = sorted(each for each in history.settings.items() if each not in _LEFT_ALONE)
    clubs = [(e.badge, e.club) for e in history.entrants if history.settings.get("apart_rounds")]
    return _digest([players, results, settings, *clubs])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


SHOWN_BELOW_THE_CUT = 4


@dataclass(frozen=True)
class DraftRow:
    table: int | None
    players: list[StandingRow]
    reason: str

    @property
    def displaced(self) -> list[Entry]:
        entries = (player.entry for player in self.players if self.table)
        return [entry for entry in entries if entry.fixed_table not in (None, self.table)]


@dataclass(frozen=True)
class RoundPreview:
    title: str
    digest: str
    is_current: bool
    rows: list[DraftRow]
    busy: list[str]  # Those who are playing in another event.

    @property
    def players(self) -> list[tuple[int, str]]:
        return [(each.entry.badge, each.label) for row in self.rows for each in row.players]


@dataclass(frozen=True)
class CutRow:
    player: StandingRow
    seed: int | None
    tied: bool


@dataclass(frozen=True)
class CutPreview:
    rows: list[CutRow]
    contested_places: int
    cautions: list[str]
    columns: Mapping[str, str] = field(default_factory=dict)  # The figures that decide the ranks.


def preview_round(stage: Stage) -> RoundPreview | None:
    draft = Draft.of(stage)
    if draft is None:
        return None
    history = load_history(stage)
    players = {row.entry.badge: row for row in stage_standings(stage)}
    rows = [
        DraftRow(
            table, [players[b] for b in fixture.players if b is not None], in_words(fixture.reason)
        )
        for fixture, table in zip(draft.fixtures, tables_for(stage, draft.fixtures), strict=True)
    ]
    title = stage.paired_rules.round_name(history, "", latest_round(history) + 1)
    busy = playing_elsewhere(
        stage.event, (b for each in draft.fixtures for b in each.players if len(each.players) > 1)
    )
    return RoundPreview(title, draft.digest, draft.is_current(history), rows, busy)


def preview_cut(before: Stage, stage: Stage) -> CutPreview:
    cut = cut_into(stage)
    seeds = {badge: seed for seed, badge in enumerate(cut.through, 1)}
    rows = [
        CutRow(row, seeds.get(row.entry.badge), row.entry.badge in cut.tied)
        for row in stage_standings(before)
    ]
    last = max((i for i, row in enumerate(rows) if row.seed or row.tied), default=0)
    contested = len(seeds.keys() & cut.tied)
    return CutPreview(
        rows[: last + 1 + SHOWN_BELOW_THE_CUT],
        contested,
        cautions_for(stage, cut.through),
        before.rules.columns(outline_of(before)),
    )


def cautions_for(stage: Stage, badges: Sequence[Badge]) -> list[str]:
    """What the organizer should know before starting `stage` with these players."""
    if not stage.rules.paired or len(badges) < 2:
        return []
    rules = stage.paired_rules
    cautions = rules.cautions(rules.begin(badges, stage.settings, stage.event.seed))
    if stage.number > 1:  # The cut gives the seeds.
        return cautions
    playing = set(badges)
    roster = [each for each in load_entrants(stage) if each.badge in playing]
    return cautions + rules.roster_cautions(roster, stage.settings)


def tables_out(stage: Stage) -> list[Match]:
    """Matches at a table with no result that counts, among those that the Rounds page opens on."""
    in_play = stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED]).order_by("table", "number")
    matches = list(in_play.only("stage", "number", "table", "round"))
    if not stage.paired_rules.advances_winners:
        first = min((match.round or 1 for match in matches), default=1)
        matches = [match for match in matches if match.round == first]
    return [match for match in matches if match.table]


def no_shows(event: Event, progress: Progress) -> list[Entry]:
    """Those who forfeited their latest match, and whom somebody will yet have to wait for."""
    history = progress.history
    played = {each.number: each for each in history.meetings if each.was_played}
    if not any(each.status == Status.FORFEIT for each in played.values()):
        return []
    # By the clock, since a round robin's matches may be played in any order.
    in_order = event.stage.matches.order_by("played_at", "number").values_list("number", flat=True)
    latest = {badge: played[n] for n in in_order if n in played for badge in played[n].seated}
    missing = {badge for badge, meeting in latest.items() if _forfeited(badge, meeting)}
    if progress.step != Step.ROUND:
        to_come = (each for each in history.meetings if each.status in UNFINISHED)
        missing &= {badge for each in to_come for badge in each.seated}
    return list(event.entries.filter(badge__in=missing - history.gone))


def _forfeited(badge: Badge, meeting: Meeting) -> bool:
    outcome = meeting.outcome if meeting.status == Status.FORFEIT else None
    return outcome is not None and outcome.winner != meeting.players.index(badge)
