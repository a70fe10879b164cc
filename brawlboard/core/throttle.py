"""Limits how often something may be tried, counting in the database so that all servers agree.

A whole venue shares one address. Key on a token or an event where there is one, and count only
failures when the address is all there is.
"""

import hashlib
import math
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import ngettext

from brawlboard.core.errors import Refused
from brawlboard.models import RateWindow


class TooManyRequests(Refused):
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
    while True:
        now = timezone.now()
        with transaction.atomic():
            with_room = RateWindow.objects.filter(key=_digest(key), ends_at__gt=now, hits__lt=limit)
            if with_room.update(hits=F("hits") + 1):
                return
            check(key, limit=limit)
            RateWindow.objects.filter(key=_digest(key), ends_at__lte=now).delete()
            first = {"hits": 1, "ends_at": now + timedelta(seconds=seconds)}
            _, opened = RateWindow.objects.get_or_create(key=_digest(key), defaults=first)
        if opened:
            return
        # Another server opened the window at the same instant, so count in that one.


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
