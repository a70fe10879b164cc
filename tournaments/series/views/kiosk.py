"""One kiosk for every event. It finds out which is meant, and hands over to that event's own."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from tournaments.models import Entry, Member, Series
from tournaments.scorecard.forms import PrivateCodeForm
from tournaments.scorecard.views.joining import from_code, trust_browser
from tournaments.scorecard.views.kiosk import ask_for_code, at_a_kiosk, begin_visit, show
from tournaments.scorecard.visits import Visit, serve_whole_series
from tournaments.series.queries.waiting import own_events
from tournaments.shared.access import series_view
from tournaments.shared.pages import posted
from tournaments.shared.queries.series import holder_of_code

kiosk_view = at_a_kiosk(series_view)


@kiosk_view
def welcome(request: HttpRequest, series: Series, visit: Visit) -> HttpResponse:
    visit.end()
    if "end" in request.POST:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if "sign_out" in request.POST:
        return redirect(request.path)
    form = PrivateCodeForm(**posted(request))
    holder, status = from_code(request, form, lambda code: holder_of_code(series, code))
    if holder is None:
        return serve_whole_series(ask_for_code(request, series, status, form=form), request, series)
    if isinstance(holder, Entry):
        return begin_visit(request, holder)
    playing = own_events(holder)
    if not playing:
        raise Conflict(_("You are in no event that is still being played. Ask at the desk."))
    if len(playing) == 1:
        return begin_visit(request, playing[0].entry)
    visit.begin(holder)
    return trust_browser(redirect("series:kiosk_visit", series.slug, holder.badge), request, holder)


@kiosk_view
def choose(request: HttpRequest, series: Series, visit: Visit, badge: int) -> HttpResponse:
    member: Member | None = series.members.filter(badge=badge).first()
    if member is None or not visit.is_of(member):
        if request.method == "POST":
            return ask_for_code(request, series, HTTPStatus.FORBIDDEN, expired=True)
        return redirect("series:kiosk", series.slug)
    playing = own_events(member)
    for own in playing:
        if request.POST.get("event") == own.event.slug:
            visit.end()
            return begin_visit(request, own.entry)
    return show(request, "tournaments/series/kiosk.html", series, member=member, playing=playing)
