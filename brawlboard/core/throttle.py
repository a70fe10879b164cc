"""Limits how often something may be tried, counting in the database so that all servers agree.

A whole venue shares one address. Key on a token or an event where there is one, and count only
failures when the address is all there is.
"""

import hashlib
import math
from datetime import timedelta
from http import HTTPStatus

from django.db import connection
from django.utils import timezone
from django.utils.translation import ngettext

from brawlboard.core.errors import Refused
from brawlboard.models import RateWindow

# One statement, so that servers which count at the same instant need no lock. It changes no row
# when the window is full.
COUNT_A_TRY = f"""
    INSERT INTO {RateWindow._meta.db_table} AS counted ("key", hits, ends_at)
    VALUES (%(key)s, 1, %(ends_at)s)
    ON CONFLICT ("key") DO UPDATE SET
        hits = CASE WHEN counted.ends_at > %(now)s THEN counted.hits + 1 ELSE 1 END,
        ends_at = CASE WHEN counted.ends_at > %(now)s THEN counted.ends_at ELSE %(ends_at)s END
    WHERE counted.ends_at <= %(now)s OR counted.hits < %(limit)s
"""


class TooManyRequests(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after
        message = ngettext(
            "That was too many tries. Wait %(seconds)d second and try again.",
            "That was too many tries. Wait %(seconds)d seconds and try again.",
            retry_after,
        )
        super().__init__(message % {"seconds": retry_after})


def hit(key: str, *, limit: int, seconds: int) -> None:
    """Count one try, or raise TooManyRequests if `key` has had `limit` within `seconds`.

    A transaction that rolls back takes its count with it, so count failures outside one.
    """
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    times = {"now": stored(now), "ends_at": stored(now + timedelta(seconds=seconds))}
    with connection.cursor() as cursor:
        cursor.execute(COUNT_A_TRY, {"key": _digest(key), "limit": limit, **times})
        was_counted = cursor.rowcount
    if not was_counted:
        check(key, limit=limit)


def check(key: str, *, limit: int) -> None:
    """Raise TooManyRequests if `key` has used up its tries. Counts nothing."""
    now = timezone.now()
    spent = RateWindow.objects.filter(key=_digest(key), ends_at__gt=now, hits__gte=limit).first()
    if spent:
        raise TooManyRequests(math.ceil((spent.ends_at - now).total_seconds()))


def forget_old_windows() -> None:
    RateWindow.objects.filter(ends_at__lte=timezone.now()).delete()


def _digest(key: str) -> str:
    """Keys hold tokens and addresses, which are not for keeping."""
    return hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
