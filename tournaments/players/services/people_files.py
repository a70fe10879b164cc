"""What importing an event's players and importing a series' members have in common."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.files.columns import Hints, is_email
from tournaments.files.reading import PLAYERS
from tournaments.files.rows import Row, RowProblems
from tournaments.imports.importer import (
    Importer,
    ImportReport,
    ReportLine,
    RowChoices,
    RowFate,
)
from tournaments.imports.wording import label_of
from tournaments.models import Entry, Member
from tournaments.names import MAX_NAME_LENGTH, check_name, player_key
from tournaments.players.services.joining import (
    Applicant,
    is_not_coming,
)
from tournaments.results.evidence import AT_ONCE
from tournaments.shared.members import MAX_CONTACT_LENGTH

Person = TypeVar("Person", Entry, Member)
Details = dict[str, Any]  # By column.
ALIKE = 0.8  # How alike a name is to itself with one typing mistake.


class PeopleImporter(Importer, Generic[Person]):
    layout = PLAYERS
    counted: ClassVar[str]

    @abstractmethod
    def people(self) -> Iterable[Person]: ...

    @abstractmethod
    def details(self, person: Person) -> Details: ...

    @abstractmethod
    def admit(
        self, rows: Sequence[Row], others: Sequence[Row], problems: RowProblems
    ) -> dict[int, Person]:
        """Adds whoever is new in `rows`. Returns who each row is, those in `others` too."""

    @abstractmethod
    def change(self, person: Person, details: Details) -> None: ...

    @abstractmethod
    def remove(self, people: Sequence[Person], done: dict[str, Any]) -> None: ...

    def hints(self) -> Hints:
        return {"contact": is_email}

    def has_acted(self, person: Person) -> bool:
        """Whether what is stored may be newer than the sheet."""
        return False

    def fighter_meant(self, text: str, present: str) -> str:
        return text

    def implied_by(self, changes: Details) -> Details:
        """The details that change along with these."""
        return {}

    def run(self, rows: Sequence[Row], choices: RowChoices, problems: RowProblems) -> ImportReport:
        stored = {person.pk: person for person in self.people()}
        before = {key: self.details(person) for key, person in stored.items()}
        absent = {row.number for row in rows if is_not_coming(row)}
        wanted = {row.number for row in rows if choices.take(row, row.number not in absent)}
        renamed = self._renamed([row for row in rows if row.number not in absent], stored, choices)
        named = [row for row in rows if row.number not in renamed]
        found = renamed | self.admit(
            [row for row in named if row.number in wanted],
            [row for row in named if row.number not in wanted],
            problems,
        )
        now = {person.pk: person for person in self.people()}
        lines: list[ReportLine] = []
        own: dict[int, list[ReportLine]] = defaultdict(list)
        for row in rows:
            person, is_wanted = found.get(row.number), row.number in wanted
            lines.append(
                line := ReportLine(
                    row, RowFate.NEW, is_wanted, badge=person.badge if person else None
                )
            )
            if row.number in absent and not is_wanted:
                line.fate, line.why = RowFate.LEFT_OUT, _('Left out, as "%s".') % row["status"][:60]
            elif person and (is_wanted or person.pk in stored or own[person.pk]):
                own[person.pk].append(line)
        for key, its in own.items():
            if its:
                self._settle(now[key], its, key in stored, renamed, choices, problems)
        problems.raise_if_any()
        for line in lines:
            person = found.get(line.number)
            if line.fate == RowFate.LEFT_OUT and person and not own[person.pk]:
                line.why += " " + _("They are in already as #%d, and stay.") % person.badge
        return self._report(lines, before)

    def take_back(self, done: dict[str, Any]) -> None:
        people = {person.pk: person for person in self.people()}
        for key, was, became in done["changed"]:
            if person := people.get(key):
                details = self.details(person)
                # What somebody has edited again since stays as they left it.
                back = {column: was[column] for column in was if details[column] == became[column]}
                if back:
                    self.change(person, details | back)
        self.remove([people[key] for key in done["added"] if key in people], done)

    def _renamed(
        self, rows: Sequence[Row], stored: dict[int, Person], choices: RowChoices
    ) -> dict[int, Person]:
        """Rows that put right the name of somebody whose old one has gone from the sheet.

        A contact alone proves nothing, since a family shares one.
        """
        keys = {player_key(row["name"]) for row in rows} if stored else set()
        known = {person.key for person in stored.values()}
        gone = [person for person in stored.values() if person.key not in keys]
        by_badge = {person.badge: person for person in gone}
        by_contact = {player_key(self.details(person)["contact"]): person for person in gone}
        is_again, renamed = bool(keys & known or choices.update), {}
        for row in rows if gone else ():
            with suppress(Refused):
                given, key = Applicant.from_row(row), player_key(check_name(row["name"]))
                same = by_contact.get(player_key(given.contact)) if given.contact else None
                person = same if given.badge is None else by_badge.get(given.badge)
                if key in known or not person or person.badge not in by_badge:
                    continue
                is_near = is_again and SequenceMatcher(None, key, person.key).ratio() >= ALIKE
                if given.badge is None:
                    is_them = is_near
                else:
                    is_them = person is same or (is_near and choices.update is not False)
                if is_them:
                    renamed[row.number] = by_badge.pop(person.badge)
        return renamed

    def _settle(
        self,
        person: Person,
        lines: list[ReportLine],
        was_in: bool,
        renamed: dict[int, Person],
        choices: RowChoices,
        problems: RowProblems,
    ) -> None:
        """One person's rows. Where several give the same detail, the last one counts."""
        details: Details = self.details(person)
        said: set[str] = set()
        for line in reversed(lines if was_in else lines[1:]):
            row, is_first = line.row, line is lines[0]
            line.fate = RowFate.ALREADY if is_first else RowFate.REPEAT
            line.why = "" if is_first else _("Repeats row %d.") % lines[0].row.number
            line.taken = line.optional = False
            with suppress(Refused):  # As for a row that is skipped, and so has not been checked.
                given = self._given(row, details, is_renamed=row.number in renamed)
                changes: Details = {
                    column: value
                    for column, value in given.items()
                    if column not in said and _plain(value) != _plain(details[column])
                }
                said |= given.keys()
                if not changes:
                    continue
                is_safe = is_first and row.number not in renamed and not self.has_acted(person)
                line.taken = choices.take(
                    row, is_safe if choices.update is None else choices.update
                )
                line.fate, line.optional = RowFate.CHANGED if is_first else RowFate.REPEAT, True
                line.why = " ".join(filter(None, [line.why, *_differences(details, changes)]))
                if line.taken:
                    with problems.noting(row):
                        changes |= self.implied_by(changes)
                        self.change(person, details | changes)
                        details |= changes

    def _given(self, row: Row, details: Details, *, is_renamed: bool) -> Details:
        """A blank cell takes nothing away."""
        given = Applicant.from_row(row)
        values = {
            "name": given.name if is_renamed else "",
            "fighter": given.fighter
            and self.fighter_meant(given.fighter, details.get("fighter", "")),
            "seed": given.seed,
            "club": given.club[:MAX_NAME_LENGTH],
            "full_name": given.full_name[:MAX_NAME_LENGTH],
            "contact": given.contact[:MAX_CONTACT_LENGTH],
        }
        return {key: values[key] for key in details if values.get(key) not in ("", None)}

    def _report(self, lines: list[ReportLine], before: dict[int, Details]) -> ImportReport:
        after = {person.pk: self.details(person) for person in self.people()}
        added, changed = [key for key in after if key not in before], []
        for key, was in before.items():
            columns = [column for column in was if was[column] != after[key][column]]
            if columns:
                changed.append([key, _only(was, columns), _only(after[key], columns)])
        fates = Counter(line.fate for line in lines)
        counts = {
            "added": len(added),
            "already": fates[RowFate.ALREADY] + fates[RowFate.CHANGED] + fates[RowFate.REPEAT],
        }
        summary, data = _(self.counted) % counts, dict[str, Any](counts)
        differing = [
            ln for ln in lines if ln.fate in (RowFate.CHANGED, RowFate.REPEAT) and ln.optional
        ]
        if updated := sum(line.taken for line in differing):
            summary, data["updated"] = f"{summary} {_('Updated: %d.') % updated}", updated
        if left_out := [line.number for line in lines if line.fate == RowFate.LEFT_OUT]:
            summary, data["left_out"] = f"{summary} {_('Left out: %d.') % len(left_out)}", left_out
        done = {"added": added, "changed": changed} if added or changed else {}
        return ImportReport(lines, summary, data, done)


def _only(details: Details, columns: list[str]) -> Details:
    return {column: details[column] for column in columns}


def _plain(value: object) -> str:
    return player_key("" if value is None else str(value))


def _differences(details: Details, changes: Details) -> Iterable[str]:
    for column, value in changes.items():
        told = {"what": label_of(column), "old": details[column], "new": value}
        if details[column] in ("", None):
            yield _("%(what)s: from none to %(new)s.") % told
        else:
            yield _("%(what)s: from %(old)s to %(new)s.") % told


def delete_all(model: Any, keys: Sequence[int], **only: object) -> None:
    for start in range(0, len(keys), AT_ONCE):
        model.objects.filter(pk__in=keys[start : start + AT_ONCE], **only).delete()
