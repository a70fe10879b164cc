"""The rows of an imported file, and what is wrong with them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_ROWS

MAX_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows. A column that is absent reads as blank."""

    number: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class RowProblems(list[str]):
    """Gathers several, so that a file can be put right in one go."""

    def add(self, row: Row, problem: str) -> None:
        self.append(_("Row %(row)d: %(problem)s") % {"row": row.number, "problem": problem})
        if len(self) == MAX_PROBLEMS:
            self.append(_("Later rows were not checked."))
            self.raise_if_any()

    @contextmanager
    def noting(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.add(row, str(refusal))

    def raise_if_any(self) -> None:
        if self:
            raise Refused("\n".join([*self, _("Nothing was saved.")]))


def read_number(text: str, column: str, highest: int, *, lowest: int = 1) -> int | None:
    if not text:
        return None
    # Spreadsheets write 12.0, and set off thousands in each country's own way.
    digits = re.sub(r"[.,]0{1,2}$", "", text.strip())
    if re.fullmatch(r"\d{1,3}([,.' ]\d{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    if digits.isdecimal() and len(digits) < 20 and lowest <= int(digits) <= highest:
        return int(digits)
    problem = _('The %(column)s "%(text)s" must be a whole number from %(lowest)d to %(highest)d.')
    raise Refused(
        problem % {"column": column, "text": text[:40], "lowest": lowest, "highest": highest}
    )


def too_many_rows() -> Refused:
    return Refused(_("The file has too many rows: the limit is %s.") % f"{MAX_FILE_ROWS:,}")
