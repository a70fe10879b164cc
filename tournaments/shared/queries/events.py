"""Finding events, their settings and their staff."""

import hashlib
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotAllowed, NotFound
from brawlboard.core.rows import only
from tournaments.event_options import FIELD_OPTIONS
from tournaments.models import Entry, Event, Member, Membership, SeriesStaff, Stage
from tournaments.names import tidy_text
from tournaments.times import Hours

if TYPE_CHECKING:
    from django.contrib.auth.models import User

from datetime import datetime

from django.utils.translation import gettext_noop

from brawlboard.models import ServerValue


def find_event(slug: str) -> Event:
    slug = tidy_text(slug)
    if event := only(Event.objects.filter(slug=slug)):
        return event
    raise NotFound(_('There is no event "%s".') % slug[:70])


def token_holder(slug: str, token: str) -> Entry | None:
    """The player whose private link or pass this is. Raises NotFound if there is no such event."""
    holders = Entry.objects.filter(event__slug=tidy_text(slug), token=tidy_text(token))
    if holder := only(holders.select_related("event")):
        return holder
    return entry_of_pass(find_event(slug), token=tidy_text(token))


def entry_of_pass(event: Event, **secret: str) -> Entry | None:
    """None if no member has this `token` or `private_code`."""
    member = event.series_id and only(Member.objects.filter(series=event.series_id, **secret))
    if not member:
        return None
    if entry := only(event.entries.filter(member=member)):
        return entry
    problem = _("That pass is good, but %(name)s has not entered %(event)s.")
    raise NotAllowed(problem % {"name": member.name, "event": event.name})


def event_stamp(slug: str, **other_url_parts: object) -> str | None:
    """What cached pages are keyed on. It changes with every write."""
    # Every poll asks this, and the ORM takes longer to write the query than to have it answered.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {Event._meta.db_table} WHERE slug = %s", [slug])
        rows = cursor.fetchall()
    return rows[0][0] if rows else None


def hours_of(stage: Stage) -> Hours:
    """The event's hours are those of its first stage: a cut is played after they close."""
    event = stage.event
    if stage.number > 1:
        return Hours(event.zone, None, None, None)
    return Hours(event.zone, event.starts_at, event.ends_at, event.hand_in_deadline)


def closed_to_players(event: Event) -> str:
    """Why nobody can join or check in by themselves any more. Blank while they can."""
    if event.stage.number > 1:
        return _("The cut has been made, so nobody else can enter this event.")
    if event.hand_in_deadline and event.hand_in_deadline < timezone.now():
        return _("Play is over and results have been handed in, so it is too late to enter.")
    return ""


def current_settings(event: Event) -> dict[str, Any]:
    """Every key that `--set` takes, with its present value."""
    rules = event.fighter_rules.order_by("fighter__key").values_list("fighter__name", "allowed")
    return {
        **{option.key: getattr(event, option.key) for option in FIELD_OPTIONS},
        "allow": [name for name, allowed in rules if allowed],
        "ban": [name for name, allowed in rules if not allowed],
        **event.stage.settings,
    }


def settings_mark(event: Event) -> str:
    """Changes when the settings do, so that a form can tell that it has gone stale."""
    settings = sorted(current_settings(event).items())
    return hashlib.sha256(repr((event.name, settings)).encode()).hexdigest()[:16]


Role = Membership.Role

# Each role may do all that those before it may.
_SENIORITY = [Role.SCOREKEEPER, Role.ORGANIZER, Role.OWNER]


def role_in(event: Event, user: "User") -> Role | None:
    """Whoever set the server up owns every event, those made by commands included."""
    if user.is_superuser:
        return Role.OWNER
    roles = list(event.memberships.filter(user=user).values_list("role", flat=True))
    if event.series_id:
        of_series = SeriesStaff.objects.filter(series=event.series_id, user=user)
        roles += of_series.values_list("role", flat=True)
    return max(map(Role, roles), key=_SENIORITY.index, default=None)


def is_at_least(role: Role | None, needed: Role) -> bool:
    return role is not None and _SENIORITY.index(role) >= _SENIORITY.index(needed)


def events_of(user: "User", role: Role = Role.SCOREKEEPER) -> QuerySet[Event]:
    if user.is_superuser:
        return Event.objects.all()
    held = {"user": user, "role__in": roles_from(role)}
    return Event.objects.filter(
        Q(pk__in=Membership.objects.filter(**held).values("event"))
        | Q(series__in=SeriesStaff.objects.filter(**held).values("series"))
    )


def roles_from(role: Role) -> list[Role]:
    return _SENIORITY[_SENIORITY.index(role) :]


CAUGHT_UP = gettext_noop("Caught up after a restore")


def restore_note_name(event: Event) -> str:
    return f"{ServerValue.RESTORED_AT}/{event.pk}"


def restored_up_to(event: Event) -> datetime | None:
    """The time of the copy's last change, until an organizer says that they have caught up."""
    notes = ServerValue.objects.filter(name__in=[ServerValue.RESTORED_AT, restore_note_name(event)])
    restored_at = max((datetime.fromisoformat(note.value) for note in notes), default=None)
    if not restored_at or event.log.filter(message=CAUGHT_UP, created_at__gt=restored_at).exists():
        return None
    last_change = event.log.filter(created_at__lte=restored_at).first()
    return last_change.created_at if last_change else None
