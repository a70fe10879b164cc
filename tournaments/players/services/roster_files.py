"""Importing a list of people, for the first time or again, and undoing that."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from django.core import serializers
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Refused
from fighters.names import name_key, near_names
from fighters.selectors import listed_fighters
from tournaments.files.columns import Hints, is_email
from tournaments.files.reading import PLAYERS
from tournaments.files.rows import Row, RowProblems
from tournaments.formats.history import Status
from tournaments.imports.importer import (
    UNDONE,
    Choices,
    Fate,
    Importer,
    Line,
    Report,
    depends,
    in_ranges,
)
from tournaments.imports.wording import label_of
from tournaments.models import Entry, Event, Member, Player, Result, SignUp
from tournaments.names import MAX_NAME_LENGTH, check_name, player_key
from tournaments.players.services.joining import (
    IMPORTED,
    Applicant,
    Intake,
    is_not_coming,
    plan_rows,
)
from tournaments.players.services.roster import change_fighter, edit_member, edit_player
from tournaments.players.services.sign_ups import move_up
from tournaments.results.evidence import AT_ONCE
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.members import MAX_CONTACT_LENGTH
from tournaments.shared.queries.players import Admission

Person = TypeVar("Person", Entry, Member)
Details = dict[str, Any]  # By column.

ALIKE = 0.8  # How alike a name is to itself with one typing mistake.
# A member's own copies of these, which are kept for undoing and never shown to an event's desk.
IN_THE_SERIES = {"full_name": "member_full_name", "contact": "member_contact"}


class PeopleImporter(Importer, Generic[Person]):
    """What an event's players and a series' members have in common."""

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

    def run(self, rows: Sequence[Row], choices: Choices, problems: RowProblems) -> Report:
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
        lines: list[Line] = []
        own: dict[int, list[Line]] = defaultdict(list)
        for row in rows:
            person, is_wanted = found.get(row.number), row.number in wanted
            lines.append(
                line := Line(row, Fate.NEW, is_wanted, badge=person.badge if person else None)
            )
            if row.number in absent and not is_wanted:
                line.fate, line.why = Fate.LEFT_OUT, _('Left out, as "%s".') % row["status"][:60]
            elif person and (is_wanted or person.pk in stored or own[person.pk]):
                own[person.pk].append(line)
        for key, its in own.items():
            if its:
                self._settle(now[key], its, key in stored, renamed, choices, problems)
        problems.raise_if_any()
        for line in lines:
            person = found.get(line.number)
            if line.fate == Fate.LEFT_OUT and person and not own[person.pk]:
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
        self, rows: Sequence[Row], stored: dict[int, Person], choices: Choices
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
        lines: list[Line],
        was_in: bool,
        renamed: dict[int, Person],
        choices: Choices,
        problems: RowProblems,
    ) -> None:
        """One person's rows. Where several give the same detail, the last one counts."""
        details: Details = self.details(person)
        said: set[str] = set()
        for line in reversed(lines if was_in else lines[1:]):
            row, is_first = line.row, line is lines[0]
            line.fate = Fate.ALREADY if is_first else Fate.REPEAT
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
                line.fate, line.optional = Fate.CHANGED if is_first else Fate.REPEAT, True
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

    def _report(self, lines: list[Line], before: dict[int, Details]) -> Report:
        after = {person.pk: self.details(person) for person in self.people()}
        added, changed = [key for key in after if key not in before], []
        for key, was in before.items():
            columns = [column for column in was if was[column] != after[key][column]]
            if columns:
                changed.append([key, _only(was, columns), _only(after[key], columns)])
        fates = Counter(line.fate for line in lines)
        counts = {
            "added": len(added),
            "already": fates[Fate.ALREADY] + fates[Fate.CHANGED] + fates[Fate.REPEAT],
        }
        summary, data = _(self.counted) % counts, dict[str, Any](counts)
        differing = [ln for ln in lines if ln.fate in (Fate.CHANGED, Fate.REPEAT) and ln.optional]
        if updated := sum(line.taken for line in differing):
            summary, data["updated"] = f"{summary} {_('Updated: %d.') % updated}", updated
        if left_out := [line.number for line in lines if line.fate == Fate.LEFT_OUT]:
            summary, data["left_out"] = f"{summary} {_('Left out: %d.') % len(left_out)}", left_out
        done = {"added": added, "changed": changed} if added or changed else {}
        return Report(lines, summary, data, done)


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


def _put_back_on_the_list(sign_ups: str, removed: Sequence[Entry]) -> None:
    """Each as who they are now, since members may have been merged or renamed meanwhile."""
    by_token = {entry.token: entry for entry in removed}
    for stored in serializers.deserialize("json", sign_ups):
        sign_up = stored.object
        assert isinstance(sign_up, SignUp)
        if entry := by_token.get(sign_up.token):
            sign_up.member_id, sign_up.name = entry.member_id, entry.name
            sign_up.save()


