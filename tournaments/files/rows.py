"""The rows of an imported file, and what is wrong with them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_ROWS

MAX_PROBLEMS = 20
MAX_PROBLEMS_SHOWN = 500
SHOWN_IN_FULL_BELOW = 1000  # A spreadsheet's scientific format keeps three digits.

_ERROR = re.compile(  # In English, German, French, Spanish and Dutch.
    r"(^| )#(N/[ADB]|NV|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|VALEUR)!"
    r"|¡\w+!|#{3,})( |$)"
)
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"\d{1,18}([.,]\d{1,20})?([eE][-+]?0{0,2}\d)?")


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows. A column that is absent reads as blank."""

    number: int
    cells: Mapping[str, str]
    unfixed: "Row | None" = None  # As the file has it, if it was put right on the way in.

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def fixed(self, cells: Mapping[str, str]) -> "Row":
        return Row(self.number, {**self.cells, **cells}, self) if cells else self

    def check(self) -> None:
        for column, text in self.cells.items():
            if is_error(text):
                problem = _(
                    "The %(column)s is %(text)s, which is a spreadsheet's error. Put the formula "
                    "right, or type the value."
                )
                raise Refused(problem % {"column": column.replace("_", " "), "text": text})


def is_error(text: str) -> bool:
    return "#" in text and bool(_ERROR.search(text))


class RowProblems(list[str]):
    """Gathers several, so that a file can be put right in one go.

    A `patient` one is for a trial that will be taken back, and goes on past the wrong rows.
    """

    def __init__(self, *, patient: bool = False) -> None:
        super().__init__()
        self.patient = patient
        self.by_row: dict[int, str] = {}

    def add(self, row: Row, problem: str) -> None:
        self.by_row.setdefault(row.number, problem)
        self.append(_("Row %(row)d: %(problem)s") % {"row": row.number, "problem": problem})
        if len(self) == (MAX_PROBLEMS_SHOWN if self.patient else MAX_PROBLEMS):
            self.patient = False
            self[MAX_PROBLEMS:] = [_("Later rows were not checked.")]
            self.raise_if_any()

    @contextmanager
    def noting(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.add(row, str(refusal))

    def raise_if_any(self) -> None:
        if self and not self.patient:
            raise Refused("\n".join([*self, _("Nothing was saved.")]))


def read_number(text: str, column: str, highest: int, *, lowest: int = 1) -> int | None:
    if not text:
        return None
    details = {"column": column, "text": text[:40], "lowest": lowest, "highest": highest}
    number = _as_written(text.strip())
    if number is None or not lowest <= number <= highest or number % 1:
        problem = _(
            'The %(column)s "%(text)s" must be a whole number from %(lowest)d to %(highest)d.'
        )
        raise Refused(problem % details)
    if number >= SHOWN_IN_FULL_BELOW and int(number.as_tuple().exponent) > 0:
        problem = _(
            'The %(column)s "%(text)s" may have been rounded by a spreadsheet. Format the column '
            "as a plain number, and save the file again."
        )
        raise Refused(problem % details)
    return int(number)


def _as_written(text: str) -> Decimal | None:
    """Spreadsheets write 12.0 and 1.2E+01, and set off thousands in each country's own way."""
    if grouped := _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", grouped[1])
    return Decimal(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def too_many_rows() -> Refused:
    return Refused(_("The file has too many rows: the limit is %s.") % f"{MAX_FILE_ROWS:,}")
