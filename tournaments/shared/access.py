"""The doors to the pages of an event, which show times in its own zone, and of a series."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from brawlboard.core.errors import NotAllowed, NotFound
from brawlboard.server.pagecache import cached_by_version
from tournaments.models import Event
from tournaments.shared.consequences import NeedsGoAhead, noting
from tournaments.shared.pages import ask
from tournaments.shared.queries.events import (
    Role,
    event_stamp,
    find_event,
    is_at_least,
    role_in,
    token_holder,
)
from tournaments.shared.queries.series import find_series, role_in_series, series_stamp
from tournaments.shared.receipts import View, once


class DeskRequest(HttpRequest):
    user: User
    is_organizer: bool
    is_owner: bool


def event_view(view: View) -> View:
    """Open to all. Calls `view(request, event)`."""

    @wraps(view)
    def with_event(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        event = find_event(slug)
        with timezone.override(event.zone):
            return view(request, event, **kwargs)

    return with_event


def public_view(view: View) -> View:
    """An `event_view` that is the same for everyone, and is rendered once for each version."""
    return require_safe(cached_by_version(event_stamp)(event_view(view)))


def card_view(view: View) -> View:
    """Behind a player's private link. Calls `view(request, entry)`."""

    @wraps(view)
    def with_entry(request: HttpRequest, slug: str, token: str, **kwargs: Any) -> HttpResponseBase:
        entry = token_holder(slug, token)
        if entry is None:
            raise NotFound(_("This private link does not work. The desk can give you a new one."))
        with timezone.override(entry.event.zone):
            try:
                return view(request, entry, **kwargs)
            except NeedsGoAhead as question:
                return ask(request, entry.event, question, "tournaments/shared/public_base.html")

    return with_entry


def desk_view(needed: Role) -> Callable[[View], View]:
    """For the event's staff, from this role up. Calls `view(request, event)`."""

    def decorate(view: View) -> View:
        view = once(_with_consequences(view))

        @wraps(view)
        def for_staff(request: DeskRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            event = find_event(slug)
            admit(request, role_in(event, request.user), needed, event.name)
            with timezone.override(event.zone):
                return view(request, event, **kwargs)

        return login_required(for_staff)

    return decorate


def series_view(view: View) -> View:
    """Open to all. Calls `view(request, series)`."""

    @wraps(view)
    def with_series(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        return view(request, find_series(slug), **kwargs)

    return with_series


def public_series_view(view: View) -> View:
    """A `series_view` that is the same for everyone, and is rendered once for each version."""
    return require_safe(cached_by_version(series_stamp)(series_view(view)))


def series_desk_view(needed: Role) -> Callable[[View], View]:
    """For the staff of a whole series, from this role up. Calls `view(request, series)`."""

    def decorate(view: View) -> View:
        view = once(view)

        @wraps(view)
        def for_staff(request: DeskRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            series = find_series(slug)
            admit(request, role_in_series(series, request.user), needed, series.name)
            return view(request, series, **kwargs)

        return login_required(for_staff)

    return decorate


def admit(request: DeskRequest, role: Role | None, needed: Role, place: str) -> None:
    if role is None:
        raise NotAllowed(_("You are not on the staff of %s.") % place)
    if not is_at_least(role, needed):
        problem = _("That needs the role %(needed)s, and yours is %(role)s.")
        raise NotAllowed(problem % {"needed": needed.label, "role": role.label})
    request.is_organizer = is_at_least(role, Role.ORGANIZER)
    request.is_owner = role == Role.OWNER


def _with_consequences(view: View) -> View:
    """Asks about them where the view wants that, and repeats them beside its receipt."""

    @wraps(view)
    def telling(request: DeskRequest, event: Event, **kwargs: Any) -> HttpResponseBase:
        try:
            with noting() as lines:
                response = view(request, event, **kwargs)
        except NeedsGoAhead as question:
            return ask(request, event, question, "tournaments/shared/desk_base.html")
        if lines:
            messages.warning(request, " ".join(lines))
        return response

    return telling
