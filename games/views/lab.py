"""The lab's pages: ask a question, watch the run, read the report."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from brawlboard.core.errors import NotAllowed, Refused
from fighters.selectors import names_with_recipes
from games.forms.lab import CheckForm, FairnessForm, MatchupsForm, OddsForm, StudyForm
from games.lab.fairness import measured_fairness
from games.lab.roster import HOUSE_SET
from games.models.lab import LabRun
from games.services import lab as services

FORMS: dict[str, type[StudyForm]] = {
    "odds": OddsForm,
    "matchups": MatchupsForm,
    "check": CheckForm,
    "variants": FairnessForm,
}
OWN_RUNS = "lab_runs"  # In the session: the codes of the latest runs that this visitor started.
OWN_RUNS_KEPT = 10


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    runs = LabRun.objects.order_by("-started_at").defer("report")
    if not request.user.is_staff:
        runs = runs.filter(code__in=request.session.get(OWN_RUNS, []))
    return render(request, "games/lab/index.html", {"runs": runs[:OWN_RUNS_KEPT]})


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest, kind: str) -> HttpResponse:
    if request.method != "POST":
        form = FORMS[kind](initial={"set_name": HOUSE_SET, **request.GET.dict()})
    elif (form := FORMS[kind](request.POST)).is_valid():
        try:
            return redirect(_start(request, form))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context: dict[str, Any] = {
        "kind": kind,
        "form": form,
        "fighter_names": names_with_recipes() if kind in ("odds", "check") else (),
        "report": measured_fairness() if kind == "variants" else None,
        "minutes": services.STAFF_MINUTES if request.user.is_staff else services.VISITOR_MINUTES,
    }
    return render(request, f"games/lab/ask_{kind}.html", context)


def _start(request: HttpRequest, form: StudyForm) -> LabRun:
    asked = {name: request.POST[name] for name in form.fields if name in request.POST}
    run, is_new = services.start_run(study=form.study, asked=asked, by_staff=request.user.is_staff)
    if is_new:
        request.session[OWN_RUNS] = [run.code, *request.session.get(OWN_RUNS, [])][:OWN_RUNS_KEPT]
    return run


@never_cache
@require_safe
def run(request: HttpRequest, code: str) -> HttpResponse:
    run = get_object_or_404(LabRun, code=code)
    if "HX-Request" in request.headers:
        if not run.is_running:
            return HttpResponseClientRefresh()
        return render(request, "games/lab/progress.html", {"run": run})
    context = {
        "run": run,
        "kind": run.kind,
        "report": run.report,
        "may_cancel": _may_cancel(request, run),
        "asked": urlencode(run.asked),
    }
    return render(request, "games/lab/run.html", context)


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    run = get_object_or_404(LabRun, code=code)
    if not _may_cancel(request, run):
        raise NotAllowed(_("Only staff, or whoever started a run, may cancel it."))
    services.cancel_run(run=run)
    return redirect(run)


def _may_cancel(request: HttpRequest, run: LabRun) -> bool:
    return request.user.is_staff or run.code in request.session.get(OWN_RUNS, [])
