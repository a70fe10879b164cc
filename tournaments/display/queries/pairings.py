"""A paired stage's matches, with names to them, as a list or a cross-table."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.formats.brackets.bracket import Bracket, Vacancy
from tournaments.formats.brackets.shape import DropIn, LoserOf, Source, Spot, WinnerOf
from tournaments.formats.elimination import Elimination, meetings_by_spot, spot_of
from tournaments.formats.history import UNFINISHED, UNSETTLED, Badge, Meeting, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.paired import latest_round
from tournaments.formats.pairing.reasons import in_words
from tournaments.formats.round_robin import fixtures_of, groups_of, struck_off
from tournaments.models import Entry, Stage
from tournaments.models.matches import STATUS_LABELS
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import load_history
from tournaments.standings.ranks import Standing

IN_PLAY = UNSETTLED | {Status.OPEN}


@dataclass(frozen=True, slots=True)
class PairedPlayer:
    """One side of a match. Without an `entry`, `label` says whom it waits for."""

    entry: Entry | None
    label: str
    short_label: str = ""
    won: bool = False
    score: str = ""


@dataclass(frozen=True, slots=True)
class Pairing:
    meeting: Meeting
    round_name: str
    table: int | None
    reason: str
    corners: list[PairedPlayer]
    wins_needed: int = 0
    length_note: str = ""  # Only in a stage whose matches differ in length.

    @property
    def number(self) -> int:
        return self.meeting.number

    @property
    def in_play(self) -> bool:
        return self.meeting.status in IN_PLAY

    @property
    def status_label(self) -> str:
        return str(STATUS_LABELS[self.meeting.status])

    @property
    def displaced(self) -> list[Entry]:
        """Players who are kept from their fixed table."""
        entries = (corner.entry for corner in self.corners if corner.entry and self.in_play)
        return [entry for entry in entries if entry.fixed_table not in (None, self.table)]


@dataclass(frozen=True, slots=True)
class Appointment:
    """A pairing from one player's side."""

    pairing: Pairing
    player: PairedPlayer
    opponents: list[PairedPlayer]
    result: str


class Pairings:
    """Reads the stage once, in a fixed number of queries."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.rules = stage, stage.paired_rules
        self.history = load_history(stage)
        rows = stage.matches.values_list("number", "table", "reason")
        self._seating = {number: (table, reason) for number, table, reason in rows}
        self.roster = Roster(stage.event)

    @cached_property
    def bracket(self) -> Bracket | None:
        if isinstance(self.rules, Elimination) and self.history.state:
            return self.rules.bracket(self.history)
        return None

    @cached_property
    def by_spot(self) -> dict[Spot, Meeting]:
        return meetings_by_spot(self.history)

    @property
    def rounds(self) -> range:
        """The pairing rounds so far. A bracket has none to choose between."""
        return range(1, 1 if self.rules.advances_winners else latest_round(self.history) + 1)

    @property
    def current_round(self) -> int | None:
        """The first with a match still out, or else the last."""
        out = (m.round or 1 for m in self.history.meetings if m.status in UNFINISHED)
        return min(out, default=self.rounds[-1]) if self.rounds else None

    def title(self, number: int | None) -> str:
        return self.rules.round_name(self.history, "", number) if number else _("Now playing")

    def by_table(self, number: int | None) -> list[Pairing]:
        """That round, or with None every match that is in play."""
        if number is None:
            return self._in_table_order(m for m in self.history.meetings if m.status in IN_PLAY)
        meetings = self.history.meetings
        return self._in_table_order(
            m for m in meetings if m.round == number and m.status != Status.VOID
        )

    def by_name(self, number: int | None) -> list[Appointment]:
        seats = [
            (corner.entry.key, corner.entry.badge, pairing)
            for pairing in self.by_table(number)
            for corner in pairing.corners
            if corner.entry
        ]
        seats.sort(key=lambda seat: seat[:2])
        return [_appointment(pairing, badge) for _key, badge, pairing in seats]

    def still_out(self) -> list[Pairing]:
        return [pairing for pairing in self.by_table(self.current_round) if pairing.in_play]

    def unseated(self) -> list[Entry]:
        """Players with no match in a Swiss round that is under way."""
        if not (self.rules.planned_rounds(self.history) and self.still_out()):
            return []
        seated = {b for p in self.by_table(self.current_round) for b in p.meeting.players}
        absent = seated | self.history.gone
        badges = (each.badge for each in self.history.entrants if each.badge not in absent)
        return [self.roster.by_badge[badge] for badge in badges]

    def appointments_of(self, badge: Badge) -> list[Appointment]:
        mine = [m for m in self.history.meetings if badge in m.players and m.status != Status.VOID]
        if self.bracket:
            order = {spot: position for position, spot in enumerate(self.bracket.nodes)}
            mine.sort(key=lambda meeting: order.get(spot_of(meeting), 0))
        else:
            mine.sort(key=lambda meeting: meeting.round or 0)
        return [_appointment(self.describe(meeting), badge) for meeting in mine]

    def describe(self, meeting: Meeting) -> Pairing:
        table, reason = self._seating.get(meeting.number, (None, ""))
        settings = self.history.settings
        wins = self.rules.length_of(meeting, settings, self.history.state)
        return Pairing(
            meeting,
            self.rules.round_name(self.history, meeting.bracket, meeting.round or 1),
            table,
            in_words(reason),
            [self._corner(meeting, seat) for seat in range(len(meeting.players))],
            wins,
            _("first to %d") % wins if len(self.rules.lengths(settings)) > 1 else "",
        )

    def label(self, badge: Badge) -> str:
        return self.roster.label(self.roster.by_badge[badge])

    def _in_table_order(self, meetings: Iterable[Meeting]) -> list[Pairing]:
        pairings = map(self.describe, meetings)
        return sorted(pairings, key=lambda each: (each.table is None, each.table, each.number))

    def _corner(self, meeting: Meeting, seat: int) -> PairedPlayer:
        badge = meeting.players[seat]
        if badge is None:
            return self._awaited(meeting, seat)
        entry, label = self.roster.by_badge[badge], self.label(badge)
        if not (meeting.result and len(meeting.players) == 2 and meeting.outcome):
            return PairedPlayer(entry, label)
        seen = meeting.outcome.seen_from(seat)
        won = seen.winner == 0
        score = str(seen.won) if seen.has_score else "W" if won else "F" if seen.is_forfeit else "L"
        return PairedPlayer(entry, label, won=won, score=score)

    def _awaited(self, meeting: Meeting, seat: int) -> PairedPlayer:
        node = self.bracket and self.bracket.nodes.get(spot_of(meeting))
        if not (self.bracket and node) or node.occupants[seat] is Vacancy.NOBODY:
            return PairedPlayer(None, _("Nobody"))
        return PairedPlayer(None, *self._source_in_words(self.bracket.origin(node.sources[seat])))

    def _source_in_words(self, source: Source) -> tuple[str, str]:
        """In full, by the players' names where those are known, and in short."""
        if isinstance(source, DropIn):
            return _("A loser from winners round %d") % source.round, _("To be drawn")
        if not isinstance(source, WinnerOf | LoserOf) or source.spot not in self.by_spot:
            return _("To be decided"), ""
        feeder = self.by_spot[source.spot]
        phrase = _("Winner of %s") if isinstance(source, WinnerOf) else _("Loser of %s")
        by_number = phrase % (_("match %d") % feeder.number)
        if len(feeder.seated) < 2:
            return by_number, by_number
        return phrase % _(" v ").join(map(self.label, feeder.seated)), by_number