class PlayerImporter(PeopleImporter[Entry]):
    kind = "players"
    title = gettext_noop("Import players")
    counted = gettext_noop("Players added: %(added)d. Already in: %(already)d.")
    previews_always = True

    def __init__(self, event: Event, by: Actor = None) -> None:
        super().__init__(event, by)
        self.event = event
        self._new_members: list[int] = []

    def hints(self) -> Hints:
        names = set(map(name_key, listed_fighters().values_list("name", flat=True)))
        return {**super().hints(), "fighter": lambda text: name_key(text) in names}

    def suggest(self, column: str, text: str) -> list[str]:
        if column != "fighter":
            return []
        with suppress(Refused):
            self._admission.admit(text)
            return []
        return near_names(text, self._fighters)

    def people(self) -> Iterable[Entry]:
        return self.event.entries.select_related("player", "member")

    def details(self, person: Entry) -> Details:
        return {
            "name": person.name,
            "fighter": person.fighter_name,
            "seed": person.seed,
            "club": person.club,
            "full_name": person.player.full_name,
            "contact": person.player.contact,
            **{key: getattr(person.member, own, "") for own, key in IN_THE_SERIES.items()},
        }

    def implied_by(self, changes: Details) -> Details:
        return {key: changes[own] for own, key in IN_THE_SERIES.items() if own in changes}

    def has_acted(self, person: Entry) -> bool:
        return person.pk in self._active

    def fighter_meant(self, text: str, present: str) -> str:
        """A misspelling that was put right on its way in is still in the sheet."""
        with suppress(Refused):
            return self._admission.admit(text).name
        return present if present in near_names(text, self._fighters) else text

    def run(self, rows: Sequence[Row], choices: Choices, problems: RowProblems) -> Report:
        waiting = list(self.event.sign_ups.all())
        report = super().run(rows, choices, problems)
        if report.done:
            still = set(self.event.sign_ups.values_list("pk", flat=True))
            let_in = serializers.serialize("json", [w for w in waiting if w.pk not in still])
            report.done |= {"members": self._new_members, "sign_ups": let_in}
            report.done["up_to"] = Result.objects.aggregate(key=Max("pk"))["key"] or 0
        if self.event.stage.rules.needs_fighter:
            unarmed = set(
                self.event.entries.filter(fighter_name="").values_list("badge", flat=True)
            )
            new = (line for line in report.lines if line.fate == Fate.NEW and line.taken)
            if numbers := [line.number for line in new if line.badge in unarmed]:
                remark = _("Rows with no fighter: %s. They choose one before their first report.")
                report.remarks.append(remark % in_ranges(numbers))
        return report

    def admit(
        self, rows: Sequence[Row], others: Sequence[Row], problems: RowProblems
    ) -> dict[int, Entry]:
        with changing(self.event) as event:
            intake, found = Intake(event), {}
            for planned in plan_rows(intake, rows):
                if entry := planned.entry or planned.already:
                    found[planned.number] = entry
                else:
                    problems.add(planned.row, planned.problem)
            for row in others:
                with suppress(Refused):
                    if entry := intake.already_in(Applicant.from_row(row)):
                        found[row.number] = entry
            problems.raise_if_any()
            if added := intake.save():
                write_log(event, IMPORTED, by=self.by, count=len(added))
            self._new_members = [each.pk for each in intake.members.added] if intake.members else []
        return found

    def change(self, person: Entry, details: Details) -> None:
        details, present = dict(details), self.details(person)
        fighter = details.pop("fighter")
        change_fighter(entry=person, fighter=fighter, by=self.by, may_be_none=True)
        if any(present[column] != value for column, value in details.items()):
            of_member = {own: details.pop(key) for own, key in IN_THE_SERIES.items()}
            edit_player(entry=person, by=self.by, **details)
            if person.member:
                edit_member(member=person.member, name=details["name"], by=self.by, **of_member)

    def take_back(self, done: dict[str, Any]) -> None:
        changed = {key for key, was, _became in done["changed"] if "fighter" in was}
        played = self.event.entries.filter(
            seats__match__results__pk__gt=done["up_to"], seats__match__result__gt=""
        )
        for entry in (each for each in played.distinct() if each.pk in changed):
            raise depends(_("%s has played with their new fighter.") % entry)
        super().take_back(done)

    def remove(self, people: Sequence[Entry], done: dict[str, Any]) -> None:
        """Their badge numbers are free again, for the file that should have been imported."""
        with changing(self.event) as event:
            for part in ("seats", "participations", "table_places", "awards"):
                busy = event.entries.filter(**{f"{part}__isnull": False}).distinct()
                for entry in sorted(set(busy) & set(people), key=lambda each: each.badge):
                    raise depends(_("%s has taken part.") % entry)
            seen = set(event.log.values_list("by_entry", flat=True))
            for entry in (each for each in people if each.pk in seen):
                raise depends(_("%s has used their card.") % entry)
            delete_all(Entry, [entry.pk for entry in people])
            delete_all(Player, [entry.player_id for entry in people], entries=None)
            _put_back_on_the_list(done["sign_ups"], people)
            delete_all(Member, done["members"], entries=None, sign_ups=None)
            write_log(event, UNDONE, by=self.by)
            move_up(event, by=self.by)

    @cached_property
    def _admission(self) -> Admission:
        return Admission(self.event)

    @cached_property
    def _fighters(self) -> list[str]:
        return list(self._admission.fighters().values_list("name", flat=True))

    @cached_property
    def _active(self) -> set[int | None]:
        played = self.event.entries.filter(seats__match__status=Status.CONFIRMED)
        return {
            *played.values_list("pk", flat=True),
            *self.event.log.values_list("by_entry", flat=True),
        }
