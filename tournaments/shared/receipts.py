"""Makes a player's request safe to send again, however the first one ended."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.db import transaction

from brawlboard.core import throttle
from brawlboard.core.errors import Refused
from brawlboard.core.limits import WRITES_A_MINUTE
from brawlboard.core.rows import only
from tournaments.models import Entry
from tournaments.shared.journal import locked


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict[str, Any]

    @property
    def refused(self) -> bool:
        return self.status >= HTTPStatus.BAD_REQUEST


def answer_once(*, player: Entry, key: str, act: Callable[[], Answer]) -> Answer:
    """Run `act`, unless `key` has been answered. The receipt is committed with what it did."""
    digest = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
    with locked(player.event):
        if key and (receipt := only(player.receipts.filter(key=digest))):
            return Answer(receipt.status, receipt.answer)
        throttle.hit(f"writes:{player.token}", limit=WRITES_A_MINUTE, seconds=60)
        answer = _attempt(act)
        if key and not _has_gone(player, answer):
            player.receipts.create(key=digest, status=answer.status, answer=answer.body)
    return answer


def _has_gone(player: Entry, answer: Answer) -> bool:
    """The player or the event may have been deleted while this request waited for the lock."""
    return answer.status == HTTPStatus.NOT_FOUND and not Entry.objects.filter(pk=player.pk).exists()


def _attempt(act: Callable[[], Answer]) -> Answer:
    try:
        with transaction.atomic():
            return act()
    except Refused as refusal:
        return Answer(refusal.status, {"detail": str(refusal)})
