"""Inviting and removing an event's staff."""

import hashlib

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from tournaments.codes import new_token
from tournaments.models import Event, Invitation
from tournaments.models.invitations import GOOD_FOR
from tournaments.names import tidy_text
from tournaments.selectors.staff import Role, is_at_least, role_in
from tournaments.services.journal import changing, write_log

INVITABLE = (Role.SCOREKEEPER, Role.ORGANIZER)


def invite_staff(*, event: Event, role: Role, note: str = "", by: User | None = None) -> str:
    """Returns the link's token, which is not kept and so cannot be shown again."""
    if role not in INVITABLE:
        raise Refused(_("Invite a scorekeeper or a co-organizer."))
    token = new_token()
    with changing(event, even_if_finished=True) as event:
        event.invitations.create(
            role=role,
            note=tidy_text(note),
            digest=_digest(token),
            invited_by=by,
            expires_at=timezone.now() + GOOD_FOR,
        )
        write_log(event, gettext_noop("Made an invitation: %(role)s"), by=by, role=str(role))
    return token


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=_digest(token)).first()
    if invitation is None or invitation.expired:
        raise NotFound(
            _("This invitation has been used or withdrawn, or is too old. Ask for another.")
        )
    return invitation


def accept_invitation(*, token: str, user: User) -> Event:
    """Saves `user` too if they are new. Somebody who has the role already leaves the link good."""
    with changing(find_invitation(token).event, even_if_finished=True) as event:
        invitation = find_invitation(token)  # Again, now that nobody else can use it.
        if user.pk is None:
            user.save()
        if not is_at_least(role_in(event, user), Role(invitation.role)):
            event.memberships.update_or_create(user=user, defaults={"role": invitation.role})
            invitation.delete()
            message = gettext_noop("Joined the staff: %(role)s")
            write_log(event, message, by=user, role=invitation.role)
    return event


def withdraw_invitation(*, event: Event, key: int, by: User | None = None) -> None:
    with changing(event, even_if_finished=True) as event:
        if not event.invitations.filter(pk=key).delete()[0]:
            raise Conflict(_("That invitation has been used or withdrawn. Check the staff list."))
        write_log(event, gettext_noop("Withdrew an invitation"), by=by)


def remove_staff(*, event: Event, key: int, by: User | None = None) -> None:
    """Their open invitations go too, or they could let themselves back in."""
    with changing(event, even_if_finished=True) as event:
        membership = event.memberships.filter(pk=key).first()
        if membership is None:
            raise Conflict(_("That person has been removed from the staff already."))
        if membership.role == Role.OWNER:
            raise NotAllowed(_("An event's owner cannot be removed."))
        event.invitations.filter(invited_by=membership.user).delete()
        membership.delete()
        name = membership.user.get_username()
        write_log(event, gettext_noop("Removed %(name)s from the staff"), by=by, name=name)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
