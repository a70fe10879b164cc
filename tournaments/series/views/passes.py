"""A member's own page, and what a scanned badge opens."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotFound
from brawlboard.core.rows import only
from brawlboard.server.polls import PageVersion, polled
from tournaments.codes import new_token
from tournaments.models import Entry, Member, Series
from tournaments.names import tidy_text
from tournaments.scorecard.forms import PrivateCodeForm
from tournaments.scorecard.news import card_version
from tournaments.scorecard.passes import remember_member, remembered_member
from tournaments.scorecard.views.joining import from_code, with_badge_code
from tournaments.scorecard.visits import not_at_a_kiosk
from tournaments.series.queries import waiting
from tournaments.shared.access import series_view
from tournaments.shared.pages import posted
from tournaments.shared.queries.series import holder_of_code, series_stamp


def pass_version(slug: str, token: str) -> PageVersion | None:
    """A member's own news is that of their cards."""
    member = only(Member.objects.filter(series__slug=slug, token=token))
    if member is None:
        return None
    cards = member.entries.filter(event__finished_at=None).values_list("event__slug", "token")
    own = [version.own for card in cards if (version := card_version(*card))]
    return PageVersion(own="".join(["0", *own]), rest=series_stamp(slug) or "0")


@require_safe
@polled(pass_version)
@series_view
def card(request: HttpRequest, series: Series, token: str) -> HttpResponse:
    member = only(series.members.filter(token=tidy_text(token)))
    if member is None:
        raise NotFound(_("This pass does not work. The desk can give you a new one."))
    context = {
        "series": series,
        "member": member,
        "playing": waiting.own_events(member),
        "over": [entry for entry in waiting.entries_of(member) if entry.event.finished][::-1],
        "sign_ups": member.sign_ups.filter(event__finished_at=None).select_related("event"),
        "openings": waiting.openings_for(member),
        "join_token": new_token(),
        "private_url": absolute_url(member.card_path, request),
    }
    response = render(request, "tournaments/series/pass.html", context)
    return remember_member(response, request, member)


@never_cache
@series_view
@not_at_a_kiosk
def my_pass(request: HttpRequest, series: Series) -> HttpResponse:
    form = PrivateCodeForm(**posted(request))
    holder, status = _who_is_asking(request, series, form)
    if holder:
        return redirect(holder.card_path)
    context = {"series": series, "form": form}
    return render(request, "tournaments/series/my_pass.html", context, status=status)


@never_cache
@series_view
@not_at_a_kiosk
def scanned(request: HttpRequest, series: Series, code: str) -> HttpResponse:
    """Opens the event in which the two can play now, and asks if there are several."""
    opponent = with_badge_code(
        request, series.name, code, lambda code: only(series.members.filter(challenge_code=code))
    )
    form = PrivateCodeForm(**posted(request))
    holder, status = _who_is_asking(request, series, form)
    context = {"series": series, "opponent": opponent, "form": form}
    if holder is None:
        theirs = [entry for entry in waiting.entries_of(opponent) if not entry.event.finished]
        page = "tournaments/series/my_pass.html"
        return render(request, page, context | {"theirs": theirs}, status=status)
    if isinstance(holder, Entry):  # One event's code opens that event alone.
        other = only(holder.event.entries.filter(member=opponent))
        return redirect(_challenge(holder, other) if other else holder.card_path)
    shared = [] if holder == opponent else waiting.shared_events(holder, opponent)
    links = [(own, _challenge(own.entry, other), own.can_play(other)) for own, other in shared]
    playable = [(own.event, link) for own, link, can_play in links if can_play]
    if len(playable) == 1:
        return remember_member(redirect(playable[0][1]), request, holder)
    choices = playable or [(own.event, link) for own, link, _can_play in links]
    context |= {"member": holder, "choices": choices, "can_play": bool(playable)}
    response = render(request, "tournaments/series/which_event.html", context)
    return remember_member(response, request, holder)


def _who_is_asking(
    request: HttpRequest, series: Series, form: PrivateCodeForm
) -> tuple[Member | Entry | None, HTTPStatus]:
    if form.is_bound:
        return from_code(request, form, lambda code: holder_of_code(series, code))
    return remembered_member(request, series), HTTPStatus.OK


def _challenge(player: Entry, opponent: Entry) -> str:
    return f"{player.card_path}?opponent={opponent.badge}"
