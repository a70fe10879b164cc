"""Adding players: one at the desk, one from their own phone, or many from a file."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from brawlboard.core.limits import MAX_PLAYERS
from tournaments.codes import new_challenge_code
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.models import Entry, Event, Member, Player
from tournaments.names import MAX_BADGE, MAX_NAME_LENGTH, check_name, player_key, tidy_text
from tournaments.results.services.follow_on import (
    admit_arrivals,
    arriving_unaided,
    check_open_to_latecomers,
)
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.members import MAX_CONTACT_LENGTH, MemberList
from tournaments.shared.queries.places import must_wait
from tournaments.shared.queries.players import Admission, Roster

# The log is what remembers a removed player's number, which may be on a badge in somebody's pocket.
REMOVED = gettext_noop("Removed badge #%(badge)d")
IMPORTED = gettext_noop("Imported players: %(count)d")

_UNDECIDED = re.compile(
    r"(tb[acd]|n/?a|none|unknown|undecided|unsure|not sure|no idea|idk|(i )?do(n'?t| not) know"
    r"|to be (decided|confirmed|announced|determined))?( yet)?\W*"
)
_NOT_COMING = re.compile(
    r"(not (attending|going|coming)|(fully )?refunded|refund|cancell?ed|deleted|declined|rejected"
    r"|transferred|withdrawn|void(ed)?|expired|abandoned|no show|wait(ing)? ?list(ed)?)\b.*|no"
)


def is_not_coming(row: Row) -> bool:
    """By what a ticket site or a form says of them."""
    statuses = re.sub(r"[-_]", " ", row["status"].lower()).split("; ")
    return any(map(_NOT_COMING.fullmatch, statuses))


class MustWait(Conflict):
    """There is no place for the asking. `sign_ups.sign_up` puts them on the list instead."""


@dataclass(frozen=True, kw_only=True)
class Applicant:
    name: str
    fighter: str = ""
    badge: int | None = None
    seed: int | None = None
    club: str = ""
    full_name: str = ""
    contact: str = ""
    member: Member | None = None  # In a series, the name says who they are unless this does,
    is_newcomer: bool = False  # or unless they are known not to be a member yet.
    may_choose_later: bool = False  # Their fighter, even where the format needs one.

    @classmethod
    def from_row(cls, row: Row) -> "Applicant":
        row.check()
        return cls(
            name=row["name"],
            fighter="" if _UNDECIDED.fullmatch(player_key(row["fighter"])) else row["fighter"],
            may_choose_later=True,
            badge=_badge_in(row),
            seed=read_number(row["seed"], "seed", MAX_BADGE, lowest=0),
            club=row["club"],
            full_name=row["full_name"],
            contact=row["contact"],
        )


@dataclass(frozen=True)
class PlannedRow:
    """What importing a row would do: add `entry`, or find `already`, or neither for `problem`."""

    row: Row
    entry: Entry | None = None
    already: Entry | None = None
    problem: str = ""

    @property
    def number(self) -> int:
        return self.row.number


class Intake:
    """Builds entries in memory, checking each against the roster and those built before it."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.roster = Roster(event)
        self.admission = Admission(event)
        self.entries: list[Entry] = []
        removals = event.log.filter(message=REMOVED).order_by().values_list("details", flat=True)
        self._retired = {int(details["badge"]) for details in removals}
        self._highest_badge = max([*self.roster.by_badge, *self._retired], default=0)
        self._codes = {entry.challenge_code for entry in self.roster.by_badge.values()}
        self.members = MemberList(event.series_id) if event.series_id else None
        self._entered: dict[int, Entry] = {}  # By the member's badge, which may not be the entry's.
        if self.members:
            self._codes = self.members.codes
            badges = {member.pk: badge for badge, member in self.members.by_badge.items()}
            entries = self.roster.by_badge.values()
            self._entered = {badges[each.member_id]: each for each in entries if each.member_id}

    def reserve_badge(self, badge: int) -> None:
        if self.members:
            self.members.reserve_badge(badge)
        self._highest_badge = max(self._highest_badge, badge)

    def already_in(self, applicant: Applicant) -> Entry | None:
        if self.members:
            member = self._member_meant(self.members, applicant)
            return self._entered.get(member.badge) if member else None
        namesakes = self.roster.by_key.get(player_key(applicant.name), [])
        contact = player_key(applicant.contact[:MAX_CONTACT_LENGTH])
        if applicant.badge is not None or not (contact and namesakes):
            return next((each for each in namesakes if applicant.badge in (None, each.badge)), None)
        for wanted in (contact, ""):
            for entry in namesakes:
                if self._contact_of(entry) == wanted:
                    self._contacts[entry.badge] = contact  # So the next namesake is another.
                    return entry
        return None

    def _contact_of(self, entry: Entry) -> str:
        known = self._contacts.get(entry.badge)
        return player_key(entry.player.contact) if known is None else known

    @cached_property
    def _contacts(self) -> dict[int, str]:
        stored = self.event.entries.values_list("badge", "player__contact")
        return {badge: player_key(contact) for badge, contact in stored}

    def take(self, applicant: Applicant, player: Player | None = None) -> Entry:
        if len(self.roster.by_badge) >= MAX_PLAYERS:
            raise Conflict(_("An event can have at most %d players.") % MAX_PLAYERS)
        check_open_to_latecomers(self.event.stage)
        name = check_name(applicant.name)
        entry = Entry(event=self.event, name=name, key=player_key(name), seed=applicant.seed)
        entry.club = tidy_text(applicant.club)[:MAX_NAME_LENGTH]
        if applicant.fighter.strip():
            entry.copy_fighter(self.admission.admit(applicant.fighter))
        elif self.event.stage.rules.needs_fighter and not applicant.may_choose_later:
            raise Refused(_("%s has no fighter, and a free-for-all needs one.") % name)
        if self.members:
            self._enrol(self.members, entry, applicant)
        else:
            entry.badge = self._free_badge(applicant.badge)
        entry.player = player or Player(
            full_name=tidy_text(applicant.full_name)[:MAX_NAME_LENGTH],
            contact=tidy_text(applicant.contact)[:MAX_CONTACT_LENGTH],
        )
        while entry.challenge_code in self._codes:
            entry.challenge_code = new_challenge_code()
        self._codes.add(entry.challenge_code)
        self.roster.add(entry)
        self.entries.append(entry)
        return entry

    def save(self) -> list[Entry]:
        if self.members:
            self.members.save()
        Player.objects.bulk_create(entry.player for entry in self.entries if not entry.player.pk)
        self._clear_from_waiting_list()
        added = Entry.objects.bulk_create(self.entries)
        if added:
            admit_arrivals(self.event.stage, by=None)
        return added

    def _clear_from_waiting_list(self) -> None:
        """Whoever has a place waits no longer, and their link opens their card."""
        by_token = {entry.token: entry for entry in self.entries}
        by_member = {entry.member.pk: entry for entry in self.entries if entry.member}
        keys = {entry.key for entry in self.entries}
        for waiting in self.event.sign_ups.all():
            if entry := by_token.get(waiting.token) or by_member.get(waiting.member_id or 0):
                entry.token = waiting.token
                waiting.delete()
            elif not waiting.member_id and player_key(waiting.name) in keys:
                line = _("%s is on the waiting list too. If it is one person, take them off it.")
                note(line % waiting.name)

    def _member_meant(self, members: MemberList, applicant: Applicant) -> Member | None:
        if applicant.is_newcomer:
            return None
        if applicant.member and applicant.member.series_id == members.series.pk:
            if applicant.member.badge not in members.by_badge:
                raise Conflict(_("%s is no longer a member.") % applicant.member)
            return members.by_badge[applicant.member.badge]
        # An event that joined the series late has badge numbers of its own.
        own = None if applicant.badge is None else self.roster.by_badge.get(applicant.badge)
        if own and own.key == player_key(applicant.name):
            return own.member
        return members.find(applicant.name, applicant.badge, applicant.contact)

    def _enrol(self, members: MemberList, entry: Entry, applicant: Applicant) -> None:
        """The entry takes the member's name, and their number unless this event has used it."""
        member = self._member_meant(members, applicant)
        used = self.roster.by_badge.keys() | self._retired
        if member is None:
            badge = None if applicant.badge is None else self._free_badge(applicant.badge)
            details = (applicant.contact, applicant.full_name)
            member = members.add(entry.name, badge, *details, avoiding=used)
        elif member.badge in self._entered:
            problem = _("%s is in this event already. Give a namesake a new badge number.")
            raise Conflict(problem % member)
        members.fill_in(member, applicant.contact, applicant.full_name)
        entry.member, entry.name, entry.key = member, member.name, member.key
        entry.badge = member.badge
        if member.badge in used:
            entry.badge = members.spare_badge(avoiding=used)
        self._entered[member.badge] = entry

    def _free_badge(self, wanted: int | None) -> int:
        if wanted is not None and (holder := self.roster.by_badge.get(wanted)):
            details = {"badge": wanted, "name": holder.name}
            raise Conflict(_("Badge #%(badge)d already belongs to %(name)s.") % details)
        if wanted in self._retired:
            problem = _("Badge #%d belonged to a player who was removed. Give another, or none.")
            raise Conflict(problem % wanted)
        if wanted is None and self._highest_badge >= MAX_BADGE:
            raise Conflict(_("The highest badge number is taken, so give a badge number."))
        badge = self._highest_badge + 1 if wanted is None else wanted
        self.reserve_badge(badge)
        return badge


