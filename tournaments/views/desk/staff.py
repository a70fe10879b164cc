"""An event's staff, and the page that an invitation opens."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from brawlboard.core.addresses import absolute_url
from brawlboard.forms import OrganizerForm
from tournaments.forms.floor import InvitationForm
from tournaments.models import Event
from tournaments.selectors.staff import Role
from tournaments.services import staff
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import posted, refusals_as_messages


@desk_view(Role.ORGANIZER)
def members(request: DeskRequest, event: Event) -> HttpResponse:
    form, link = InvitationForm(**posted(request)), None
    if form.is_valid():
        role, note = Role(form.cleaned_data["role"]), form.cleaned_data["note"]
        token = staff.invite_staff(event=event, role=role, note=note, by=request.user)
        form, link = InvitationForm(), absolute_url(reverse("invite", args=[token]), request)
    context = {
        "event": event,
        "form": form,
        "link": link,
        "memberships": event.memberships.select_related("user").order_by("pk"),
        "invitations": event.invitations.all(),
    }
    return render(request, "tournaments/desk/staff.html", context)


@require_POST
@desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, event: Event, key: int) -> HttpResponse:
    leaving = event.memberships.filter(pk=key, user=request.user).exists()
    with refusals_as_messages(request):
        staff.remove_staff(event=event, key=key, by=request.user)
        if leaving:
            return redirect("desk:home")
    return redirect("desk:staff", event.slug)


@require_POST
@desk_view(Role.ORGANIZER)
def withdraw(request: DeskRequest, event: Event, key: int) -> HttpResponse:
    with refusals_as_messages(request):
        staff.withdraw_invitation(event=event, key=key, by=request.user)
    return redirect("desk:staff", event.slug)


def invited(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link uses nothing up, since chat apps open links to preview them."""
    invitation = staff.find_invitation(token)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else OrganizerForm(**posted(request))
    if form and form.is_valid():
        user = form.save(commit=False)
    if user is None or request.method != "POST":
        context = {"invitation": invitation, "form": form}
        return render(request, "tournaments/desk/invited.html", context)
    event = staff.accept_invitation(token=token, user=user)
    if form:
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("desk:overview", event.slug)
