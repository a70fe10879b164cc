"""A player reports their table. The token in the address is the proof, so there is no CSRF one."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from brawlboard.core.errors import NotAllowed
from tournaments.forms.multiplayer import TableForm
from tournaments.models import Entry
from tournaments.selectors.matches import find_match
from tournaments.selectors.multiplayer import Sitting
from tournaments.services.multiplayer import report_table
from tournaments.services.receipts import Answer, answer_once
from tournaments.views.access import card_view
from tournaments.views.helpers import posted


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def report(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    match = find_match(entry.event, number)
    if entry not in match.players:
        raise NotAllowed(_("Match %d is not one of yours.") % number)
    table = Sitting(match)
    own = table.objections.get(table.entries.index(entry))
    form = TableForm(table, start_from=own or table.report, **posted(request))
    status: int = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK

    def act() -> Answer:
        report_table(match=match, player=entry, submission=form.submission())
        return Answer(HTTPStatus.OK, {})

    if form.is_valid():
        answer = answer_once(player=entry, key="", act=act)  # The same report twice adds nothing.
        if not answer.refused:
            return redirect(entry.card_path)
        form.add_error(None, answer.body["detail"])
        status = answer.status
    context = {"event": entry.event, "entry": entry, "table": table, "form": form}
    return render(request, "tournaments/multiplayer/report.html", context, status=status)
