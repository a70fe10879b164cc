"""What the Server page does to the laptop itself, for its owner while they sit at it.

From a phone, one tap could shut out the very phone that would have to undo it.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from os.path import expanduser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from brawlboard import accounts
from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.uploads import accepts_whole_events
from brawlboard.forms import RestoreBackupForm
from brawlboard.server.network import own_addresses
from brawlboard.server.orders import Order, order_restore, place_order
from brawlboard.server.running import Run, own_run, run_at_hand
from brawlboard.server.visitors import last_visit
from brawlboard.storage.backups import second
from brawlboard.storage.backups.folder import keep_automatic_backup
from brawlboard.storage.laptop import choose
from brawlboard.storage.trouble import Trouble, troubles
from brawlboard.views.server import View, superuser_required


def at_the_laptop(view: Callable[[HttpRequest, Run], HttpResponseBase]) -> View:
    @superuser_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        try:
            return view(request, _run_at_hand(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("server")

    return guarded


@require_POST
@at_the_laptop
def phones(request: HttpRequest, run: Run) -> HttpResponse:
    is_letting_in, address = "shut" not in request.POST, request.POST.get("address", "")
    if run.is_fixed and is_letting_in != run.lets_phones_in:
        raise Refused(_("Brawlboard was started with --host or --lan, which decides this."))
    if not is_letting_in:
        choose(phones=False)
    elif address and address not in own_addresses():
        raise Refused(_("This laptop no longer has the address %s. Choose again.") % address)
    else:
        choose(address=address, **({} if run.is_fixed else {"phones": True}))
    if is_letting_in == run.lets_phones_in and address in ("", run.phones_address):
        return redirect("server")
    place_order(Order.RESTART, run)
    return _waiting(request, run, _("Starting again…"))


@superuser_required
@require_safe
def phone_check(request: HttpRequest) -> HttpResponse:
    return render(request, "server/_phone_check.html", {"last_visit": last_visit()})


@require_POST
@at_the_laptop
def second_folder(request: HttpRequest, run: Run) -> HttpResponse:
    if "stop" in request.POST:
        second.stop_using_second_folder()
        messages.success(request, _("Backups are no longer copied. Those that were stay there."))
        return redirect("server")
    if "now" in request.POST:
        if not second.second_folder():
            raise Refused(_("Choose a second folder first."))
        if problem := second.copy_to_second_folder(keep_automatic_backup()):
            raise Refused(problem)
    else:
        # Windows puts quotes round a path that is copied.
        typed = request.POST.get("folder", "").strip().strip('"')
        second.use_second_folder(Path(expanduser(typed)))  # noqa: PTH111 (it never raises)
    told = _("A backup is in %s now, and another goes there every five minutes.")
    messages.success(request, told % second.second_folder())
    return redirect("server")


@accepts_whole_events
@require_http_methods(["GET", "HEAD", "POST"])
@at_the_laptop
def restore(request: HttpRequest, run: Run) -> HttpResponse:
    return _restore(request, run, back=reverse("server"))


@accepts_whole_events
@require_http_methods(["GET", "HEAD", "POST"])
def restore_at_setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return render(request, "accounts/setup_over.html", status=404)
    back = reverse("setup", args=[token])
    return _restore(request, _run_at_hand(request), back=back, is_new=True)


@require_POST
@at_the_laptop
def mend(request: HttpRequest, run: Run) -> HttpResponse:
    if Trouble.DAMAGED not in troubles():
        raise Refused(_("The database is not damaged now, so nothing was changed."))
    place_order(Order.SALVAGE, run)
    return _waiting(request, run, _("Mending the database…"))


@require_POST
@at_the_laptop
def stop(request: HttpRequest, run: Run) -> HttpResponse:
    place_order(Order.STOP, run)
    return render(request, "server/stopped.html")


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """The waiting page asks until a new run answers. A restore has signed its owner out by then."""
    run, left = own_run(), request.GET.get("after", "")
    onward = reverse("server")
    if run and constant_time_compare(left, run.id):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if run and left and constant_time_compare(left, run.follows):
        if run.news:
            list(messages.get_messages(request))  # On a slow laptop, two polls get this far.
            level = messages.ERROR if run.is_bad_news else messages.SUCCESS
            messages.add_message(request, level, run.news)
        if run.setup_token:
            onward = reverse("setup", args=[run.setup_token])
        elif not request.user.is_authenticated:
            onward = reverse(settings.LOGIN_REDIRECT_URL)
    return (
        HttpResponseClientRedirect(onward) if "HX-Request" in request.headers else redirect(onward)
    )


def _restore(request: HttpRequest, run: Run, **context: Any) -> HttpResponse:
    form = RestoreBackupForm(*([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        try:
            with form.open_chosen() as backup:
                order_restore(backup, Path(backup.name).name, run)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return _waiting(request, run, _("Restoring the backup…"))
    return render(request, "server/restore.html", {"form": form, **context})


def _waiting(request: HttpRequest, run: Run, title: str) -> HttpResponse:
    return render(request, "server/waiting.html", {"title": title, "run": run})


def _run_at_hand(request: HttpRequest) -> Run:
    if run := run_at_hand(request):
        return run
    raise Conflict(_("That can be done only in a browser on the laptop that runs Brawlboard."))
