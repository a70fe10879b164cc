"""One table of a `tables` stage: who sits where, who hunts whom, and how it went."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from brawlboard.core.errors import Conflict, NotFound, Refused
from tournaments.checks.agreement import standing
from tournaments.checks.multiplayer import SeatedPlayers
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.multiplayer.notation import write_result
from tournaments.formats.multiplayer.report import TableReport, as_points
from tournaments.formats.multiplayer.terms import TableTerms
from tournaments.models import Entry, FighterCopy, Match, Stage
from tournaments.names import player_key, split_reference
from tournaments.shared.queries.matches import with_players


@dataclass(frozen=True)
class Place:
    """A seat, counted from 1. `prey` has a name for each list of `TableTerms.prey`."""

    number: int
    entry: Entry
    label: str
    left: str
    right: str
    prey: list[str]


@dataclass(frozen=True)
class ScoreLine:
    place: Place
    rounds: list[tuple[float | None, bool]]  # The points, and whether they won the round.
    rounds_won: int
    points: float | None
    won: bool


@dataclass(frozen=True)
class TableAccount:
    """One player's word. Without a report, they only said that the first one is wrong."""

    place: Place
    lines: list[ScoreLine]
    notation: str


class TableMatch:
    """Takes a match that was read `with_players`."""

    def __init__(self, match: Match) -> None:
        if not match.stage.rules.multiplayer:
            raise Conflict(_("Match %d is between two players, not a table.") % match.number)
        self.match = match
        self.terms = TableTerms(match.stage.settings)
        self.entries = [entry for entry in match.players if entry]
        self.report = TableReport.kept_in(match.details)

    @cached_property
    def names(self) -> list[str]:
        keys = [entry.key for entry in self.entries]
        return [str(e) if keys.count(e.key) > 1 else e.name for e in self.entries]

    @cached_property
    def places(self) -> list[Place]:
        names, prey = self.names, self.terms.prey(len(self.names))
        return [
            Place(
                number=seat + 1,
                entry=entry,
                label=names[seat],
                left=names[(seat + 1) % len(names)],
                right=names[seat - 1],
                prey=[names[each[seat]] for each in prey],
            )
            for seat, entry in enumerate(self.entries)
        ]

    @property
    def prey_rotates(self) -> bool:
        return len(self.places[0].prey) > 1

    @property
    def length(self) -> str:
        if count := self.terms.fixed_rounds(len(self.entries)):
            return ngettext("%d round", "%d rounds", count) % count
        wins = self.terms.wins_needed
        return ngettext("first to %d win", "first to %d wins", wins) % wins

    @property
    def fighters(self) -> list[FighterCopy]:
        """As they were played, though a player may have changed since."""
        return [seat.fighter for seat in self.match.seats.all() if seat.entry]

    @property
    def company(self) -> SeatedPlayers:
        fighters = [(f.fighter_name, f.recipe) if f.has_recipe else None for f in self.fighters]
        return SeatedPlayers(self.names, fighters, self.find_seat)

    @property
    def in_play(self) -> bool:
        return self.match.status == Status.OPEN or self.match.status in UNSETTLED

    @property
    def is_short(self) -> bool:
        """Whether so many have left that the rest cannot play it."""
        staying = sum(entry.active for entry in self.entries)
        return self.match.status == Status.OPEN and staying < self.terms.seats[0]

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.report.winners] if self.report else []

    @cached_property
    def lines(self) -> list[ScoreLine]:
        return self.lines_of(self.report) if self.report else []

    @cached_property
    def said(self) -> dict[int, TableReport | None]:
        """Each seat's word as it stands, the first first. None is an objection."""
        claims = standing(list(self.match.claims.defer("record")))
        return {claim.seat: TableReport.kept_in(claim.details) for claim in claims}

    @property
    def agreed(self) -> set[int]:
        """The seats that have vouched for the report as it stands."""
        report = self.report
        return {s for s, own in self.said.items() if own and report and own.agrees_with(report)}

    @property
    def objections(self) -> dict[int, TableReport | None]:
        return {seat: own for seat, own in self.said.items() if seat not in self.agreed}

    @property
    def accounts(self) -> list[TableAccount]:
        return [
            TableAccount(self.places[seat], self.lines_of(report), self.notation(report))
            if report
            else TableAccount(self.places[seat], [], "")
            for seat, report in self.said.items()
        ]

    def find_seat(self, text: str) -> int:
        """From `Ada`, `#12` or `Ada #12`. A namesake at another table is no obstacle."""
        name, badge = split_reference(text)
        seated = list(enumerate(self.entries))
        found = [seat for seat, entry in seated if entry.key == player_key(text)] or [
            seat for seat, e in seated if e.badge == badge and player_key(name) in ("", e.key)
        ]
        if len(found) != 1:
            problem = _('"%(name)s" does not name one player at this table, which seats %(all)s.')
            raise Refused(problem % {"name": text[:80], "all": ", ".join(map(str, self.entries))})
        return found[0]

    def notation(self, report: TableReport) -> str:
        badges = [entry.badge for entry in self.entries]
        return write_result(report.rounds, report.winners, badges)

    def lines_of(self, report: TableReport) -> list[ScoreLine]:
        totals, noted = report.half_points, report.has_points
        return [
            ScoreLine(
                place,
                [(r.points[seat] if r.points else None, r.winner == seat) for r in report.rounds],
                report.rounds_won[seat],
                as_points(totals[seat]) if noted else None,
                seat in report.winners,
            )
            for seat, place in enumerate(self.places)
        ]


def table_matches(matches: Iterable[Match]) -> list[TableMatch]:
    """Those of the matches that are tables, and count or may yet."""
    return [TableMatch(m) for m in matches if m.stage.rules.multiplayer and m.status != Status.VOID]


def tables_of_seating(stage: Stage, number: int | None) -> list[TableMatch]:
    """The tables of one seating, in order."""
    return table_matches(
        with_players(stage.matches.filter(round=number).order_by("table", "number"))
    )


def find_table(stage: Stage, number: int, table: int) -> Match:
    matches = stage.matches.filter(round=number, table=table).exclude(status=Status.VOID)
    for match in with_players(matches):
        return match
    problem = _("Seating %(number)d has no table %(table)d.")
    raise NotFound(problem % {"number": number, "table": table})
