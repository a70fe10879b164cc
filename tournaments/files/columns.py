"""Which column of a file is which: by its heading, by what it holds, or as somebody chose."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.names import player_key, tidy_text

Places = dict[str, int]  # For each column, its position in a row.
Hints = Mapping[str, Callable[[str], object]]  # For a column, whether a value looks like its own.

_NUMBER = re.compile(r"#?[-+\d.,:/() ]*\d[-+\d.,:/() ]*(e[-+]?\d+)?", re.IGNORECASE)
_ABOUT_A_NAME = re.compile(r"name|call|nick|tag|who|player|nom", re.IGNORECASE)

is_email = re.compile(r"[^@\s]+@[^@\s]+\.\w+").fullmatch


def squash(heading: str) -> str:
    return re.sub(r"[\W_]", "", player_key(heading).replace("#", "number"))


@dataclass(frozen=True)
class Layout:
    """The columns of a kind of file, each with the other headings that people give it."""

    required: tuple[str, ...]
    columns: Mapping[str, tuple[str, ...]]
    # Headings that people leave blank. Such a row takes the column's next heading in the file.
    often_blank: tuple[str, ...] = ()
    # A column that a file may have in pieces, and those pieces.
    made_of: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Columns that a file may have several of, whose values are all kept.
    gathered: tuple[str, ...] = ()
    # Columns that hold words, and so are never one that holds numbers.
    wordy: tuple[str, ...] = ()

    @cached_property
    def headings(self) -> dict[str, list[str]]:
        """For each column, best first."""
        return {key: [*map(squash, (key, *others))] for key, others in self.columns.items()}

    def locate(self, cells: list[str]) -> Places:
        headings = [squash(cell) for cell in cells]
        found = {}
        for column, known in self.headings.items():
            if heading := next((each for each in known if each in headings), None):
                found[column] = headings.index(heading)
        return found

    def locate_spares(self, cells: list[str]) -> Places:
        passed_over = set(map(squash, self.often_blank))
        return self.locate(["" if squash(cell) in passed_over else cell for cell in cells])

    def missing(self, places: Mapping[str, int]) -> list[str]:
        return [
            column
            for column in self.required
            if not any(each in places for each in (column, *self.made_of.get(column, ())[:1]))
        ]

    def column_called(self, text: str) -> str:
        wanted = squash(text)
        for column in sorted(self.columns, key=lambda each: squash(each) != wanted):
            if wanted in self.headings[column]:
                return column
        details = {"name": text[:40], "columns": ", ".join(self.columns)}
        raise Refused(_('There is no column "%(name)s". The columns are %(columns)s.') % details)


@dataclass(frozen=True)
class Header:
    """A row of headings, with the first few rows under it. Number 0 stands for having none."""

    number: int
    cells: list[str]
    sample: Sequence[list[str]] = ()

    def values(self, place: int) -> list[str]:
        cells = (tidy_text(row[place]) for row in self.sample if place < len(row))
        return [cell for cell in cells if cell]

    def label(self, place: int) -> str:
        """What `place_of` knows it by: its heading, or its number if that would not do."""
        heading = tidy_text(self.cells[place])
        return heading if heading and len(self._called(heading)) == 1 else str(place + 1)

    def place_of(self, label: str) -> int | None:
        found = self._called(label)
        if not found and label.isdecimal() and 1 <= int(label[:9]) <= len(self.cells):
            return int(label[:9]) - 1
        return found[0] if len(found) == 1 else None

    def holds(self, place: int, looks_right: Callable[[str], object], share: float = 0.6) -> bool:
        values = self.values(place)
        return bool(values) and sum(map(bool, map(looks_right, values))) >= share * len(values)

    def _called(self, label: str) -> list[int]:
        for plain in (tidy_text, squash):
            wanted = plain(label)
            if found := [n for n, cell in enumerate(self.cells) if wanted == plain(cell) != ""]:
                return found
        return []


@dataclass
class Columns:
    """Where each column of `layout` is under `header`."""

    layout: Layout
    header: Header
    places: Places = field(default_factory=dict)
    extras: list[tuple[str, int]] = field(default_factory=list)  # More places for those columns.
    guessed: list[str] = field(default_factory=list)  # Known by their contents alone.
    problem: str = ""

    @property
    def labels(self) -> dict[str, str]:
        return {column: self.header.label(place) for column, place in self.places.items()}

    def suggestions(self) -> dict[str, str]:
        """For the required columns that are missing: guesses that a person must look at."""
        header = self.header
        free = [
            place
            for place in self._free()
            if header.holds(place, _is_a_name, 0.8) and not header.holds(place, is_email)
        ]
        free.sort(key=lambda place: not _ABOUT_A_NAME.search(header.cells[place]))
        missing = self.layout.missing(self.places)
        return dict(zip(missing, map(header.label, sorted(free[: len(missing)])), strict=False))

    def _free(self) -> list[int]:
        taken = {*self.places.values(), *(place for _column, place in self.extras)}
        return [place for place in range(len(self.header.cells)) if place not in taken]


def find_columns(
    layout: Layout, header: Header, chosen: Mapping[str, str], hints: Hints
) -> Columns:
    """`chosen` gives a column its heading or its number, or nothing to have it ignored."""
    found = Columns(layout, header)
    picked = {column: header.place_of(label) for column, label in chosen.items() if label}
    cells = ["" if place in picked.values() else cell for place, cell in enumerate(header.cells)]
    for column in layout.wordy:
        _pass_over_numbers(found, column, cells)
    by_heading = {key: place for key, place in layout.locate(cells).items() if key not in chosen}
    found.places = by_heading | {key: place for key, place in picked.items() if place is not None}
    spares = layout.locate_spares(cells).items() - by_heading.items()
    found.extras = [(column, place) for column, place in spares if column in by_heading] + [
        (column, place)
        for column in layout.gathered
        for place, cell in enumerate(cells)
        if column in by_heading and place != by_heading[column]
        if squash(cell) in layout.headings[column]
    ]
    for column, looks_right in hints.items():
        if column not in found.places and column not in chosen:
            _guess(found, column, looks_right)
    found.problem = _unknown(header, chosen, picked) or _twins(found, by_heading) or _lacks(found)
    return found


def _is_a_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.search(r"\d:\d\d", text)


def _pass_over_numbers(found: Columns, column: str, cells: list[str]) -> None:
    """A ticket site's "Attendee" may be an id, and a form's "Username" an address."""
    for place, cell in enumerate(cells):
        if (heading := squash(cell)) in found.layout.headings[column]:
            is_address = heading == "username" and found.header.holds(place, is_email)
            if is_address or found.header.holds(place, _NUMBER.fullmatch, 0.8):
                cells[place] = ""


def _guess(found: Columns, column: str, looks_right: Callable[[str], object]) -> None:
    """A required column may take the place of another, as when "Score" holds 2-1."""
    required = found.layout.required
    spare = [place for key, place in found.places.items() if key not in required]
    for place in found._free() + (spare if column in required else []):
        if found.header.holds(place, looks_right):
            found.places = {key: each for key, each in found.places.items() if each != place}
            found.places[column] = place
            found.guessed.append(column)
            return


def _unknown(header: Header, chosen: Mapping[str, str], picked: Mapping[str, int | None]) -> str:
    for column, place in picked.items():
        if place is None:
            problem = _('The file does not have exactly one column called "%s".')
            return f"{problem % chosen[column][:60]} {_listed(header)}"
    return ""


def _twins(found: Columns, by_heading: Places) -> str:
    header, headings = found.header, [squash(cell) for cell in found.header.cells]
    for column, place in by_heading.items():
        if column not in found.layout.gathered and headings.count(headings[place]) > 1:
            details = {"row": header.number, "column": header.cells[place].strip()}
            return _('Row %(row)d has two columns called "%(column)s".') % details
    return ""


def _lacks(found: Columns) -> str:
    if not (missing := found.layout.missing(found.places)):
        return ""
    problem = _("The file has no header row with the column %s.") % ", ".join(missing)
    if not found.layout.missing(found.layout.locate(found.header.cells)):
        problem += " " + _("A column of numbers or addresses is not taken for names.")
    return f"{problem} {_listed(found.header)}".strip()


def _listed(header: Header) -> str:
    headings = [f'"{tidy_text(cell)[:80]}"' for cell in header.cells if cell.strip()]
    return _("Its headings are %s.") % ", ".join(headings[:60]) if headings else ""
