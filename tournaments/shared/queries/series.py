"""Finding a series, its members and its staff."""

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound, Refused
from brawlboard.core.rows import only
from tournaments.models import Member, Series
from tournaments.names import MAX_NAME_LENGTH, player_key, split_reference, tidy_text
from tournaments.shared.queries.events import Role, roles_from

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def find_series(slug: str) -> Series:
    slug = tidy_text(slug)
    if series := only(Series.objects.filter(slug=slug)):
        return series
    raise NotFound(_('There is no series "%s".') % slug[:70])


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
