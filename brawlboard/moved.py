"""Keeps the import paths of earlier releases working. Nothing in the project uses them.

A key is an old module, or one name in an old module. Its value says where that is now, as
`module` or `module:name`. A name's own line comes before its module's.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MOVED = {
    "brawlboard.backups.folder": "brawlboard.storage.backups.folder",
    "brawlboard.backups.restore": "brawlboard.storage.backups.restore",
    "brawlboard.backups.schedule": "brawlboard.storage.backups.schedule",
    "brawlboard.backups.transfer": "brawlboard.storage.backups.transfer",
    "brawlboard.backups.write": "brawlboard.storage.backups.write",
    "brawlboard.core.database": "brawlboard.storage.database",
    "brawlboard.core.disk": "brawlboard.storage.disk",
    "brawlboard.core.pagecache": "brawlboard.server.pagecache",
    "brawlboard.core.pagestore": "brawlboard.server.pagestore",
    "brawlboard.core.polls": "brawlboard.server.polls",
    "brawlboard.core.schema": "brawlboard.storage.schema",
    "brawlboard.core.snapshots": "brawlboard.storage.snapshots",
    "brawlboard.core.storage_errors": "brawlboard.storage.storage_errors",
    "brawlboard.server.front.Front": "brawlboard.server.front:PageSender",
    "brawlboard.server.scheduler.Floor": "brawlboard.server.scheduler:LaneLock",
    "games.services.stakes.Billing": "games.services.stakes:EventNote",
    "games.scorecheck.check.FOLLOWED_SKILLS": "games.scorecheck.verdicts:FOLLOWED_SKILLS",
    "tournaments.api.auth": "tournaments.api.events",
    "tournaments.archive.fighters": "tournaments.transfer.archive.fighters",
    "tournaments.archive.layout": "tournaments.transfer.archive.layout",
    "tournaments.archive.loading": "tournaments.transfer.archive.loading",
    "tournaments.archive.problems": "tournaments.transfer.archive.reading",
    "tournaments.archive.proving": "tournaments.transfer.archive.proving",
    "tournaments.archive.reading": "tournaments.transfer.archive.reading",
    "tournaments.archive.row_checks": "tournaments.transfer.archive.proving",
    "tournaments.archive.scanner": "tournaments.transfer.archive.reading",
    "tournaments.archive.values": "tournaments.transfer.archive.values",
    "tournaments.archive.writing": "tournaments.transfer.archive.writing",
    "tournaments.checks.multiplayer.Company": "tournaments.checks.multiplayer:SeatedPlayers",
    "tournaments.demo.cast": "tournaments.demo.services",
    "tournaments.demo.free_for_all": "tournaments.demo.services",
    "tournaments.demo.free_for_all.build": "tournaments.demo.services:free_for_all",
    "tournaments.demo.multiplayer": "tournaments.demo.services",
    "tournaments.demo.multiplayer.build": "tournaments.demo.services:tables",
    "tournaments.demo.paired": "tournaments.demo.services",
    "tournaments.files.expansion": "tournaments.files.workbook",
    "tournaments.files.exports": "tournaments.transfer.queries",
    "tournaments.management.event.archive": "tournaments.transfer.commands",
    "tournaments.management.event.base": "tournaments.shared.commands",
    "tournaments.management.event.base.add_file_arguments": "tournaments.imports.commands:add_import_arguments",
    "tournaments.management.event.cards": "tournaments.paper.commands",
    "tournaments.management.event.lifecycle": "tournaments.events.commands",
    "tournaments.management.event.multiplayer": "tournaments.results.commands",
    "tournaments.management.event.players": "tournaments.players.commands",
    "tournaments.management.event.reports": "tournaments.transfer.commands",
    "tournaments.management.event.results": "tournaments.results.commands",
    "tournaments.management.event.room": "tournaments.rounds.commands",
    "tournaments.management.event.rounds": "tournaments.rounds.commands",
    "tournaments.models.announcements": "tournaments.models.events",
    "tournaments.models.art": "tournaments.models.entries",
    "tournaments.models.invitations": "tournaments.models.events",
    "tournaments.models.stages": "tournaments.models.events",
    "tournaments.models.stages.Participant": "tournaments.models.entries:Participant",
    "tournaments.models.table_games": "tournaments.models.matches",
    "tournaments.printing": "tournaments.paper.sheets",
    "tournaments.printing.address": "tournaments.shared.pages",
    "tournaments.printing.badges": "tournaments.paper.sheets.badges",
    "tournaments.printing.base": "tournaments.paper.sheets.base",
    "tournaments.printing.cards": "tournaments.paper.sheets.cards",
    "tournaments.printing.lettering": "tournaments.paper.sheets.base",
    "tournaments.printing.lists": "tournaments.paper.sheets.posters",
    "tournaments.printing.posters": "tournaments.paper.sheets.posters",
    "tournaments.printing.ranges": "tournaments.shared.forms",
    "tournaments.printing.table_sheets": "tournaments.paper.sheets.cards",
    "tournaments.selectors.admission": "tournaments.shared.queries.players",
    "tournaments.selectors.art": "tournaments.paper.queries",
    "tournaments.selectors.board": "tournaments.display.queries.live",
    "tournaments.selectors.board.Board": "tournaments.display.queries.live:LiveStandings",
    "tournaments.selectors.bracket_drawing": "tournaments.display.queries.bracket",
    "tournaments.selectors.bracket_drawing.Line": "tournaments.display.queries.bracket:HalfBox",
    "tournaments.selectors.card_pairing": "tournaments.scorecard.queries",
    "tournaments.selectors.card_pairing.Agenda": "tournaments.scorecard.queries:NextMatches",
    "tournaments.selectors.card_version": "tournaments.scorecard.news",
    "tournaments.selectors.consequences": "tournaments.results.queries",
    "tournaments.selectors.consequences.mark_of": "tournaments.shared.consequences:mark_of",
    "tournaments.selectors.cross_table": "tournaments.display.queries.pairings",
    "tournaments.selectors.desk": "tournaments.results.queries",
    "tournaments.selectors.dice_table": "tournaments.shared.queries.dice_table",
    "tournaments.selectors.drafts": "tournaments.rounds.drafts",
    "tournaments.selectors.events": "tournaments.shared.queries.events",
    "tournaments.selectors.fights": "tournaments.scorecard.opponents",
    "tournaments.selectors.history": "tournaments.shared.queries.stages",
    "tournaments.selectors.leaders_chart": "tournaments.display.queries.charts",
    "tournaments.selectors.live": "tournaments.display.queries.live",
    "tournaments.selectors.live.forget_boards": "tournaments.display.queries.live:forget_standings",
    "tournaments.selectors.live.live_board": "tournaments.display.queries.live:live_standings",
    "tournaments.selectors.loose_ends": "tournaments.events.queries",
    "tournaments.selectors.matches": "tournaments.shared.queries.matches",
    "tournaments.selectors.multiplayer": "tournaments.shared.queries.multiplayer",
    "tournaments.selectors.multiplayer.Account": "tournaments.shared.queries.multiplayer:TableAccount",
    "tournaments.selectors.multiplayer.Sitting": "tournaments.shared.queries.multiplayer:TableMatch",
    "tournaments.selectors.multiplayer.sittings": "tournaments.shared.queries.multiplayer:table_matches",
    "tournaments.selectors.multiplayer.sittings_in": "tournaments.shared.queries.multiplayer:tables_of_seating",
    "tournaments.selectors.no_shows": "tournaments.rounds.queries",
    "tournaments.selectors.pair_papers": "tournaments.results.evidence",
    "tournaments.selectors.pair_papers.Filed": "tournaments.results.evidence:Evidence",
    "tournaments.selectors.pair_papers.PairPapers": "tournaments.results.evidence:PairEvidence",
    "tournaments.selectors.pair_papers.papers_between": "tournaments.results.evidence:evidence_between",
    "tournaments.selectors.pair_papers.papers_of_stage": "tournaments.results.evidence:evidence_in",
    "tournaments.selectors.pairings": "tournaments.display.queries.pairings",
    "tournaments.selectors.pairings.Corner": "tournaments.display.queries.pairings:PairedPlayer",
    "tournaments.selectors.paper_cards": "tournaments.paper.queries",
    "tournaments.selectors.picks": "tournaments.results.picks",
    "tournaments.selectors.picks.Stable": "tournaments.results.picks:PickedFighters",
    "tournaments.selectors.picks.stable_of": "tournaments.results.picks:picked_fighters",
    "tournaments.selectors.picks.unproven_stables": "tournaments.results.picks:short_of_fighters",
    "tournaments.selectors.previews": "tournaments.rounds.queries",
    "tournaments.selectors.progress": "tournaments.shared.queries.stages",
    "tournaments.selectors.restores": "tournaments.shared.queries.events",
    "tournaments.selectors.rooms": "tournaments.shared.queries.stages",
    "tournaments.selectors.roster": "tournaments.shared.queries.players",
    "tournaments.selectors.scorecards": "tournaments.display.queries.scorecards",
    "tournaments.selectors.scorecards.Card": "tournaments.display.queries.scorecards:PhoneCard",
    "tournaments.selectors.scorecards.Line": "tournaments.display.queries.scorecards:OwnMatch",
    "tournaments.selectors.shown_ranks": "tournaments.display.queries.standings",
    "tournaments.selectors.slides": "tournaments.display.queries.slides",
    "tournaments.selectors.staff": "tournaments.shared.queries.events",
    "tournaments.selectors.stage_pages": "tournaments.shared.queries.stages",
    "tournaments.selectors.stage_pages.Page": "tournaments.shared.queries.stages:StagePage",
    "tournaments.selectors.standings": "tournaments.display.queries.standings",
    "tournaments.selectors.statistics": "tournaments.display.queries.charts",
    "tournaments.selectors.workings": "tournaments.display.queries.standings",
    "tournaments.selectors.workings.Step": "tournaments.display.queries.standings:RankStep",
    "tournaments.services.announcements": "tournaments.display.services",
    "tournaments.services.anonymizing": "tournaments.players.services.roster",
    "tournaments.services.archive": "tournaments.transfer.services",
    "tournaments.services.art": "tournaments.paper.art",
    "tournaments.services.beside_paper": "tournaments.results.services.claims",
    "tournaments.services.bulk": "tournaments.results.services.versions",
    "tournaments.services.cards": "tournaments.paper.services.card_lines",
    "tournaments.services.cards.import_cards": "tournaments.paper.services.card_files:import_cards",
    "tournaments.services.challenges": "tournaments.players.services.roster",
    "tournaments.services.checking": "tournaments.results.services.checking",
    "tournaments.services.claims": "tournaments.results.services.claims",
    "tournaments.services.clock": "tournaments.rounds.services.room",
    "tournaments.services.dice_table": "tournaments.dice_table.services",
    "tournaments.services.dice_table_results": "tournaments.dice_table.services",
    "tournaments.services.enrolment": "tournaments.players.services.joining",
    "tournaments.services.events": "tournaments.events.services",
    "tournaments.services.fixtures": "tournaments.results.services.follow_on",
    "tournaments.services.journal": "tournaments.shared.journal",
    "tournaments.services.multiplayer": "tournaments.results.services.rulings",
    "tournaments.services.multiplayer.import_tables": "tournaments.results.services.result_files:import_tables",
    "tournaments.services.multiplayer.report_table": "tournaments.results.services.claims:report_match",
    "tournaments.services.picks": "tournaments.results.picks",
    "tournaments.services.picks.pick_fighter": "tournaments.results.services.picking:pick_fighter",
    "tournaments.services.receipts": "tournaments.shared.receipts",
    "tournaments.services.reports": "tournaments.results.services.claims",
    "tournaments.services.result_files": "tournaments.results.services.result_files",
    "tournaments.services.result_files.RepeatedFile": "tournaments.results.services.repeated_files:RepeatedFile",
    "tournaments.services.result_files.digest_of": "tournaments.results.services.repeated_files:digest_of",
    "tournaments.services.results": "tournaments.results.services.rulings",
    "tournaments.services.room": "tournaments.rounds.services.room",
    "tournaments.services.room.MAX_TABLE": "tournaments.shared.queries.stages:MAX_TABLE",
    "tournaments.services.roster": "tournaments.players.services.roster",
    "tournaments.services.roster.changing_entry": "tournaments.shared.journal:changing_entry",
    "tournaments.services.rounds": "tournaments.rounds.services.pairing",
    "tournaments.services.staff": "tournaments.events.services",
    "tournaments.services.stages": "tournaments.rounds.services.stages",
    "tournaments.services.upkeep": "tournaments.results.services.follow_on",
    "tournaments.services.versions": "tournaments.results.services.versions",
}

# Every old module, and the packages above it.
_OLD_MODULES = {
    old.rsplit(".", depth)[0]
    for old, new in MOVED.items()
    for depth in range(":" in new, old.count("."))
}


def _moved_from(module: str, name: str) -> Any:
    if ":" in MOVED.get(f"{module}.{name}", ""):
        return resolve_name(MOVED[f"{module}.{name}"])
    if module in MOVED and not name.startswith("__"):
        return getattr(import_module(MOVED[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldPaths(MetaPathFinder, Loader):
    """Makes up the old modules that are gone, and gives those that remain their lost names."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        # An upgraded clone may keep an old folder for its __pycache__ alone. That has no loader.
        if not (spec and spec.loader):
            return ModuleSpec(name, self, is_package=True)
        spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        if on_disk := module.__spec__.loader_state:
            module.__loader__ = module.__spec__.loader = on_disk
            on_disk.exec_module(module)
        vars(module).setdefault("__getattr__", partial(_moved_from, module.__name__))


def install() -> None:
    sys.meta_path.insert(0, _OldPaths())
