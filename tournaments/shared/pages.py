"""Small things that many pages do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import django_tables2 as tables
from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_tables2 import RequestConfig, Table

from brawlboard.core.addresses import is_loopback
from brawlboard.core.errors import NotAllowed, NotFound, Refused
from tournaments.models import Entry, Event
from tournaments.names import MAX_BADGE, tidy_text
from tournaments.shared.consequences import NeedsGoAhead, mark_of, noting
from tournaments.shared.journal import Stale, locked
from tournaments.shared.queries.players import find_entry

ROWS_A_PAGE = 50
ROWS_A_PUBLISHED_PAGE = 1_000  # With no search box, the browser's own search needs whole lists.


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Puts a service's refusal on the form, beside the field that it names if it names one."""
    try:
        yield
    except Refused as refusal:
        key = getattr(refusal, "key", None)
        form.add_error(key if key in form.fields else None, refusal.on_screen)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a button with no form around it."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.on_screen)


@contextmanager
def asking_first(
    request: HttpRequest, event: Event, button: str, back: str = "", **kept: str
) -> Iterator[None]:
    """Takes back a change with consequences, unless the request has the go-ahead for just those.

    The page that then asks sends the same fields again with `button`, and with any that are `kept`.
    """
    with locked(event), noting() as lines:
        yield
        if lines and request.POST.get("cascade") != mark_of(lines):
            raise NeedsGoAhead(lines, button, back or request.path, kept)


def ask(request: HttpRequest, event: Event, question: NeedsGoAhead, base: str) -> HttpResponse:
    sent = dict(request.POST.lists()) | {name: [value] for name, value in question.kept.items()}
    renewed = ("csrfmiddlewaretoken", "key", "cascade")
    context = {
        "event": event,
        "base": base,
        "question": question,
        "go_ahead": mark_of(question.lines),
        "fields": [(name, each) for name in sent if name not in renewed for each in sent[name]],
    }
    return render(request, "tournaments/shared/consequences.html", context)


def require_organizer(request: HttpRequest) -> None:
    if not request.user.is_staff:
        raise NotAllowed(_("Only this server's organizers can add or delete events."))


def posted(request: HttpRequest) -> dict:
    """The arguments that bind a form on POST, and leave it unbound otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def go_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the page that the form names in `next`. Referrers are off, to protect private links."""
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_ours and wanted.isprintable() else fallback)


def search_text(request: HttpRequest) -> str:
    return tidy_text(request.GET.get("q", ""))[:100]


def number_in(data: QueryDict, key: str) -> int | None:
    text = data.get(key, "").strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def is_published(request: HttpRequest) -> bool:
    """Whether the page is being written to a static site."""
    return hasattr(request, "published")


def rows_a_page(request: HttpRequest, usual: int = ROWS_A_PAGE) -> int:
    return ROWS_A_PUBLISHED_PAGE if is_published(request) else usual


def paginated(request: HttpRequest, table: Table) -> Table:
    table.rows_a_page = rows_a_page(request)
    return RequestConfig(request).configure(table)


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def entry_with_badge(event: Event, badge: int) -> Entry:
    try:
        return find_entry(event, f"#{min(badge, MAX_BADGE)}")
    except Refused as unknown:
        raise NotFound(str(unknown)) from None


def stale_edit(typed: BaseForm, current: BaseForm, marker: str) -> Stale:
    """Shows the newer values beside those that were typed. Sending again then goes through."""
    newer = [
        f"{field.label}: {'-' if field.value() in (None, '') else field.value()}"
        for field in current.visible_fields()
        if field.field.has_changed(field.value(), typed[field.name].data)
    ]
    typed.data = {name: typed.data[name] for name in typed.data} | {marker: current[marker].value()}
    problem = _(
        "Somebody else changed this while you were editing, so nothing was saved. Where theirs "
        "differs from yours, it is shown below. Save again to replace it."
    )
    return Stale("\n".join([problem, *newer]))


def styled(classes: str) -> dict[str, Any]:
    return {"cell": {"class": classes}}


class EventTable(tables.Table):  # type: ignore[misc]  # django-tables2 has no types.
    rows_a_page = ROWS_A_PAGE

    def __init__(self, data: Iterable, event: Event, **options: Any) -> None:
        super().__init__(data, **options)
        self.event = event

    def paginate(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["per_page"] = self.rows_a_page  # Or ?per_page= could ask for every row at once.
        return super().paginate(*args, **kwargs)


class Reach(StrEnum):
    THIS_COMPUTER = "this-computer"
    FOR_NOW = "for-now"
    LASTING = "lasting"


def reach_of(site: str) -> Reach:
    """Only an address that was chosen for the server, and that no router lent it, will last."""
    if is_loopback(site):
        return Reach.THIS_COMPUTER
    return Reach.LASTING if settings.PUBLIC_URL and not _is_lent(site) else Reach.FOR_NOW


def _is_lent(site: str) -> bool:
    try:
        return not ip_address(urlsplit(site).hostname or "").is_global
    except ValueError:
        return False