def add_player(*, event: Event, applicant: Applicant, by: Actor = None) -> Entry:
    """Always adds somebody, since names may repeat."""
    with changing(event) as event:
        intake = Intake(event)
        entry = intake.take(applicant)
        intake.save()
        write_log(event, gettext_noop("Added a player"), by=by, entry=entry)
    return entry


def join_event(
    *, event: Event, name: str, fighter: str, token: str, member: Member | None = None
) -> Entry:
    """`token` comes with the form and becomes the private link, so sending twice joins once.

    In a series it becomes a newcomer's pass. Only a pass proves somebody to be a `member`.
    """
    with changing(event) as event:
        if entry := event.entries.filter(token=token).first():
            return entry
        if event.series:
            member = member or event.series.members.filter(token=token).first()
            if member and (entry := event.entries.filter(member=member).first()):
                return entry
        if not event.self_join:
            raise NotAllowed(_("Players are added at the desk for this event."))
        with arriving_unaided(event):
            if must_wait(event):
                raise MustWait(_("Places in %s go by a waiting list. Sign up on its page.") % event)
            intake = Intake(event)
            entry = intake.take(
                Applicant(name=name, fighter=fighter, member=member, is_newcomer=not member)
            )
            if not member:
                (entry.member or entry).token = token
            intake.save()
        write_log(event, gettext_noop("Joined"), by=entry, entry=entry)
    return entry


