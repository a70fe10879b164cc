"""What the desk is shown before it publishes a round or makes a cut."""

from dataclasses import dataclass

from tournaments.formats.paired import latest_round
from tournaments.formats.pairing.reasons import in_words
from tournaments.models import Entry, Stage
from tournaments.selectors.drafts import Draft
from tournaments.selectors.history import load_history
from tournaments.selectors.progress import cut_into
from tournaments.selectors.rooms import tables_for
from tournaments.selectors.standings import StandingRow, stage_standings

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
    return RoundPreview(title, draft.digest, draft.is_current(history), rows)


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
        rows[: last + 1 + SHOWN_BELOW_THE_CUT], contested, cautions_for(stage, cut.through)
    )


def cautions_for(stage: Stage, badges: list[int]) -> list[str]:
    """What the organizer should know before starting `stage` with these players."""
    if not stage.rules.paired or len(badges) < 2:
        return []
    rules = stage.paired_rules
    return rules.cautions(rules.begin(badges, stage.settings, stage.event.seed))
