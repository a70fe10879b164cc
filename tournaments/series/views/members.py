"""The desk's pages about members, and their badges and slips."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.addresses import absolute_url
from brawlboard.core.errors import NotAllowed, NotFound, Refused
from brawlboard.core.uploads import accepts_uploads
from tournaments.imports.screen import ImportScreen
from tournaments.models import Member, Series
from tournaments.names import MAX_BADGE, searching_players_for
from tournaments.paper.sheets import SHEETS
from tournaments.paper.views.printing import address_of, usual_paper
from tournaments.players.services import roster
from tournaments.players.services.joining import Applicant
from tournaments.series import desk_forms as forms
from tournaments.series.queries.waiting import entries_of
from tournaments.series.services import members as services
from tournaments.shared.access import DeskRequest, series_desk_view
from tournaments.shared.consequences import noting
from tournaments.shared.pages import (
    ROWS_A_PAGE,
    posted,
    refusals_as_messages,
    refusals_on,
    search_text,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.series import find_member

MEMBER_SHEETS = ("badges", "buttons", "private-slips")


@series_desk_view(Role.SCOREKEEPER)
def members(request: DeskRequest, series: Series) -> HttpResponse:
    form = forms.NewMemberForm(**posted(request))
    if form.is_bound and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can change the roster."))
    if form.is_valid():
        with refusals_on(form):
            added = services.add_member(series=series, applicant=Applicant(**form.cleaned_data))
            messages.success(request, _("Added %s.") % added)
            return redirect(request.path)
    found = list(series.members.all())
    if text := search_text(request):
        is_wanted = searching_players_for(text)
        found = [each for each in found if is_wanted(each.badge, each.name)]
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"series": series, "form": form, "page": page}
    return render(request, "tournaments/series/desk/members.html", context)


@accepts_uploads
@series_desk_view(Role.ORGANIZER)
def import_members(request: DeskRequest, series: Series) -> HttpResponse:
    importer = services.MemberImporter(series, request.user)
    then = reverse("series_desk:members", args=[series.slug])
    return ImportScreen(request, importer, request.path, request.path, then).respond()


@series_desk_view(Role.ORGANIZER)
def member(request: DeskRequest, series: Series, badge: int) -> HttpResponse:
    member = _member_with(series, badge)
    details = {name: getattr(member, name) for name in forms.MemberForm.base_fields}
    form = forms.MemberForm(initial=details, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            roster.edit_member(member=member, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {
        "series": series,
        "member": member,
        "form": form,
        "merge_form": forms.MergeForm(),
        "entries": entries_of(member),
        "private_url": absolute_url(member.card_path, request),
    }
    return render(request, "tournaments/series/desk/member.html", context)


@series_desk_view(Role.ORGANIZER)
def merge(request: DeskRequest, series: Series, badge: int) -> HttpResponse:
    """Names both, with their events, before it does what cannot be undone."""
    keep, other = _member_with(series, badge), None
    form = forms.MergeForm(request.POST or request.GET)
    if form.is_valid():
        with refusals_on(form), noting() as lines:
            other = find_member(series, form.cleaned_data["other"])
            if request.method == "POST":
                services.merge_members(keep=keep, other=other, by=request.user)
                messages.success(request, " ".join(lines))
                return redirect("series_desk:member", series.slug, badge)
    both = [(each, entries_of(each)) for each in (keep, other) if each]
    context = {"series": series, "keep": keep, "other": other, "both": both, "form": form}
    return render(request, "tournaments/series/desk/merge.html", context)


@require_POST
@series_desk_view(Role.ORGANIZER)
def replace_pass(request: DeskRequest, series: Series, badge: int) -> HttpResponse:
    member = roster.replace_pass(member=_member_with(series, badge), by=request.user)
    messages.success(request, _("%s has a new pass. None of their old links works.") % member)
    return redirect("series_desk:member", series.slug, badge)


@require_POST
@series_desk_view(Role.ORGANIZER)
def anonymize(request: DeskRequest, series: Series, badge: int) -> HttpResponse:
    member = _member_with(series, badge)
    if "sure" in request.POST:
        member = roster.anonymize_member(member=member, by=request.user)
        messages.success(request, _("This player is now %s.") % member.name)
    else:
        messages.error(request, _("Nothing was changed. Tick the box to anonymize this player."))
    return redirect("series_desk:member", series.slug, badge)


@require_POST
@series_desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, series: Series, badge: int) -> HttpResponse:
    member = _member_with(series, badge)
    with refusals_as_messages(request):
        services.remove_member(member=member)
        messages.success(request, _("Removed %s.") % member)
    return redirect("series_desk:members", series.slug)


@require_safe
@series_desk_view(Role.SCOREKEEPER)
def sheet(request: DeskRequest, series: Series, kind: str) -> HttpResponse:
    if kind not in MEMBER_SHEETS:
        raise NotFound(_("%s has no such sheet to print.") % series.name)
    sheet = SHEETS[kind]
    if sheet.private and not request.is_organizer:
        raise NotAllowed(_("Only an organizer can print that."))
    zone = series.events.values_list("timezone", flat=True).first() or "UTC"
    form = forms.PrintPassesForm({"paper": usual_paper(request, zone)} | request.GET.dict())
    pages = []
    if form.is_valid():
        chosen = [
            each for each in series.members.all() if each.badge in form.cleaned_data["badges"]
        ]
        pages = sheet.deal(chosen if sheet.private else [{"entry": each} for each in chosen])
    context = {
        "base": "tournaments/series/desk/base.html",
        "series": series,
        "event": series,  # The sheets want only a name for their headings.
        "code_page": reverse("series:my_pass", args=[series.slug]),
        "sheet": sheet,
        "form": form,
        "pages": pages,
        "paper": form.cleaned_data.get("paper", "letter"),
    }
    return render(request, "tournaments/paper/preview.html", context | address_of(request))


def _member_with(series: Series, badge: int) -> Member:
    try:
        return find_member(series, f"#{min(badge, MAX_BADGE)}")
    except Refused as unknown:
        raise NotFound(str(unknown)) from None
