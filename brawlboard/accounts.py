"""Organizers' accounts. An organizer is `is_staff`; one who runs the server is a superuser too."""

import hashlib
import secrets
import time

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotFound, Refused
from brawlboard.models import ServerValue

PASSWORD_LINK_SECONDS = 15 * 60


def issue_setup_token() -> str | None:
    """A token that creates the first organizer and ends any earlier one. None if there is one."""
    if _has_organizer():
        return None
    token = secrets.token_urlsafe(24)
    ServerValue.objects.update_or_create(
        name=ServerValue.SETUP_LINK, defaults={"value": _digest(token)}
    )
    return token


def is_setup_token(token: str) -> bool:
    return not _has_organizer() and _setup_link(token).exists()


@transaction.atomic
def create_first_organizer(*, token: str, username: str, password: str) -> User:
    # Of several requests at once, only one can be the one that deletes the row.
    deleted, _by_model = _setup_link(token).delete()
    if not deleted or _has_organizer():
        raise Conflict(_("This set-up link has been used, or a newer one has replaced it."))
    return add_organizer(username=username, password=password, superuser=True)


def add_organizer(*, username: str, password: str, superuser: bool = False) -> User:
    """The first organizer is always a superuser, so that somebody can run the server."""
    user = User(username=username, is_staff=True, is_superuser=superuser or not _has_organizer())
    if User.objects.filter(username__iexact=User.normalize_username(username)).exists():
        raise Conflict(_("There is an account called “%(name)s” already.") % {"name": username})
    _save_with_password(user, password)
    return user


@transaction.atomic
def reset_password(*, username: str, password: str) -> None:
    """Also signs the account out everywhere, and lifts any pause on signing in."""
    user = find_account(username)
    _save_with_password(user, password)
    lift_lockout(username=user.username)


def issue_password_token() -> str | None:
    """A token that sets any account's password, and ends any earlier one. None if there is none."""
    if not _has_organizer():
        return None
    token = secrets.token_urlsafe(24)
    value = f"{_digest(token)} {time.time() + PASSWORD_LINK_SECONDS}"
    ServerValue.objects.update_or_create(name=ServerValue.PASSWORD_LINK, defaults={"value": value})
    return token


def is_password_token(token: str) -> bool:
    link = _password_link(token).first()
    return link is not None and time.time() < float(link.value.split()[1])


@transaction.atomic
def reset_password_by_link(*, token: str, username: str, password: str) -> User:
    if not (is_password_token(token) and _password_link(token).delete()[0]):
        raise Conflict(_("This link has been used, or a newer one has replaced it."))
    reset_password(username=username, password=password)
    return find_account(username)


def find_account(username: str) -> User:
    user = User.objects.filter(username=User.normalize_username(username)).first()
    if user is None:
        names = User.objects.filter(is_staff=True).order_by("username")
        raise NotFound(
            _("There is no account called “%(name)s”. The organizers are: %(names)s.")
            % {"name": username, "names": ", ".join(map(str, names)) or _("none yet")}
        )
    return user


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """The name that a sign-in counts against, cut to fit the column that axes keeps it in."""
    return (credentials or request.POST).get("username", "")[:255]


def _save_with_password(user: User, password: str) -> None:
    try:
        user.full_clean(exclude=["password"])
        validate_password(password, user)
    except ValidationError as error:
        raise Refused(f"{user.username}: {' '.join(error.messages)}") from None
    user.set_password(password)
    user.save()


def _has_organizer() -> bool:
    return User.objects.filter(is_staff=True).exists()


def _setup_link(token: str) -> QuerySet[ServerValue]:
    return ServerValue.objects.filter(name=ServerValue.SETUP_LINK, value=_digest(token))


def _password_link(token: str) -> QuerySet[ServerValue]:
    links = ServerValue.objects.filter(name=ServerValue.PASSWORD_LINK)
    return links.filter(value__startswith=_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
