"""The desk's pages for paper scorecards."""

from contextlib import suppress
from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brawlboard.core.errors import Refused
from brawlboard.core.uploads import accepts_uploads
from tournaments.checks.card_line import TypedLine, read_typed_line
from tournaments.checks.submission import Submission
from tournaments.formats.history import Status
from tournaments.formats.outcome import read_outcome
from tournaments.imports.forms import SourceForm
from tournaments.imports.screen import ImportScreen
from tournaments.models import Entry, Event, Match
from tournaments.paper.forms import CardLineForm, CardOwnerForm
from tournaments.paper.queries import cards_handed_in, lines_on_card, next_meeting
from tournaments.paper.services import card_files, card_lines
from tournaments.results.services.checking import Checker
from tournaments.shared.access import DeskRequest, desk_view
from tournaments.shared.pages import (
    ROWS_A_PAGE,
    entry_with_badge,
    posted,
    refusals_as_messages,
    refusals_on,
)
from tournaments.shared.queries.events import Role
from tournaments.shared.queries.players import find_entry
from tournaments.shared.receipts import Answer, answer_once


@accepts_uploads
@desk_view(Role.SCOREKEEPER)
def index(request: DeskRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        return _import_screen(request, event)
    owner_form = CardOwnerForm(request.GET if "owner" in request.GET else None)
    if owner_form.is_valid():
        with refusals_on(owner_form):
            typed = owner_form.cleaned_data["owner"]
            owner = find_entry(event, f"#{typed}" if typed.isdecimal() else typed)
            return redirect("desk:card", event.slug, owner.badge)
    cards = list(cards_handed_in(event))  # Counting them apart would group every line twice.
    context = {
        "event": event,
        "owner_form": owner_form,
        "file_form": SourceForm(may_repeat=True),
        "cards": Paginator(cards, ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/paper/cards.html", context)


@accepts_uploads
@desk_view(Role.SCOREKEEPER)
def import_cards(request: DeskRequest, event: Event) -> HttpResponse:
    return _import_screen(request, event)


def _import_screen(request: DeskRequest, event: Event) -> HttpResponse:
    own, then = (reverse(f"desk:{page}", args=[event.slug]) for page in ("import_cards", "cards"))
    return ImportScreen(
        request, card_files.CardImporter(event, request.user), own, own, then
    ).respond()


@desk_view(Role.SCOREKEEPER)
def card(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    owner = entry_with_badge(event, badge)
    form = CardLineForm(**posted(request))
    if form.is_valid():
        if not form.cleaned_data["line"]:
            return redirect("desk:cards", event.slug)
        with refusals_on(form):
            _enter_once(request, owner, form)
            return redirect("desk:card", event.slug, badge)
        form.renew_key()
    lines = lines_on_card(owner).reverse()
    context = {"event": event, "owner": owner, "form": form, "lines": lines}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "tournaments/paper/card.html", context, status=status)


@require_safe
@desk_view(Role.SCOREKEEPER)
def check_line(request: DeskRequest, event: Event, badge: int) -> HttpResponse:
    """What a half-typed line means so far, or the slip in it."""
    owner = entry_with_badge(event, badge)
    try:
        return JsonResponse({"slip": False, "text": _meaning(owner, request.GET.get("line", ""))})
    except Refused as slip:
        return JsonResponse({"slip": True, "text": str(slip)})


@require_POST
@desk_view(Role.SCOREKEEPER)
def remove_line(request: DeskRequest, event: Event, badge: int, key: int) -> HttpResponse:
    with refusals_as_messages(request):
        seen = request.POST.get("seen_result")
        card_lines.remove_card_line(event=event, key=key, seen_result=seen, by=request.user)
    return redirect("desk:card", event.slug, badge)


def _enter_once(request: DeskRequest, owner: Entry, form: CardLineForm) -> None:
    typed = read_typed_line(form.cleaned_data["line"])
    opponent = find_entry(owner.event, f"#{typed.badge}")

    def act() -> Answer:
        card_lines.add_card_line(
            player=owner,
            opponent=opponent,
            submission=Submission(typed.result, form.cleaned_data["scores"]),
            meeting=typed.meeting or next_meeting(owner, opponent),
            by=request.user,
        )
        return Answer(HTTPStatus.OK, {})

    answer = answer_once(player=owner, key=form.idempotency_key, act=act)
    if answer.refused:
        raise Refused(answer.body["detail"])


def _meaning(owner: Entry, text: str) -> str:
    typed, checker = read_typed_line(text[:240]), Checker(owner.event.stage)
    opponent = find_entry(owner.event, f"#{typed.badge}")
    checker.check_players(owner, opponent)
    written = list(lines_on_card(owner).filter(opponent=opponent))
    replaced = next((line for line in written if str(line.meeting) == typed.meeting), None)
    parts = [str(opponent), opponent.fighter_name]
    match = _likely_match(owner, opponent, typed)
    if not _is_unfinished(typed.result, checker.stage.length_of(match)):
        checked = checker.check_result(Submission(typed.result), owner, opponent, match=match)
        parts.append(str(checked.outcome))
    if replaced:
        parts.append(_("replaces %s") % replaced.result)
    elif written:
        parts.append(_("already on this card: %s") % ", ".join(line.result for line in written))
    return " · ".join(filter(None, parts))


def _likely_match(owner: Entry, opponent: Entry, typed: TypedLine) -> Match | None:
    """Where the pair's matches may differ in length: the meeting named, or one as long."""
    stage = owner.event.stage
    if len(stage.rules.lengths(stage.settings)) == 1:
        return None
    theirs = stage.matches.filter(seats__entry=owner).filter(seats__entry=opponent)
    matches = list(theirs.exclude(status=Status.VOID))
    if typed.meeting.isdecimal():
        matches = [m for at, m in enumerate(matches, 1) if str(at) == typed.meeting] or matches
    with suppress(Refused):
        outcome = read_outcome(typed.result)
        matches = [m for m in matches if m.wins_needed == max(outcome.won, outcome.lost)] or matches
    return matches[-1] if matches else None


def _is_unfinished(result: str, wins_needed: int) -> bool:
    """Whether more keys could still make it a result, so that it is no slip yet."""
    for ending in ("", "0", "-0"):
        with suppress(Refused):
            outcome = read_outcome(result + ending)
            short = max(outcome.won, outcome.lost) < wins_needed and outcome.ending == "played"
            return short or bool(ending)
    return not result
