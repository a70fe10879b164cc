"""Who may do what at the desk."""

from typing import TYPE_CHECKING

from django.db.models import QuerySet

from tournaments.models import Event, Membership

if TYPE_CHECKING:
    from django.contrib.auth.models import User

Role = Membership.Role

# Each role may do all that those before it may.
_SENIORITY = [Role.SCOREKEEPER, Role.ORGANIZER, Role.OWNER]


def role_in(event: Event, user: "User") -> Role | None:
    """Whoever set the server up owns every event, those made by commands included."""
    if user.is_superuser:
        return Role.OWNER
    membership = event.memberships.filter(user=user).first()
    return Role(membership.role) if membership else None


def is_at_least(role: Role | None, needed: Role) -> bool:
    return role is not None and _SENIORITY.index(role) >= _SENIORITY.index(needed)


def events_of(user: "User", role: Role = Role.SCOREKEEPER) -> QuerySet[Event]:
    if user.is_superuser:
        return Event.objects.all()
    roles = [each for each in _SENIORITY if is_at_least(each, role)]
    return Event.objects.filter(memberships__user=user, memberships__role__in=roles)