def _appointment(pairing: Pairing, badge: Badge) -> Appointment:
    meeting, corners = pairing.meeting, pairing.corners
    seat = meeting.players.index(badge)
    result = meeting.result if len(corners) == 2 else ""
    return Appointment(
        pairing,
        corners[seat],
        corners[:seat] + corners[seat + 1 :],
        result and str(read_outcome(result).seen_from(seat)),
    )


@dataclass(frozen=True, slots=True)
class Cell:
    """The row's player against the column's. Without a `number`, they have no match."""

    number: int | None = None
    status: str = ""
    round: int | None = None
    mark: str = ""
    score: str = ""
    counts: bool = True
    again: "tuple[Cell, ...]" = ()  # Their matches in later laps.

    @property
    def meetings(self) -> "tuple[Cell, ...]":
        return (self, *self.again)


@dataclass(frozen=True, slots=True)
class CrossRow:
    label: str
    place: int | None
    standing: Standing
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class CrossTable:
    group: int | None
    rows: list[CrossRow]


def cross_tables(pairings: Pairings) -> list[CrossTable]:
    """One for each group, with its players in order of rank."""
    history, cells = pairings.history, _cells(pairings)
    standings = pairings.rules.standings(history)
    tables = []
    for group, badges in groups_of(history).items():
        ranked = [standing for standing in standings if standing.badge in badges]
        rows = [
            CrossRow(
                pairings.label(mine.badge),
                int(mine.figures.get("group_rank", 0)) or mine.rank,
                mine,
                [cells.get((mine.badge, theirs.badge), Cell()) for theirs in ranked],
            )
            for mine in ranked
        ]
        tables.append(CrossTable(group, rows))
    return tables


def _cells(pairings: Pairings) -> dict[tuple[Badge, Badge], Cell]:
    struck = struck_off(pairings.history)
    met: dict[tuple[Badge, Badge], list[Cell]] = defaultdict(list)
    for meeting in fixtures_of(pairings.history):
        for seat, badge in enumerate(meeting.seated):
            mark = score = ""
            if meeting.outcome:
                seen = meeting.outcome.seen_from(seat)
                mark = "W" if seen.winner == 0 else "D" if seen.is_draw else "L"
                score = f"{seen.won}–{seen.lost}" if seen.has_score else ""
            counts = not struck.intersection(meeting.seated)
            cell = Cell(meeting.number, meeting.status, meeting.round, mark, score, counts)
            met[badge, meeting.seated[1 - seat]].append(cell)
    return {pair: replace(first, again=tuple(later)) for pair, (first, *later) in met.items()}
