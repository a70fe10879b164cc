"""How a player comes by their scorecard, and how their phone remembers it.

Only wrong codes count. They count against the browser, and then against the address, which
binds only browsers that have never had a code right. A scanned private link is never limited.
"""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from brawlboard.core import throttle
from brawlboard.core.addresses import absolute_url, client_address
from brawlboard.core.errors import NotFound, Refused
from brawlboard.core.limits import (
    JOINS_IN_TEN_MINUTES,
    MAX_WRONG_BADGE_CODES,
    MAX_WRONG_CODES,
    MAX_WRONG_CODES_AN_ADDRESS,
    WRONG_CODE_SECONDS,
)
from tournaments.codes import CHALLENGE_CODE_LENGTH, tidy_code
from tournaments.models import Entry, Event, Member, SignUp
from tournaments.names import MAX_NAME_LENGTH, tidy_text
from tournaments.players.forms import JoinForm
from tournaments.players.offers import TILES, Offers
from tournaments.players.services.sign_ups import sign_up
from tournaments.scorecard.forms import PrivateCodeForm
from tournaments.scorecard.passes import remember_member, remembered_member
from tournaments.scorecard.visits import is_kiosk, not_at_a_kiosk
from tournaments.shared.access import event_view
from tournaments.shared.own_cards import REMEMBERED_FOR, keep_cards, other_cards
from tournaments.shared.pages import posted, refusals_on
from tournaments.shared.queries.events import entry_of_pass
from tournaments.shared.queries.places import must_wait, places_left

TRUSTED_COOKIE = "knew_a_code"


Holder = TypeVar("Holder")
Finder = Callable[[str], Holder | None]


def with_private_code(request: HttpRequest, typed: str, find: Finder[Holder]) -> Holder:
    allowances = _allowances(request)
    for key, limit in allowances.items():
        throttle.check(key, limit=limit)
    code = tidy_code(typed)
    if holder := find(code):
        return holder
    for key, limit in allowances.items():
        throttle.hit(key, limit=limit, seconds=WRONG_CODE_SECONDS)
    if len(code) == CHALLENGE_CODE_LENGTH:
        raise NotFound(_("That is as short as a badge's code. Type the one on your private slip."))
    raise NotFound(_("Nobody has that private code. Check it, or ask the desk for a new one."))


def entry_with_badge_code(request: HttpRequest, event: Event, typed: str) -> Entry:
    def find(code: str) -> Entry | None:
        if (entry := event.entries.filter(challenge_code=code).first()) or not event.series:
            return entry
        member = event.series.members.filter(challenge_code=code).first()
        if member and not (entry := event.entries.filter(member=member).first()):
            problem = _("That badge belongs to %(name)s, who has not entered %(event)s.")
            raise NotFound(problem % {"name": member.name, "event": event.name})
        return entry

    return with_badge_code(request, event.name, typed, find)


def with_badge_code(request: HttpRequest, place: str, typed: str, find: Finder[Holder]) -> Holder:
    """A right one always works, since it is worn in public and grants nothing."""
    if holder := find(tidy_code(typed)):
        return holder
    throttle.hit(
        f"badge-codes:{client_address(request)}",
        limit=MAX_WRONG_BADGE_CODES,
        seconds=WRONG_CODE_SECONDS,
    )
    problem = _('No badge at %(event)s has the code "%(code)s". Check it and try again.')
    raise NotFound(problem % {"event": place, "code": tidy_code(typed)[:20]})


