"""Importing an event's players, for the first time or again, and undoing that."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core import serializers
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Refused
from fighters.names import name_key, near_names
from fighters.selectors import listed_fighters
from tournaments.files.columns import Hints
from tournaments.files.rows import Row, RowProblems
from tournaments.formats.history import Status
from tournaments.imports.importer import (
    UNDONE,
    ImportReport,
    RowChoices,
    RowFate,
    cannot_undo,
    in_ranges,
)
from tournaments.models import Entry, Event, Match, Member, Player, Result, SignUp
from tournaments.players.services.joining import (
    IMPORTED,
    Applicant,
    Intake,
    plan_rows,
)
from tournaments.players.services.people_files import Details, PeopleImporter, delete_all
from tournaments.players.services.roster import (
    change_fighter,
    edit_member,
    edit_player,
    forget_in_receipts,
)
from tournaments.players.services.sign_ups import move_up
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.players import Admission

# A member's own copies of these, which are kept for undoing and never shown to an event's desk.
IN_THE_SERIES = {"full_name": "member_full_name", "contact": "member_contact"}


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

    def run(self, rows: Sequence[Row], choices: RowChoices, problems: RowProblems) -> ImportReport:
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
            new = (line for line in report.lines if line.fate == RowFate.NEW and line.taken)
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
            raise cannot_undo(_("%s has played with their new fighter.") % entry)
        super().take_back(done)

    def remove(self, people: Sequence[Entry], done: dict[str, Any]) -> None:
        """Their badge numbers are free again, for the file that should have been imported."""
        with changing(self.event) as event:
            self._delete_undone_matches(people)
            for part in ("seats", "participations", "table_places", "awards"):
                busy = event.entries.filter(**{f"{part}__isnull": False}).distinct()
                for entry in sorted(set(busy) & set(people), key=lambda each: each.badge):
                    raise cannot_undo(_("%s has taken part.") % entry)
            seen = set(event.log.values_list("by_entry", flat=True))
            for entry in (each for each in people if each.pk in seen):
                raise cannot_undo(_("%s has used their card.") % entry)
            forget_in_receipts(event, people)
            delete_all(Entry, [entry.pk for entry in people])
            delete_all(Player, [entry.player_id for entry in people], entries=None)
            _put_back_on_the_list(done["sign_ups"], people)
            delete_all(Member, done["members"], entries=None, sign_ups=None)
            write_log(event, UNDONE, by=self.by)
            move_up(event, by=self.by)

    def _delete_undone_matches(self, people: Sequence[Entry]) -> None:
        """Undoing a free-for-all's results leaves them void, with these players in their seats."""
        this = self.latest()
        if this is None or self.event.imports.filter(pk__gt=this.pk).exists():
            return  # A later import knows its matches by number, so they must stay.
        made_by_a_file = {"results__version": 1, "results__source": Result.Source.FILE}
        void = self.event.matches.filter(status=Status.VOID, round=None, claims=None)
        seats = void.filter(**made_by_a_file).values_list("pk", "seats__entry")
        leaving = {entry.pk for entry in people}
        delete_all(Match, sorted({match for match, entry in seats if entry in leaving}))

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
