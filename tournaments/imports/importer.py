"""What every kind of import has: a fate for each row, a preview, and a way back."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from tournaments.files.columns import Hints, Layout
from tournaments.files.rows import Row, RowProblems
from tournaments.models import Event, Import, Series
from tournaments.shared.journal import Actor, Stale, changing
from tournaments.shared.members import changing_series

ROWS_NAMED = 50


class RowFate(StrEnum):
    """Those that most need a person's attention come first."""

    WRONG = "wrong"
    CHANGED = "changed"
    LEFT_OUT = "left_out"
    REPEAT = "repeat"
    NEW = "new"
    ALREADY = "already"


@dataclass(slots=True)
class ReportLine:
    """What becomes of a row. One that is not `optional` can do nothing, even if it is asked to."""

    row: Row
    fate: RowFate
    taken: bool = False
    why: str = ""
    badge: int | None = None
    optional: bool = True

    @property
    def number(self) -> int:
        return self.row.number

    def __str__(self) -> str:
        row = self.row
        who = row["name"] or _(" v ").join(filter(None, (row["player"], row["opponent"])))
        details = {"row": row.number, "who": who[:100], "why": self.why}
        if who:
            return _("Row %(row)d, %(who)s: %(why)s") % details
        return _("Row %(row)d: %(why)s") % details


@dataclass(frozen=True)
class RowChoices:
    """What a person chose for the rows. The first three hold row numbers, and overrule the rest."""

    skip: Container[int] = ()
    keep: Container[int] = ()
    twice: Container[int] = ()  # To take though they are in already.
    update: bool | None = False  # None applies the changes that overwrite nobody's doing.
    new_rows: bool = False
    again: bool | None = False  # None is from a page, which can ask about a repeated sheet.

    def take(self, row: Row, by_default: bool) -> bool:
        return row.number not in self.skip and (by_default or row.number in self.keep)


@dataclass
class ImportReport:
    """`done` is what `take_back` needs, and is empty if nothing was changed."""

    lines: list[ReportLine]
    summary: str
    data: dict[str, Any]
    done: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    in_brief: str = ""  # To be kept, where the summary may name somebody.

    def listed(self, most: int = ROWS_NAMED) -> list[str]:
        """The rows that have a remark."""
        told = [line for line in self.lines if line.why]
        more = [_("And %d more rows.") % (len(told) - most)] if len(told) > most else []
        return [*map(str, told[:most]), *more]


class _RolledBack(Exception):
    pass


class Importer(ABC):
    kind: ClassVar[str]
    title: ClassVar[str]
    previews_always: ClassVar[bool] = False
    may_repeat: ClassVar[bool] = False  # Whether the same row can be a second match.
    ignores: ClassVar[tuple[str, ...]] = ()  # Columns of its layout that it has no use for.
    layout: Layout

    def __init__(self, place: Event | Series, by: Actor = None) -> None:
        self.place, self.by = place, by

    @abstractmethod
    def run(self, rows: Sequence[Row], choices: RowChoices, problems: RowProblems) -> ImportReport:
        """Under the lock."""

    @abstractmethod
    def take_back(self, done: dict[str, Any]) -> None:
        """Under the lock. Raises `cannot_undo` if something has been built on it."""

    def hints(self) -> Hints:
        return {}

    def suggest(self, column: str, text: str) -> list[str]:
        """What may have been meant, for a value that names nothing."""
        return []

    def save(self, rows: Sequence[Row], choices: RowChoices) -> ImportReport:
        with self._changing():
            report = self.run(rows, choices, RowProblems())
            if report.done:
                summary = report.in_brief or report.summary
                self.place.imports.create(kind=self.kind, summary=summary, done=report.done)
        return report

    def preview(self, rows: Sequence[Row], choices: RowChoices) -> ImportReport:
        """Found by doing it and taking it back, so that it cannot differ from the real thing."""
        problems = RowProblems(patient=True)
        with suppress(_RolledBack), self._changing():
            report = self.run(rows, choices, problems)
            raise _RolledBack
        for line in report.lines:
            if problem := problems.by_row.get(line.row.number):
                line.fate, line.why, line.taken, line.optional = RowFate.WRONG, problem, False, True
        return report

    def latest(self) -> Import | None:
        return self.place.imports.filter(kind=self.kind).defer("done").last()

    def undo(self, key: int | None = None) -> Import:
        """Only the latest of its kind, since each builds on those before it."""
        with self._changing():
            latest = self.latest()
            if key is not None and not (latest and latest.pk == key):
                raise Stale(_("That import has been undone already, or another has followed it."))
            if latest is None:
                raise Conflict(_("There is no import to undo."))
            self.take_back(latest.done)
            latest.delete()
        return latest

    def _changing(self) -> AbstractContextManager[object]:
        place = self.place
        return changing(place) if isinstance(place, Event) else changing_series(place)


UNDONE = gettext_noop("Undid an import")


def cannot_undo(cause: str) -> Conflict:
    return Conflict(_("The import can no longer be undone as a whole. %s") % cause)


def in_ranges(numbers: Iterable[int]) -> str:
    """As 2-5, 9."""
    spans: list[list[int]] = []
    for number in sorted(numbers):
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in spans]
    return ", ".join(shown[:20]) + ("…" if shown[20:] else "")