def trust_browser(
    response: HttpResponse, request: HttpRequest, entry: Entry | Member
) -> HttpResponse:
    """The cookie names nobody. One code always earns the same, so allowances cannot be piled up."""
    value = salted_hmac(TRUSTED_COOKIE, str(entry.pk), algorithm="sha256").hexdigest()[:16]
    response.set_signed_cookie(
        TRUSTED_COOKIE, value, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


def _allowances(request: HttpRequest) -> dict[str, int]:
    if held := request.get_signed_cookie(TRUSTED_COOKIE, default=None):
        return {f"codes:trusted:{held}": MAX_WRONG_CODES}
    return {
        f"codes:browser:{request.META.get('CSRF_COOKIE')}": MAX_WRONG_CODES,
        f"codes:address:{client_address(request)}": MAX_WRONG_CODES_AN_ADDRESS,
    }


PLAYER_COOKIE = "player"
BADGE_COOKIE = "badge"  # For js/visitor.js to read. It proves nothing, and the server ignores it.


def remember_player(
    response: HttpResponse, request: HttpRequest, entry: Entry | SignUp
) -> HttpResponse:
    if is_kiosk(request):
        return response
    keep = partial(
        response.set_cookie,
        max_age=REMEMBERED_FOR,
        path=entry.event.get_absolute_url(),
        secure=request.is_secure(),
        samesite="Lax",
    )
    keep(PLAYER_COOKIE, entry.token, httponly=True)
    number = entry.badge if isinstance(entry, Entry) else None
    if number is not None:
        # With the event's number, since next week's event may take over the address.
        keep(BADGE_COOKIE, f"{entry.event_id}-{number}")
    keep_cards(response, request, {entry.event_id: number} | other_cards(request, entry.event_id))
    return response


def forget_player(response: HttpResponseBase, request: HttpRequest, event: Event) -> None:
    for name in (PLAYER_COOKIE, BADGE_COOKIE):
        if name in request.COOKIES:
            response.delete_cookie(name, path=event.get_absolute_url())
    keep_cards(response, request, other_cards(request, event.pk))


def remembered_sign_up(request: HttpRequest, event: Event) -> SignUp | None:
    token = tidy_text(request.COOKIES.get(PLAYER_COOKIE, ""))
    return event.sign_ups.filter(token=token).first() if token else None


def remembered_player(request: HttpRequest, event: Event) -> Entry | None:
    entry = event.entries.filter(token=tidy_text(request.COOKIES.get(PLAYER_COOKIE, ""))).first()
    if not entry and (member := remembered_member(request, event.series)):
        return event.entries.filter(member=member).first()
    return entry


@never_cache
@event_view
@not_at_a_kiosk
def join(request: HttpRequest, event: Event) -> HttpResponse:
    holder = remembered_member(request, event.series)
    form = JoinForm(event, initial={"name": holder and holder.name}, **posted(request))
    member = holder if holder and form.is_by(holder) else None
    namesake = None if member else form.namesake_in(event)
    if form.is_valid() and not namesake:
        with refusals_on(form):
            who = f"join:{event.slug}:{client_address(request)}"
            throttle.hit(who, limit=JOINS_IN_TEN_MINUTES, seconds=600)
            joined = sign_up(event=event, member=member, **form.cleaned_data)
            response = redirect(
                joined.path if isinstance(joined, SignUp) else f"{joined.card_path}?welcome"
            )
            if joined.member and joined.member.token == form.cleaned_data["token"]:
                remember_member(response, request, joined.member)
            return response
    context = {
        "event": event,
        "form": form,
        "namesake": namesake,
        "known": remembered_player(request, event),
        "waiting": remembered_sign_up(request, event),
        "places_left": places_left(event),
        "must_wait": must_wait(event),
    }
    return render(request, "tournaments/scorecard/join.html", context)


@require_safe
@never_cache
@event_view
def fighters(request: HttpRequest, event: Event) -> HttpResponse:
    """The tiles for what is in the Fighter box. They are only a part of a page."""
    if "HX-Request" not in request.headers:
        return redirect("events:join", event.slug)
    offers, text = Offers(event), tidy_text(request.GET.get("fighter", ""))[:MAX_NAME_LENGTH]
    found = offers.matching(text) if text else offers.starters
    context = {"tiles": found[:TILES], "more": len(found[TILES:])}
    return render(request, "tournaments/scorecard/_fighter_tiles.html", context)


@require_safe
@never_cache
@event_view
def badge(request: HttpRequest, event: Event, code: str) -> HttpResponse:
    """It is held up to strangers, address bar and all, so it is not behind the private link."""
    entry = entry_with_badge_code(request, event, code)
    context = {
        "event": event,
        "entry": entry,
        "url": absolute_url(entry.wearer.challenge_path, request),
    }
    return render(request, "tournaments/scorecard/badge.html", context)


@never_cache
@event_view
@not_at_a_kiosk
def my_card(request: HttpRequest, event: Event) -> HttpResponse:
    form = PrivateCodeForm(**posted(request))
    entry, status = entry_from_code(request, event, form)
    if entry := entry or (None if form.is_bound else remembered_player(request, event)):
        return keep_typed_pass(redirect(entry.card_path), request, entry)
    if not form.is_bound and (waiting := remembered_sign_up(request, event)):
        return redirect(waiting.path)
    context = {"event": event, "form": form}
    response = render(request, "tournaments/scorecard/my_card.html", context, status=status)
    if not form.is_bound:  # Any link that the phone held is dead, so it is offered Join again.
        forget_player(response, request, event)
    return response


def keep_typed_pass(response: HttpResponse, request: HttpRequest, entry: Entry) -> HttpResponse:
    """So that a pass which was typed for one event need not be typed for the next."""
    if entry.member and entry.member.private_code == tidy_code(request.POST.get("code", "")):
        remember_member(response, request, entry.member)
    return response


def entry_from_code(
    request: HttpRequest, event: Event, form: PrivateCodeForm
) -> tuple[Entry | None, HTTPStatus]:
    def find(code: str) -> Entry | None:
        own = event.entries.filter(private_code=code).first()
        return own or entry_of_pass(event, private_code=code)

    return from_code(request, form, find)


def from_code(
    request: HttpRequest, form: PrivateCodeForm, find: Finder[Holder]
) -> tuple[Holder | None, HTTPStatus]:
    """Whose code the form holds. If nobody's, the form says why and the status goes with it."""
    if not form.is_valid():
        return None, HTTPStatus.OK
    try:
        return with_private_code(request, form.cleaned_data["code"], find), HTTPStatus.OK
    except Refused as refusal:
        form.add_error(None, str(refusal))
        too_many = isinstance(refusal, throttle.TooManyRequests)
        return None, HTTPStatus.TOO_MANY_REQUESTS if too_many else HTTPStatus.UNPROCESSABLE_ENTITY
