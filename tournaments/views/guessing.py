"""Looks up typed codes, and slows down whoever guesses without shutting out the venue.

Only wrong codes count. They count against the browser, and then against the address, which
binds only browsers that have never had a code right. A scanned private link is never limited.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from brawlboard.core import throttle
from brawlboard.core.addresses import client_address
from brawlboard.core.errors import NotFound
from brawlboard.core.limits import (
    MAX_WRONG_BADGE_CODES,
    MAX_WRONG_CODES,
    MAX_WRONG_CODES_AN_ADDRESS,
    WRONG_CODE_SECONDS,
)
from tournaments.codes import CHALLENGE_CODE_LENGTH, tidy_code
from tournaments.models import Entry, Event

PASS_COOKIE = "knew_a_code"


def entry_with_private_code(request: HttpRequest, event: Event, typed: str) -> Entry:
    allowances = _allowances(request)
    for key, limit in allowances.items():
        throttle.check(key, limit=limit)
    code = tidy_code(typed)
    if entry := event.entries.filter(private_code=code).first():
        return entry
    for key, limit in allowances.items():
        throttle.hit(key, limit=limit, seconds=WRONG_CODE_SECONDS)
    if len(code) == CHALLENGE_CODE_LENGTH:
        raise NotFound(_("That is as short as a badge's code. Type the one on your private slip."))
    raise NotFound(_("Nobody has that private code. Check it, or ask the desk for a new one."))


def entry_with_badge_code(request: HttpRequest, event: Event, typed: str) -> Entry:
    """A right one always works, since it is worn in public and grants nothing."""
    if entry := event.entries.filter(challenge_code=tidy_code(typed)).first():
        return entry
    throttle.hit(
        f"badge-codes:{client_address(request)}",
        limit=MAX_WRONG_BADGE_CODES,
        seconds=WRONG_CODE_SECONDS,
    )
    problem = _('No badge at %(event)s has the code "%(code)s". Check it and try again.')
    raise NotFound(problem % {"event": event.name, "code": tidy_code(typed)[:20]})


def give_pass(response: HttpResponse, request: HttpRequest, entry: Entry) -> HttpResponse:
    """It names nobody, and one code always earns the same pass, so passes cannot be piled up."""
    value = salted_hmac(PASS_COOKIE, str(entry.pk), algorithm="sha256").hexdigest()[:16]
    response.set_signed_cookie(
        PASS_COOKIE, value, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


def _allowances(request: HttpRequest) -> dict[str, int]:
    if held := request.get_signed_cookie(PASS_COOKIE, default=None):
        return {f"codes:pass:{held}": MAX_WRONG_CODES}
    return {
        f"codes:browser:{request.META.get('CSRF_COOKIE')}": MAX_WRONG_CODES,
        f"codes:address:{client_address(request)}": MAX_WRONG_CODES_AN_ADDRESS,
    }