def preview_players(event: Event, rows: Sequence[Row]) -> list[PlannedRow]:
    return plan_rows(Intake(event), [row for row in rows if not is_not_coming(row)])


def import_players(*, event: Event, rows: Sequence[Row], by: Actor = None) -> list[Entry]:
    """Add everyone who is not in yet, or nobody if any row is wrong."""
    with changing(event) as event:
        intake = Intake(event)
        problems = RowProblems()
        for planned in plan_rows(intake, [row for row in rows if not is_not_coming(row)]):
            if planned.problem:
                problems.add(planned.row, planned.problem)
        problems.raise_if_any()
        if added := intake.save():
            write_log(event, IMPORTED, by=by, count=len(added))
    return added


def copy_roster(
    *,
    event: Event,
    source: Event,
    badges: Container[int] | None = None,
    with_dropped: bool = False,
    by: Actor = None,
) -> list[Entry]:
    """Enter the players of another event under the same badge numbers, as for a side event."""
    statuses = [Entry.Status.ACTIVE, *([Entry.Status.DROPPED] if with_dropped else [])]
    with changing(event) as event:
        intake = Intake(event)
        for old in source.entries.filter(status__in=statuses).select_related("player", "member"):
            applicant = Applicant(
                name=old.name, fighter=old.fighter_name, badge=old.badge, member=old.member
            )
            if (badges is None or old.badge in badges) and not intake.already_in(applicant):
                intake.take(applicant, old.player).club = old.club
        if added := intake.save():
            message = gettext_noop("Copied players from %(source)s: %(count)d")
            write_log(event, message, by=by, source=source.name, count=len(added))
    return added


def _badge_in(row: Row) -> int | None:
    return read_number(row["badge"].removeprefix("#"), "badge", MAX_BADGE, lowest=0)


def plan_rows(intake: Intake, rows: Sequence[Row]) -> list[PlannedRow]:
    if len(rows) > MAX_PLAYERS:
        raise Conflict(_("An event can have at most %d players.") % MAX_PLAYERS)
    # A row with no badge must not take a number that a later row asks for.
    for row in rows:
        with suppress(Refused):
            intake.reserve_badge(_badge_in(row) or 0)
    return [_plan_row(intake, row) for row in rows]


def _plan_row(intake: Intake, row: Row) -> PlannedRow:
    try:
        applicant = Applicant.from_row(row)
        if already := intake.already_in(applicant):
            return PlannedRow(row, already=already)
        return PlannedRow(row, entry=intake.take(applicant))
    except Refused as refusal:
        return PlannedRow(row, problem=str(refusal))
