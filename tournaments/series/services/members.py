"""Adding members to a series, and merging two who are one person."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.files.rows import Row, RowProblems
from tournaments.formats.history import Status
from tournaments.imports.importer import cannot_undo
from tournaments.models import Entry, Member, Series
from tournaments.players.services.joining import Applicant
from tournaments.players.services.people_files import Details, PeopleImporter, delete_all
from tournaments.players.services.roster import edit_member, forget_in_imports, remove_player
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing_entry, write_log
from tournaments.shared.members import MemberList, changing_member, changing_series
from tournaments.shared.receipts import forget_desk_answers


def add_member(*, series: Series, applicant: Applicant) -> Member:
    """Always adds somebody, since names may repeat."""
    with changing_series(series) as series:
        members = MemberList(series.pk)
        members.add(applicant.name, applicant.badge, applicant.contact, applicant.full_name)
        return members.save()[0]


def remove_member(*, member: Member) -> None:
    """For somebody who was added by mistake."""
    with changing_member(member) as member:
        if member.entries.exists() or member.sign_ups.exists():
            problem = _("%s has entered an event. Remove them there first, or anonymize them.")
            raise Conflict(problem % member)
        forget_in_imports(member.series, member.pk)
        forget_desk_answers()
        member.delete()


class MemberImporter(PeopleImporter[Member]):
    kind = "members"
    ignores = ("fighter", "seed", "club")
    title = gettext_noop("Import members")
    counted = gettext_noop("Members added: %(added)d. Already in: %(already)d.")

    def __init__(self, series: Series, by: Actor = None) -> None:
        super().__init__(series, by)
        self.series = series

    def people(self) -> Iterable[Member]:
        return self.series.members.all()

    def details(self, person: Member) -> Details:
        return {"name": person.name, "full_name": person.full_name, "contact": person.contact}

    def admit(
        self, rows: Sequence[Row], others: Sequence[Row], problems: RowProblems
    ) -> dict[int, Member]:
        members, found = MemberList(self.series.pk), {}
        for row in rows:  # A row with no badge must not take a number that a later row asks for.
            with suppress(Refused):
                members.reserve_badge(Applicant.from_row(row).badge or 0)
        for row in rows:
            with problems.noting(row):
                given = Applicant.from_row(row)
                if member := members.find(given.name, given.badge, given.contact):
                    members.fill_in(member, given.contact, given.full_name)
                else:
                    member = members.add(given.name, given.badge, given.contact, given.full_name)
                found[row.number] = member
        for row in others:
            with suppress(Refused):
                given = Applicant.from_row(row)
                if member := members.find(given.name, given.badge, given.contact):
                    found[row.number] = member
        problems.raise_if_any()
        members.save()
        return found

    def change(self, person: Member, details: Details) -> None:
        edit_member(member=person, by=self.by, **details)

    def remove(self, people: Sequence[Member], done: dict[str, Any]) -> None:
        busy = self.series.members.filter(Q(entries__isnull=False) | Q(sign_ups__isnull=False))
        for member in set(busy) & set(people):
            raise cannot_undo(_("%s has entered an event.") % member)
        delete_all(Member, [member.pk for member in people])
        forget_desk_answers()


def merge_members(*, keep: Member, other: Member, by: Actor = None) -> Member:
    """`keep` takes over every entry of `other`, whose links to single events go on working."""
    with changing_series(keep.series) as series:
        if keep.pk == other.pk:
            raise Refused(_("Both of those are %s. Name two members.") % keep)
        current = series.members.in_bulk([keep.pk, other.pk])
        for member in (keep, other):
            if member.pk not in current:
                raise Conflict(_("%s is no longer a member.") % member)
        keep, other = current[keep.pk], current[other.pk]
        for entry in other.entries.filter(event__entries__member=keep):
            _remove_one_of(entry.event.entries.get(member=keep), entry, by)
        for entry in other.entries.all():
            with changing_entry(entry, even_if_finished=True) as entry:
                entry.member, entry.name, entry.key = keep, keep.name, keep.key
                entry.save(update_fields=["member", "name", "key"])
                write_log(entry.event, gettext_noop("Merged two members"), by=by, entry=entry)
        keep.contact, keep.full_name = (
            keep.contact or other.contact,
            keep.full_name or other.full_name,
        )
        keep.save(update_fields=["contact", "full_name"])
        merged = _("%(keep)s has every result of %(other)s, whose pass and badge no longer work.")
        note(merged % {"keep": keep, "other": other})
        other.sign_ups.update(member=keep, name=keep.name)
        other.delete()
    return keep


def _remove_one_of(kept: Entry, other: Entry, by: Actor) -> None:
    """A member enters an event once, so an entry that was never used gives way."""
    unused = [
        each for each in (other, kept) if not (each.seats.exists() or each.participations.exists())
    ]
    if unused:
        remove_player(entry=unused[0], by=by, even_if_finished=True)
        return
    played = [Status.PENDING, Status.DISPUTED, Status.CONFIRMED]
    if all(each.seats.filter(match__status__in=played).exists() for each in (kept, other)):
        problem = _(
            "%(keep)s and %(other)s have both played in %(event)s, so they cannot be merged."
        )
    else:
        problem = _(
            "%(keep)s and %(other)s are both in the draw of %(event)s, so they cannot be merged."
        )
    raise Conflict(problem % {"keep": kept.member, "other": other.member, "event": kept.event})
