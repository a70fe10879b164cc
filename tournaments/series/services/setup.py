"""Creating, editing and deleting a series, and choosing its staff."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from tournaments.events.services import INVITABLE, MAX_NAME_LENGTH, check_slug
from tournaments.formats.options import BadSetting, read_settings
from tournaments.models import Series
from tournaments.names import is_visible, tidy_text
from tournaments.series.options import SERIES_OPTIONS
from tournaments.series.services.events import take_event_out
from tournaments.shared.members import changing_series
from tournaments.shared.queries.events import Role
from tournaments.shared.receipts import forget_desk_answers

if TYPE_CHECKING:
    from django.contrib.auth.models import User


@transaction.atomic
def create_series(
    *,
    slug: str,
    name: str = "",
    settings: Mapping[str, object] | None = None,
    owner: "User | None" = None,
    is_demo: bool = False,
) -> Series:
    check_slug(slug)
    chosen = read_settings(SERIES_OPTIONS, settings or {})
    series = Series(slug=slug, name=_check_name(name or slug), is_demo=is_demo, **chosen)
    try:
        with transaction.atomic():
            series.save()
    except IntegrityError:
        raise BadSetting("slug", _('A series "%s" already exists.') % slug) from None
    if owner:
        series.staff.create(user=owner, role=Role.OWNER)
    return series


def edit_series(*, series: Series, name: str = "", settings: Mapping[str, object]) -> Series:
    """Change the given settings, and leave the others."""
    with changing_series(series) as series:
        series.name = _check_name(name or series.name)
        for key, value in read_settings(SERIES_OPTIONS, settings).items():
            setattr(series, key, value)
        series.save()
    return series


def delete_series(*, series: Series) -> None:
    """Its events stay, each by itself, with their results and their own links."""
    with changing_series(series) as series:
        for event in series.events.all():
            take_event_out(series=series, event=event)
        series.delete()
        forget_desk_answers()


def add_series_staff(*, series: Series, user: "User", role: Role) -> None:
    if role not in INVITABLE:
        raise Refused(_("Choose a scorekeeper or a co-organizer."))
    with changing_series(series) as series:
        if series.staff.filter(user=user, role=Role.OWNER).exists():
            raise Conflict(_("%s owns this series already.") % user.get_username())
        series.staff.update_or_create(user=user, defaults={"role": role})


def remove_series_staff(*, series: Series, key: int) -> None:
    """They keep any role that they have in a single event, but not their open invitations."""
    with changing_series(series) as series:
        staff = series.staff.filter(pk=key).first()
        if staff is None:
            raise Conflict(_("That person has been removed from the staff already."))
        if staff.role == Role.OWNER:
            raise NotAllowed(_("The owner of a series cannot be removed."))
        for event in series.events.exclude(memberships__user=staff.user):
            event.invitations.filter(invited_by=staff.user).delete()
        staff.delete()


def _check_name(name: str) -> str:
    name = tidy_text(name)
    if not is_visible(name) or len(name) > MAX_NAME_LENGTH:
        raise BadSetting(
            "name", _("The name of a series has 1 to %d characters.") % MAX_NAME_LENGTH
        )
    return name
