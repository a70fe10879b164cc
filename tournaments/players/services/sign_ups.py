"""Signing up ahead: the waiting list, and the desk's approval.

The limit binds those who join by themselves. The desk can always add somebody.
"""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import MAX_PLAYERS
from tournaments.codes import new_token
from tournaments.models import Entry, Event, Member, SignUp
from tournaments.players.services.joining import Applicant, Intake, MustWait, join_event
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.places import is_full, list_moves
from tournaments.shared.receipts import forget_desk_answers

MOVED_UP = gettext_noop("Moved up from the waiting list")


def sign_up(
    *, event: Event, name: str, fighter: str, token: str, member: Member | None = None
) -> Entry | SignUp:
    """Join, or else get in line. Sending the same `token` twice does it once.

    A newcomer to a series has their pass at once, even while they wait.
    """
    with changing(event) as event:
        if waiting := event.sign_ups.filter(token=token).first():
            return waiting
        if event.series:
            member = member or event.series.members.filter(token=token).first()
            if member and (waiting := event.sign_ups.filter(member=member).first()):
                return waiting
        with suppress(MustWait):
            return join_event(event=event, name=name, fighter=fighter, token=token, member=member)
        if event.sign_ups.count() >= MAX_PLAYERS:
            raise Conflict(_("The waiting list is full too. Ask at the desk."))
        intake = Intake(event)
        checked = intake.take(
            Applicant(name=name, fighter=fighter, member=member, is_newcomer=not member)
        )
        if intake.members and checked.member:
            if not member:
                checked.member.token = token
            intake.members.save()
            token = new_token()  # One event's link must not be the pass.
        waiting = event.sign_ups.create(
            name=checked.name, fighter_name=checked.fighter_name, token=token, member=checked.member
        )
        # With no name, since nothing could anonymize one who never has an entry.
        write_log(event, gettext_noop("Somebody signed up, and is waiting"), by=None)
    return waiting


def in_line(event: Event) -> list[SignUp]:
    """Those who lack only a place, the next first."""
    waiting = event.sign_ups.all()
    return list(waiting.filter(approved=True) if event.approve_sign_ups else waiting)


def obstacle(waiting: SignUp) -> str:
    """Why they would be passed over, such as a fighter that has been banned since."""
    try:
        Intake(waiting.event).take(_applicant(waiting))
    except Refused as refusal:
        return str(refusal)
    return ""


def move_up(event: Event, *, by: Actor) -> None:
    """Fill the free places from the list. Call it, with the lock, after whatever may free one."""
    line = in_line(event)
    for waiting in line if line and list_moves(event) else ():
        if is_full(event):
            return
        with suppress(Refused), transaction.atomic():  # They keep their turn: see `obstacle`.
            entry = _give_place(waiting, MOVED_UP, by=None)
            if not isinstance(by, Entry):
                note(_("%s moves up from the waiting list.") % entry.name)


def approve(*, event: Event, key: int, by: Actor = None) -> Entry | SignUp:
    """They have a place if one is free, and otherwise wait their turn."""
    with changing(event) as event:
        waiting = _find(event, key)
        if not is_full(event):
            return _give_place(waiting, gettext_noop("Approved a player"), by=by)
        waiting.approved = True
        waiting.save(update_fields=["approved"])
        write_log(event, gettext_noop("Approved somebody for the waiting list"), by=by)
    return waiting


def let_in(*, event: Event, key: int, by: Actor = None) -> Entry:
    """Out of turn, and over the limit if need be."""
    with changing(event) as event:
        waiting = _find(event, key)
        if is_full(event):
            details = {"name": waiting.name, "limit": event.max_players}
            note(_("%(name)s takes the event over its limit of %(limit)d.") % details)
        return _give_place(waiting, gettext_noop("Let a player in from the waiting list"), by=by)


def turn_away(*, event: Event, key: int, by: Actor = None) -> SignUp:
    with changing(event, even_if_finished=True) as event:
        waiting = _find(event, key)
        note(_("%s is off the list, and loses their turn.") % waiting.name)
        waiting.delete()
        forget_desk_answers()
        write_log(event, gettext_noop("Took somebody off the waiting list"), by=by)
    return waiting


def leave_list(*, event: Event, token: str) -> bool:
    with changing(event, even_if_finished=True) as event:
        if waiting := event.sign_ups.filter(token=token).first():
            waiting.delete()
            forget_desk_answers()
            write_log(event, gettext_noop("Somebody withdrew from the waiting list"), by=None)
    return waiting is not None


def _find(event: Event, key: int) -> SignUp:
    if waiting := event.sign_ups.filter(pk=key).first():
        return waiting
    raise Conflict(_("That person is no longer waiting: they have a place, or are off the list."))


def _applicant(waiting: SignUp) -> Applicant:
    return Applicant(
        name=waiting.name,
        fighter=waiting.fighter_name,
        member=waiting.member,
        is_newcomer=not waiting.member,
    )


def _give_place(waiting: SignUp, message: str, *, by: Actor) -> Entry:
    intake = Intake(waiting.event)
    entry = intake.take(_applicant(waiting))
    entry.token = waiting.token
    intake.save()
    write_log(waiting.event, message, by=by, entry=entry)
    return entry
