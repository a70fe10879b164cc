"""The server page. A backup holds every event's private links, so it is for superusers alone."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brawlboard import accounts
from brawlboard.cli import release
from brawlboard.core.addresses import absolute_url, is_loopback
from brawlboard.core.once import once
from brawlboard.forms import OrganizerForm
from brawlboard.server.awake import keeper
from brawlboard.server.logs import log_file
from brawlboard.server.network import is_likely, ranked_addresses
from brawlboard.server.running import Run, own_run, run_at_hand
from brawlboard.server.visitors import last_visit
from brawlboard.storage.backups.folder import free_bytes, kept_backups
from brawlboard.storage.backups.salvage import salvage
from brawlboard.storage.backups.second import plugged_in_drives, second_backups
from brawlboard.storage.backups.write import write_backup
from brawlboard.storage.laptop import choices
from brawlboard.storage.trouble import GRAVE, Trouble, troubles

View = Callable[[HttpRequest], HttpResponseBase]


def superuser_required(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request)

    return login_required(guarded)


@superuser_required
@require_http_methods(["GET", "HEAD", "POST"])
@once
def server(request: HttpRequest) -> HttpResponse:
    form = OrganizerForm(request.POST if request.method == "POST" else None)
    del form.fields["username"].widget.attrs["autofocus"]  # The form is last on the page.
    if form.is_valid():
        organizer = accounts.add_organizer(
            username=form.cleaned_data["username"], password=form.cleaned_data["password1"]
        )
        messages.success(request, _("%(name)s can now sign in.") % {"name": organizer.username})
        return redirect("server")

    address, found = absolute_url("/", request), troubles()
    context = {
        "address": address,
        "is_loopback": is_loopback(address),
        "is_encrypted": address.startswith("https://"),
        "database": connection.display_name,
        "backup_dir": settings.BACKUP_DIR,
        "backups": kept_backups(),
        "free_bytes": free_bytes(),
        "is_damaged": Trouble.DAMAGED in found,
        "backups_have_stopped": not GRAVE.isdisjoint(found),
        "organizers": User.objects.filter(is_staff=True).order_by("username"),
        "form": form,
        "release": release(),
        "log_file": log_file(),
        "is_on_a_laptop": own_run() and not settings.BEHIND_HTTPS_PROXY,
    }
    if run := run_at_hand(request):
        context |= _about_the_laptop(run)
    return render(request, "server/server.html", context)


def _about_the_laptop(run: Run) -> dict[str, Any]:
    addresses, chosen = ranked_addresses(), choices()
    unlikely = _("%s: phones are unlikely to reach it")
    named = {address: f"{address} ({adapter})" for address, adapter in addresses.items()}
    return {
        "run": run,
        "chosen": chosen,
        "addresses": addresses,
        "address_choices": [
            (address, name if is_likely(address, addresses[address]) else unlikely % name)
            for address, name in named.items()
        ],
        "offered_address": run.phones_address if run.lets_phones_in else chosen.address,
        "last_visit": last_visit(),
        "second_backups": second_backups(),
        "drives": [
            each for each in plugged_in_drives() if each != Path(chosen.second_folder).parent
        ],
        "wakefulness": keeper.state,
        "platform": sys.platform,
    }


@superuser_required
@require_POST
def download_backup(request: HttpRequest) -> FileResponse:
    return _download(write_backup, "brawlboard")


@superuser_required
@require_POST
def download_salvage(request: HttpRequest) -> FileResponse:
    return _download(salvage, "brawlboard-salvaged")


@require_safe
def storage_troubles(request: HttpRequest) -> HttpResponse:
    """An open staff page asks for this again and again. A sign-in page would be no answer."""
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "server/troubles.html")


def _download(write: Callable[[Path], object], name: str) -> FileResponse:
    download = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it, which deletes it)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "backup.sqlite3"
        write(file)
        with file.open("rb") as backup:
            shutil.copyfileobj(backup, download)
    download.seek(0)
    return FileResponse(
        download,
        as_attachment=True,
        filename=f"{name}-{timezone.now():%Y%m%d-%H%M}.sqlite3",
        content_type="application/vnd.sqlite3",
    )
