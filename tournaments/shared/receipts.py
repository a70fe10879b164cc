"""Makes a request safe to send again: a second one with the same key gets the first's answer.

A form gets its key, and names the version that it showed, from the tag `{% once %}`.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.translation import gettext as _

from brawlboard.core import throttle
from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import WRITES_A_MINUTE
from brawlboard.core.rows import only
from tournaments.models import Entry, Receipt
from tournaments.shared.journal import locked

RECEIPTS_UNTIL_FORGOTTEN = 10_000  # A desk's or a script's goes once so many have followed it.
FORGOTTEN = {"forgotten": True}
PATIENCE_SECONDS = 20

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict[str, Any]

    @property
    def refused(self) -> bool:
        return self.status >= HTTPStatus.BAD_REQUEST


def answer_once(*, player: Entry, key: str, act: Callable[[], Answer]) -> Answer:
    """Run `act`, unless `key` has been answered. The receipt is committed with what it did."""
    digest = digest_of(key)
    with locked(player.event):
        if key and (receipt := only(player.receipts.filter(key=digest))):
            return Answer(receipt.status, receipt.answer)
        throttle.hit(f"writes:{player.token}", limit=WRITES_A_MINUTE, seconds=60)
        answer = attempt(act)
        if key and not _has_gone(player, answer):
            player.receipts.create(key=digest, status=answer.status, answer=answer.body)
    return answer


def once(view: View) -> View:
    """For the desk, whose views answer a write with a message and a redirect.

    The key is taken before the view runs, and not in its transaction: a view may make a backup.
    """

    @wraps(view)
    def answered_once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" or not request.POST.get("key"):
            return view(request, *args, **kwargs)
        # It covers what was said too, so that going back and sending something else is not lost.
        said = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
        files = [
            (file.name, file.size) for _field, given in request.FILES.lists() for file in given
        ]
        digest = digest_of(ascii((request.user.pk, request.path, said, files)))
        waiting = {"status": HTTPStatus.ACCEPTED, "answer": {}}
        receipt, is_first = Receipt.objects.get_or_create(entry=None, key=digest, defaults=waiting)
        if not is_first:
            return _first_answer(request, receipt) or answered_once(request, *args, **kwargs)
        response = None
        try:
            response = view(request, *args, **kwargs)
        finally:
            _keep_answer(request, receipt, response)
        return response

    return answered_once


def is_new(key: str) -> bool:
    """For a desk form whose answer is a secret, and so cannot be kept. Call it under the lock."""
    unkept = {"status": HTTPStatus.NO_CONTENT, "answer": {}}
    return Receipt.objects.get_or_create(entry=None, key=digest_of(key), defaults=unkept)[1]


def forget_desk_answers() -> None:
    """They may name a player, as may those still to be given. Their keys stay taken."""
    desk = Receipt.objects.filter(entry=None, status__in=[HTTPStatus.FOUND, HTTPStatus.ACCEPTED])
    desk.exclude(answer=FORGOTTEN).update(answer=FORGOTTEN)


def _keep_answer(request: HttpRequest, receipt: Receipt, response: HttpResponseBase | None) -> None:
    """A refusal is not kept, so that the same words get a fresh hearing."""
    desk = Receipt.objects.filter(entry=None)
    told = _unread(request) if isinstance(response, HttpResponseRedirect) else []
    if isinstance(response, HttpResponseRedirect) and messages.ERROR not in dict(told):
        own, answer = desk.filter(pk=receipt.pk), {"next": response.url, "messages": told}
        if not own.exclude(answer=FORGOTTEN).update(status=HTTPStatus.FOUND, answer=answer):
            # A second click still needs somewhere to go. The query may be a search for the name.
            answer = {"next": response.url.partition("?")[0], "messages": []}
            own.update(status=HTTPStatus.FOUND, answer=answer)
        desk.filter(pk__lt=receipt.pk - RECEIPTS_UNTIL_FORGOTTEN).delete()
    else:
        desk.filter(pk=receipt.pk).delete()


def _first_answer(request: HttpRequest, receipt: Receipt) -> HttpResponseBase | None:
    """None if the first request was refused. A second click may come while it is still running."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while first := Receipt.objects.filter(pk=receipt.pk).first():
        is_answered = first.status == HTTPStatus.FOUND
        if is_answered and first.answer != FORGOTTEN:
            for level, text in first.answer["messages"]:
                if (level, text) not in _unread(request):
                    messages.add_message(request, level, text)
            return HttpResponseRedirect(first.answer["next"])
        if is_answered or time.monotonic() > give_up:
            raise Conflict(_("This was sent already. Reload the page to see whether it went in."))
        time.sleep(0.05)
    return None


def _unread(request: HttpRequest) -> list[tuple[int, str]]:
    storage: Any = messages.get_messages(request)
    unread = [(message.level, str(message)) for message in storage]
    storage.used = False  # Or looking at them would count as showing them.
    return unread


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()


def _has_gone(player: Entry, answer: Answer) -> bool:
    """The player or the event may have been deleted while this request waited for the lock."""
    return answer.status == HTTPStatus.NOT_FOUND and not Entry.objects.filter(pk=player.pk).exists()


def attempt(act: Callable[[], Answer]) -> Answer:
    try:
        with transaction.atomic():
            return act()
    except Refused as refusal:
        return Answer(refusal.status, {"detail": str(refusal)})
