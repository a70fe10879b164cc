"""Making and revoking staff tokens, and answering their writes once."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError

from brawlboard.core import throttle
from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import MAX_STAFF_TOKENS, WRITES_A_MINUTE
from brawlboard.core.rows import only
from brawlboard.core.turns import turn_to_write
from tournaments.codes import new_token
from tournaments.models import Event, StaffToken
from tournaments.names import is_visible, tidy_text
from tournaments.shared.receipts import RECEIPTS_UNTIL_FORGOTTEN, Answer, attempt, digest_of, is_new

PREFIX = "staff_"  # So that nobody takes one for a player's, and a leaked one can be searched for.


@transaction.atomic
def make_token(*, user: User, name: str, key: str = "") -> str:
    """Returns the secret, which is not kept. Only the same form's `key` gives it again."""
    if not is_visible(name := tidy_text(name)):
        raise Refused(_("Say what the token is for."))
    asked = ascii(("token", key or new_token(), user.pk, name))
    secret = PREFIX + salted_hmac("staff token", asked, algorithm="sha256").hexdigest()[:40]
    if is_new(asked):
        if user.staff_tokens.count() >= MAX_STAFF_TOKENS:
            raise Conflict(_("You have %d tokens, the limit. Revoke one.") % MAX_STAFF_TOKENS)
        user.staff_tokens.get_or_create(digest=digest_of(secret), defaults={"name": name})
    if find_token(secret) is None:
        raise Conflict(_("That token has been revoked. Make another."))
    return secret


@transaction.atomic
def revoke_token(*, user: User, key: int) -> None:
    # The lock waits for a write in progress, whose receipt must go with the token.
    token = only(user.staff_tokens.select_for_update().filter(pk=key))
    if token is None:
        raise Conflict(_("That token has been revoked already."))
    token.delete()


def find_token(secret: str) -> StaffToken | None:
    tokens = StaffToken.objects.filter(digest=digest_of(secret), user__is_active=True)
    return only(tokens.select_related("user"))


def write_once(
    *, token: StaffToken, key: str, address: str, event: Event | None, act: Callable[[], Answer]
) -> Answer:
    """Run `act`, unless `key` has been answered. The receipt is committed with what it did."""
    with turn_to_write(), transaction.atomic():
        # This locks the token, so a request that is sent twice at once takes turns.
        if not StaffToken.objects.filter(pk=token.pk).update(wrote_at=timezone.now()):
            raise AuthenticationError
        if key and (receipt := only(token.receipts.filter(key=digest_of(key)))):
            if receipt.address != digest_of(address):
                raise Refused(_("That Idempotency-Key was used at another address. Use a new one."))
            if receipt.answer is None:
                gone = _("This was answered before, with %d. That answer is no longer kept.")
                return Answer(HTTPStatus.GONE, {"detail": gone % receipt.status})
            return Answer(receipt.status, receipt.answer)
        throttle.hit(f"writes:{token.digest}", limit=WRITES_A_MINUTE, seconds=60)
        answer = attempt(act)
        if key:
            receipt = token.receipts.create(
                # It may have been deleted while this request waited for the lock.
                event=event and only(Event.objects.filter(pk=event.pk)),
                key=digest_of(key),
                address=digest_of(address),
                status=answer.status,
                answer=answer.body,
            )
            token.receipts.filter(pk__lt=receipt.pk - RECEIPTS_UNTIL_FORGOTTEN).delete()
    return answer
