"""Finding a series, its members and its staff."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotAllowed, NotFound, Refused
from brawlboard.core.rows import only
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, Member, Seat, Series
from tournaments.names import MAX_NAME_LENGTH, player_key, split_reference, tidy_text
from tournaments.shared.queries.events import Role, roles_from

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def find_series(slug: str) -> Series:
    slug = tidy_text(slug)
    if series := only(Series.objects.filter(slug=slug)):
        return series
    raise NotFound(_('There is no series "%s".') % slug[:70])


def series_to_add_to(slug: str, user: "User") -> Series:
    series = find_series(slug)
    if not series_of(user, Role.ORGANIZER).filter(pk=series.pk).exists():
        raise NotAllowed(_("Only an organizer of %s can add an event to it.") % series.name)
    return series


def series_stamp(slug: str, **other_url_parts: object) -> str | None:
    """What cached pages are keyed on. It changes with every write to the series or its events."""
    rows = Series.objects.filter(slug=slug).order_by("events__pk")
    stamps = list(rows.values_list("stamp", "events__stamp"))
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:32] if stamps else None


def find_member(series: Series, text: str) -> Member:
    """Looks up `Ada`, `#12` or `Ada #12`."""
    namesakes = list(series.members.filter(key=player_key(text)))
    if len(namesakes) > 1:
        raise Refused(f"{could_be(text, namesakes)} {_('Use the badge number.')}")
    if namesakes:
        return namesakes[0]
    name, badge = split_reference(text)
    holder = None if badge is None else only(series.members.filter(badge=badge))
    if holder and (not name or player_key(name) == holder.key):
        return holder
    details = {"name": name[:MAX_NAME_LENGTH], "badge": badge, "holder": holder, "series": series}
    if holder:
        raise Refused(_('Badge #%(badge)d belongs to %(holder)s, not to "%(name)s".') % details)
    if badge is not None:
        raise Refused(_("Unknown member: nobody in %(series)s has badge #%(badge)d.") % details)
    raise Refused(_('Unknown member: nobody in %(series)s is called "%(name)s".') % details)


def could_be(name: str, namesakes: Sequence[Member]) -> str:
    details = {"name": tidy_text(name), "both": _(" or ").join(map(str, namesakes))}
    return _('"%(name)s" could be %(both)s.') % details


def role_in_series(series: Series, user: "User") -> Role | None:
    if user.is_superuser:
        return Role.OWNER
    staff = only(series.staff.filter(user=user))
    return Role(staff.role) if staff else None


def series_of(user: "User", role: Role = Role.SCOREKEEPER) -> QuerySet[Series]:
    if user.is_superuser:
        return Series.objects.all()
    return Series.objects.filter(staff__user=user, staff__role__in=roles_from(role))


def holder_of_code(series: Series, code: str) -> Member | Entry | None:
    """A member, for the code on their pass. One event's own code proves only that entry."""
    entries = Entry.objects.filter(event__series=series, private_code=code)
    return only(series.members.filter(private_code=code)) or only(entries)


def playing_elsewhere(event: Event, badges: Iterable[int | None]) -> list[str]:
    """A warning for each of these players who has a match to play in another event."""
    if not event.series_id:
        return []
    wanted = set(badges)
    here = {entry.member_id: entry for entry in event.entries.all() if entry.badge in wanted}
    seats = Seat.objects.filter(
        match__event__series=event.series_id,
        match__event__finished_at=None,
        match__status=Status.OPEN,
    ).exclude(match__event=event)
    warnings: dict[tuple[int, int], str] = {}
    for seat in seats.select_related("entry", "match__event", "match__stage").order_by("match_id"):
        entry, match = seat.entry and here.get(seat.entry.member_id), seat.match
        if entry and match.stage.rules.paired:
            line = (
                _("%(name)s is playing in %(event)s, at table %(table)s.")
                if match.table
                else _("%(name)s has a match to play in %(event)s.")
            )
            details = {"name": event.label(entry), "event": match.event, "table": match.table}
            warnings.setdefault((entry.badge, match.event_id), line % details)
    return [warnings[key] for key in sorted(warnings)]
