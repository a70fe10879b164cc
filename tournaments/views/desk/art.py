"""Uploading and removing badge art."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core import limits
from brawlboard.core.errors import NotFound
from brawlboard.core.uploads import accepts_uploads
from tournaments.forms.printing import ArtForm
from tournaments.models import Art, Event
from tournaments.selectors.art import Gallery
from tournaments.selectors.roster import find_entry
from tournaments.selectors.staff import Role
from tournaments.services.art import remove_art, set_fighter_art, set_player_art
from tournaments.views.access import DeskRequest, desk_view
from tournaments.views.helpers import posted, refusals_on


@accepts_uploads
@desk_view(Role.ORGANIZER)
def gallery(request: DeskRequest, event: Event) -> HttpResponse:
    form = ArtForm(event, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            art = _save(request, event, form.cleaned_data)
            messages.success(request, _("Saved the picture for %s.") % art)
            return redirect("desk:art", event.slug)
    context = {
        "event": event,
        "form": form,
        "entries": event.entries.all(),
        "pictures": Gallery(event).pictures,
    }
    return render(request, "tournaments/print/art.html", context)


@require_safe
@desk_view(Role.SCOREKEEPER)
def picture(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    art = event.art.filter(pk=number).first()
    if art is None:
        raise NotFound(_("That picture has been replaced or removed."))
    return HttpResponse(bytes(art.jpeg), content_type="image/jpeg")


@require_POST
@desk_view(Role.ORGANIZER)
def remove(request: DeskRequest, event: Event, number: int) -> HttpResponse:
    remove_art(event=event, art_id=number, by=request.user)
    messages.success(request, _("The picture is removed."))
    return redirect("desk:art", event.slug)


def _save(request: DeskRequest, event: Event, chosen: dict[str, Any]) -> Art:
    upload, by = chosen["picture"], request.user
    content, name = upload.read(limits.MAX_IMAGE_BYTES + 1), upload.name
    if fighter := chosen["fighter"]:
        return set_fighter_art(event=event, fighter=fighter, content=content, name=name, by=by)
    entry = find_entry(event, chosen["player"])
    return set_player_art(entry=entry, content=content, name=name, by=by)
