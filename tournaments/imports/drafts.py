"""A file being imported, with the choices made so far. The preview holds it in a signed field."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace

from django.contrib.auth.models import User
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.limits import MAX_FILE_BYTES, MEGABYTE
from tournaments.files.columns import Columns, squash
from tournaments.files.reading import Reading, Spreadsheet, read_sheet
from tournaments.files.rows import Row
from tournaments.imports.importer import Importer, RowChoices
from tournaments.names import tidy_text
from tournaments.shared.forms import ENCODINGS

CHOICES_KEPT = 50  # For one user.
LONGEST_FIX = 2000


@dataclass
class ImportDraft:
    data: bytes
    pasted: bool = False
    encoding: str = ""
    has_header: bool = True
    again: bool = False
    columns: dict[str, str] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)  # By which its columns are remembered.
    fixes: dict[str, dict[str, str]] = field(default_factory=dict)  # By row, then column.
    skip: list[int] = field(default_factory=list)
    keep: list[int] = field(default_factory=list)
    # What the page showed, so that only what a person has changed counts as their choice.
    fields: dict[str, str] = field(default_factory=dict)
    ticked: list[int] = field(default_factory=list)
    unticked: list[int] = field(default_factory=list)
    wrong: list[int] = field(default_factory=list)
    already: list[int] = field(default_factory=list)

    def packed(self) -> str:
        data = b64encode(zlib.compress(self.data, 1)).decode()
        packed = signing.dumps(vars(self) | {"data": data}, salt=__name__, compress=True)
        if len(packed) > MAX_FILE_BYTES - MEGABYTE:
            raise Refused(_("This file is too large to preview. Save it as CSV."))
        return packed

    @classmethod
    def unpacked(cls, packed: str) -> "ImportDraft":
        try:
            parts = signing.loads(packed, salt=__name__)
        except signing.BadSignature:
            raise Refused(_("That preview is damaged. Choose the file again.")) from None
        return cls(**parts | {"data": zlib.decompress(b64decode(parts["data"]))})

    def read(self, importer: Importer) -> Spreadsheet:
        reading = Reading(self.encoding, self.columns, self.has_header)
        return read_sheet(self.data, importer.layout, reading, importer.hints())

    def rows(self, sheet: Spreadsheet) -> list[Row]:
        return [row.fixed(self.fixes.get(str(row.number), {})) for row in sheet.rows]

    @property
    def choices(self) -> RowChoices:
        skip, keep = set(self.skip), set(self.keep)
        twice = keep & set(self.already)  # As shown, so that a stale page doubles nothing.
        return RowChoices(skip, keep, twice, update=None, new_rows=not self.again, again=self.again)

    def read_form(self, sent: QueryDict) -> bool:
        """Takes in the form. Returns whether that changes every row, which must then be shown."""
        before = replace(self, columns=dict(self.columns))
        said = {name: str(sent[name]) for name in self.fields if name in sent}
        button, _equals, value = sent.get("use", "").partition("=")
        said |= {button: value} if button in self.fields else {}
        for name, text in said.items():
            if text != self.fields[name]:
                self._change(name, text)
        ticked = set(sent.getlist("ticked"))
        on = {number for number in self.unticked if str(number) in ticked}
        off = {number for number in self.ticked if str(number) not in ticked}
        self.skip = sorted(set(self.skip) - on | off)
        self.keep = sorted(set(self.keep) - off | on - set(self.wrong))
        self.wrong = sorted(set(self.wrong) - on)
        self.has_header, self.again = "no_header" not in sent, "again" in sent
        if self.has_header != before.has_header:
            self.columns = {}
        ways = ("encoding", "columns", "has_header")
        return any(getattr(self, way) != getattr(before, way) for way in ways)

    def _change(self, name: str, text: str) -> None:
        match name.split("-"):
            case ["encoding"] if text in dict(ENCODINGS):
                self.encoding = text
            case ["column", column]:
                self.columns[column] = tidy_text(text)
            case ["fix", row, column]:
                self.fixes.setdefault(row, {})[column] = tidy_text(text)[:LONGEST_FIX]
                self.wrong = [number for number in self.wrong if number != int(row)]

    def recall(self, user: User, kind: str, columns: Columns) -> bool:
        """A form may have gained a question since, or lost one."""
        own = {squash(cell) for cell in columns.header.cells}
        self.headings = sorted(own)
        for choice in user.column_choices.filter(kind=kind).reverse():
            known, labels = set(choice.headings), list(filter(None, choice.columns.values()))
            is_alike = known <= own or (own <= known and 2 * len(own) > len(known))
            by_number = any(label.isdecimal() for label in labels)
            fits = all(columns.header.place_of(label) is not None for label in labels)
            if fits and (known == own if by_number else is_alike):
                self.columns = choice.columns
                return True
        return False

    def remember(self, user: User, kind: str) -> None:
        if self.columns and self.has_header:
            user.column_choices.create(kind=kind, headings=self.headings, columns=self.columns)
            keys = list(user.column_choices.values_list("pk", flat=True))
            user.column_choices.filter(pk__in=keys[:-CHOICES_KEPT]).delete()
