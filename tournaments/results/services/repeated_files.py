"""Compares a file of results or of card lines with those that the event has had before."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, Refused
from tournaments.files.reading import RESULTS
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.outcome import read_outcome
from tournaments.imports.importer import (
    ReportLine,
    RowChoices,
    RowFate,
    in_ranges,
)
from tournaments.imports.repeats import RowMark, overlap
from tournaments.models import ImportedFile
from tournaments.names import player_key, split_reference
from tournaments.results.services.checking import Checker
from tournaments.results.services.record import Ledger
from tournaments.shared.consequences import note
from tournaments.shared.queries.players import Roster
from tournaments.times import show_time

_MARK_TYPES = list(RowMark.__annotations__.values())


class RepeatedFile(Conflict):
    def __init__(self, earlier: ImportedFile) -> None:
        problem = _(
            "This file was already imported, at %s, so nothing was saved. If these really are "
            "new matches, import it again with --again, or tick that box at the desk."
        )
        super().__init__(problem % show_time(earlier.created_at, earlier.event.zone))


class GrownFile(Conflict):
    def __init__(self, news: str) -> None:
        self.news = f"{news} {_('Nothing was saved.')}"
        way_out = _(
            "Take the rest with --new-rows, and correct the edited ones too with --update. If "
            "these really are all new matches, use --again."
        )
        super().__init__(f"{self.news} {way_out}")

    @property
    def on_screen(self) -> str:
        return self.news


def digest_of(kind: str, rows: Sequence[Row]) -> str:
    """The same for a file however it was saved or its results were spelled."""
    *_others, whole = _digests(kind, rows, each=False)
    return whole


def _digests(kind: str, rows: Sequence[Row], *, each: bool) -> Iterator[str]:
    """Of the first row, the first two and so on, and last of them all."""
    digest = hashlib.sha256(kind.encode())
    for row in rows:
        result, meeting = row["result"], row["meeting"]
        with suppress(Refused):
            result = str(read_outcome(result))
            meeting = str(read_number(meeting, "meeting", sys.maxsize) or "")
        cells = (row["player"], row["opponent"], result, meeting, row["time"], row["scores"])
        digest.update(repr([player_key(cell) for cell in cells]).encode())
        if each:
            yield digest.hexdigest()
    yield digest.hexdigest()


class _Marker:
    def __init__(self, checker: Checker, roster: Roster, *, either_way: bool) -> None:
        self.checker, self.roster, self.either_way = checker, roster, either_way
        self.badge_of = cache(self._badge_of)

    def mark(self, place: int, row: Row) -> RowMark:
        players = [self.badge_of(row["player"]), self.badge_of(row["opponent"])]
        turn = self.either_way and players[0] > players[1]
        result, time, meeting = "?", row["time"], row["meeting"]
        with suppress(Refused):
            result = str(read_outcome(row["result"]).seen_from(turn))
            meeting = str(read_number(meeting, "meeting", sys.maxsize) or "")
            time = time and f"{self.checker.hours.read_time(time, self.checker.now):%Y%m%d%H%M}"
        details = [time, meeting, row["scores"], row["player_fighter"], row["opponent_fighter"]]
        written = _short([(row.unfixed or row)[column] for column in RESULTS.columns][:-1])
        pair = " ".join(reversed(players) if turn else players)
        return RowMark(place, written, pair, result, _short(details) if any(details) else "")

    def _badge_of(self, text: str) -> str:
        namesakes = self.roster.by_key.get(player_key(text), [])
        badge = namesakes[0].badge if len(namesakes) == 1 else split_reference(text)[1]
        return f"?{_short([text])}" if badge is None else str(badge)


def _short(cells: list[str]) -> str:
    return hashlib.blake2b("\n".join(cells).casefold().encode(), digest_size=6).hexdigest()


class ComparedFile:
    """Gives each row a line, or refuses a sheet that has rows which are in already."""

    def __init__(
        self,
        ledger: Ledger,
        kind: str,
        rows: Sequence[Row],
        choices: RowChoices,
        left_out: set[int],
    ) -> None:
        self.event, self.kind, self.roster = ledger.event, kind, Roster(ledger.event)
        self.digest = digest_of(kind, rows)
        marker = _Marker(ledger.checker(), self.roster, either_way=kind == "results")
        self._rows = rows
        self._marks = {row.number: marker.mark(place, row) for place, row in enumerate(rows)}
        self.same: dict[int, RowMark] = {}  # By the row's number.
        self.edited: dict[int, RowMark] = {}
        self.gone: list[RowMark] = []
        self._follows: set[str] = set()
        self._earlier = self._compare(choices, left_out)
        self._refusal = self._earlier and self._why_not(self._earlier, left_out)
        self._on_trial: set[int] = set()
        if self._refusal and not (choices.again or choices.new_rows or choices.update):
            stage = self.event.stage
            # As a grand final fits its reset. A page can ask, and a second lap fits any sheet.
            if choices.again is None or not stage.rules.paired or _has_laps(stage.settings):
                raise self._refusal
            self._on_trial = {*self.same, *self.edited}
        if choices.again or self._on_trial:
            self.same, self.edited, self.gone = {}, {}, []
        self.lines = [self._line(row, choices, row.number in left_out) for row in rows]

    def corrects(self, line: ReportLine) -> RowMark | None:
        """The earlier row that this one replaces."""
        old = self.edited.get(line.number)
        return old if old and old.players == self._marks[line.number].players else None

    def check_fits(self, problems: RowProblems, *, any_open: bool = True) -> None:
        """A sheet that came before goes in only if it fits matches that are open."""
        is_whole = isinstance(self._refusal, RepeatedFile)
        has_failed = bool(problems) if is_whole else self._on_trial & problems.by_row.keys()
        if self._refusal and self._on_trial and (has_failed or not any_open):
            raise self._refusal

    def save(self, matches: dict[int, int]) -> int:
        """`matches` has the number of each row's match. Returns the key of what is stored."""
        if self._on_trial and self._earlier:
            when = show_time(self._earlier.created_at, self.event.zone)
            note(_("This file was imported before, at %s. Its rows went to open matches.") % when)
        marks = []
        for line in self.lines:
            number, new = line.number, self._marks[line.number]
            if line.taken:
                marks.append(new._replace(match=matches.get(number, 0)))
            elif old := self.same.get(number) or self.edited.get(number):
                marks.append(old._replace(place=new.place))
        sheet = {"kind": self.kind, "follows": sorted(self._follows), "rows": marks}
        return self.event.imported_files.create(digest=self.digest, sheet=sheet).pk

    @property
    def remarks(self) -> list[str]:
        if not self.gone:
            return []
        remark = _(
            "Rows that were imported before and are no longer in the sheet: %d. They stay in."
        )
        return [remark % len(self.gone)]

    def _compare(self, choices: RowChoices, left_out: set[int]) -> ImportedFile | None:
        """A sheet that grew stands for those before it. One file may hold several sheets."""
        files, followed = [], set()
        for file in self.event.imported_files.defer("sheet").order_by("-pk"):
            if file.digest not in followed:
                files.append(file)
                followed |= {file.digest, *_follows(file)}
        latest = None
        for file in reversed(files):
            known = {*self.same, *self.edited, *left_out}
            found = overlap(
                self._marks_of(file, left_out),
                [mark for number, mark in self._marks.items() if number not in known],
                told=bool(choices.update) or self.digest in (file.digest, *_follows(file)),
                told_if_longer=choices.new_rows,
            )
            if found:
                latest = file
                self._follows |= {file.digest, *_follows(file)}
                self.same |= {self._rows[place].number: old for place, old in found.same.items()}
                self.edited |= {self._rows[n].number: old for n, old in found.edited.items()}
                self.gone += found.gone
        return latest

    def _marks_of(self, file: ImportedFile, left_out: set[int]) -> list[RowMark]:
        if not file.sheet:  # Release 1.0.0 kept only the digest.
            first = list(self._marks.items())[: self._starts.get(file.digest, 0)]
            return [mark for number, mark in first if number not in left_out]
        if _part(file, "kind", str) != self.kind:
            return []
        rows = (row for row in _part(file, "rows", list) if isinstance(row, list))
        return [RowMark(*row) for row in rows if [*map(type, row)] == _MARK_TYPES]

    @cached_property
    def _starts(self) -> dict[str, int]:
        return {each: n for n, each in enumerate(_digests(self.kind, self._rows, each=True), 1)}

    def _why_not(self, earlier: ImportedFile, left_out: set[int]) -> Conflict:
        numbers = [number for number in self._marks if number not in left_out]
        if len(self.same) == len(numbers):
            return RepeatedFile(earlier)
        if sorted({*self.same, *self.edited}) == numbers[: len(self.same) + len(self.edited)]:
            news = _("This sheet was already imported, at %s, so its first rows are in already.")
        else:
            news = _("This sheet was already imported, at %s, so some of its rows are in already.")
        parts = [news % show_time(earlier.created_at, self.event.zone)]
        parts += [_("Rows that are in: %s.") % in_ranges(self.same)] if self.same else []
        parts += [_("Rows edited since: %s.") % in_ranges(self.edited)] if self.edited else []
        return GrownFile(" ".join(parts))

    def _line(self, row: Row, choices: RowChoices, is_left_out: bool) -> ReportLine:
        if is_left_out:
            return ReportLine(row, RowFate.LEFT_OUT, choices.take(row, False))
        if row.number in self.same:
            return ReportLine(
                row, RowFate.ALREADY, row.number in choices.twice and choices.take(row, True)
            )
        if not (old := self.edited.get(row.number)):
            return ReportLine(row, RowFate.NEW, choices.take(row, True))
        line = ReportLine(row, RowFate.CHANGED)
        corrects = bool(self.corrects(line))
        line.taken = choices.take(row, corrects and bool(choices.update))
        badges = [int(each) for each in old.players.split()[:2] if each.isdecimal()]
        names = [self.roster.by_badge.get(badge) or f"#{badge}" for badge in badges]
        details = {"players": _(" v ").join(map(str, names)), "result": old.result}
        line.why = _("Edited since it went in as %(players)s, %(result)s.") % details
        if not corrects:
            line.why += " " + _("Taking it adds a result, and leaves the old one for you to void.")
        return line


def _has_laps(settings: dict[str, Any]) -> bool:
    return bool(settings.get("meetings", 1) > 1)


def _part(file: ImportedFile, name: str, kind: type) -> Any:
    """It may have come from a restored file, and so be anything."""
    value = file.sheet.get(name) if isinstance(file.sheet, dict) else None
    return value if isinstance(value, kind) else kind()


def _follows(file: ImportedFile) -> list[str]:
    return list(map(str, _part(file, "follows", list)))
