"""What the desk is shown before it publishes a round, starts a stage or makes a cut."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.display.queries.standings import StandingRow, stage_standings
from tournaments.formats.history import UNFINISHED, UNSETTLED, Badge, History, Meeting, Status
from tournaments.formats.paired import Fixture
from tournaments.formats.pairing.reasons import in_words
from tournaments.models import Entry, Event, Match, Stage
from tournaments.rounds.drafts import Draft, changes_since, opening_of, uses_seeds
from tournaments.shared.queries.players import Roster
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

SHOWN_BELOW_THE_CUT = 4


@dataclass(frozen=True)
class Seated:
    entry: Entry
    label: str
    seed: int | None
    group: int | None
    points: object = 0


@dataclass(frozen=True)
class DraftRow:
    table: int | None
    players: list[Seated]
    reason: str
    round: str = ""

    @property
    def displaced(self) -> list[Entry]:
        entries = (player.entry for player in self.players if self.table)
        return [entry for entry in entries if entry.fixed_table not in (None, self.table)]


@dataclass(frozen=True)
class RoundPreview:
    stage: Stage
    title: str
    digest: str
    changes: list[str]  # What has overtaken it.
    rows: list[DraftRow]
    busy: list[str]  # Those who are playing in another event.
    starters: list[Seated]  # Best seed first, and nobody once the stage has started.
    is_paired: bool  # Or else its matches follow from the seeds.

    @property
    def is_current(self) -> bool:
        return not self.changes

    @property
    def is_cut(self) -> bool:
        return self.stage.number > 1 and not self.stage.started

    @property
    def has_seeds(self) -> bool:
        return not self.stage.started and uses_seeds(self.stage)

    @property
    def players(self) -> list[tuple[int, str]]:
        seated = self.starters or [each for row in self.rows for each in row.players]
        return [(each.entry.badge, each.label) for each in seated]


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
    history = load_history(stage) if stage.started else opening_of(stage, draft.seeds)
    fixtures, players = draft.fixtures or _first_matches(stage, history), _seated(stage, history)
    rows = [
        DraftRow(
            table,
            [players[badge] for badge in fixture.players if badge in players],
            in_words(fixture.reason) or (_("bye") if fixture.status == Status.BYE else ""),
            stage.paired_rules.round_name(history, fixture.bracket, fixture.round),
        )
        for fixture, table in zip(fixtures, tables_for(stage, fixtures), strict=True)
    ]
    playing = (badge for each in fixtures for badge in each.players if len(each.players) > 1)
    return RoundPreview(
        stage,
        rows[0].round if draft.fixtures else _(stage.rules.name),
        draft.digest,
        changes_since(stage, draft),
        rows,
        playing_elsewhere(stage.event, playing),
        [] if stage.started else list(players.values()),
        is_paired=bool(draft.fixtures),
    )


def _first_matches(stage: Stage, opening: History) -> list[Fixture]:
    """Those that the format would open by itself, as far as their players are known."""
    fixtures = stage.paired_rules.repairs(opening).fixtures if stage.rules.paired else []
    return [each for each in fixtures if each.status in (Status.OPEN, Status.BYE)]


def _seated(stage: Stage, history: History) -> dict[Badge | None, Seated]:
    """Without anybody who has since been removed from the event."""
    roster, rows = Roster(stage.event), stage.rules.standings(history) if stage.started else []
    points = {row.badge: row.figures.get("points", 0) for row in rows}
    return {
        each.badge: Seated(
            entry, roster.label(entry), each.seed, each.group, points.get(each.badge, 0)
        )
        for each in history.entrants
        if (entry := roster.by_badge.get(each.badge))
    }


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
