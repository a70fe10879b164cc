"""Rulings, on duels and on tables."""

from collections.abc import Callable
from typing import Any

from django.http import JsonResponse
from django.utils.translation import gettext as _
from ninja import Router

from brawlboard.core.errors import Conflict
from tournaments.api.desk import schemas
from tournaments.api.desk.access import SCOREKEEPER, ScriptRequest, reads, write, writes
from tournaments.api.replies import IdempotencyKey, as_json
from tournaments.formats.history import Status
from tournaments.models import Event
from tournaments.results.evidence import evidence_of
from tournaments.results.services import rulings
from tournaments.shared.queries.matches import find_match, match_json, match_numbered
from tournaments.shared.queries.players import find_entry

router = Router(tags=["Desk: results"], auth=SCOREKEEPER)

MATCH = "/events/{slug:slug}/matches/{int:id}"
RULED = writes(schemas.MatchDone)


@router.post("/events/{slug:slug}/results", response=RULED)
def enter_result(
    request: ScriptRequest, slug: str, body: schemas.ResultIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Enter a result between two players, as `player` saw it. It counts at once."""

    def act() -> dict[str, Any]:
        match = rulings.enter_result(
            player=find_entry(request.event, body.player),
            opponent=find_entry(request.event, body.opponent),
            submission=body.as_submission(body.time),
            new_meeting=body.new_meeting,
            by=request.user,
        )
        return _described(request.event, match.number)

    return write(request, key, act)


@router.get(MATCH, response=reads(schemas.DeskMatchOut))
def show_match(request: ScriptRequest, slug: str, id: int) -> JsonResponse:
    """A match, with its version and what its players say of it."""
    return as_json(_described(request.event, id))


@router.post(f"{MATCH}/result", response=RULED)
def rule_on_match(
    request: ScriptRequest, slug: str, id: int, body: schemas.RulingIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Give a match or a table its result, whether it is open, disputed or decided already."""
    told = {
        "submission": body.as_submission(),
        **body.model_dump(include={"seen_version", "cascade"}),
    }
    return _rule(request, id, key, rulings.correct_result, **told)


@router.post(f"{MATCH}/confirm", response=RULED)
def confirm_match(
    request: ScriptRequest,
    slug: str,
    id: int,
    body: schemas.Seen = schemas.Seen(),
    key: IdempotencyKey = "",
) -> JsonResponse:
    """Count a pending report."""

    def act() -> dict[str, Any]:
        with rulings.changing_match(
            match_numbered(request.event, id), **body.model_dump()
        ) as match:
            if not (match.decided or match.status == Status.PENDING):
                problem = _("Match %(number)d is %(status)s, not pending. Give it a result.")
                raise Conflict(problem % {"number": id, "status": match.status})
            rulings.confirm_matches(event=request.event, numbers=[id], by=request.user)
        return _described(request.event, id)

    return write(request, key, act)


@router.post(f"{MATCH}/void", response=RULED)
def void_match(
    request: ScriptRequest,
    slug: str,
    id: int,
    body: schemas.ChangeIn = schemas.ChangeIn(),
    key: IdempotencyKey = "",
) -> JsonResponse:
    """Strike a match out. In a bracket it opens again."""
    return _rule(request, id, key, rulings.void_match, **body.model_dump())


@router.post(f"{MATCH}/withdraw-ruling", response=RULED)
def withdraw_ruling(
    request: ScriptRequest,
    slug: str,
    id: int,
    body: schemas.WithdrawIn = schemas.WithdrawIn(),
    key: IdempotencyKey = "",
) -> JsonResponse:
    """Take back the desk's word, so that the players' own stands again."""
    return _rule(request, id, key, rulings.withdraw_ruling, **body.model_dump())


def _rule(
    request: ScriptRequest, number: int, key: str, service: Callable, **told: Any
) -> JsonResponse:
    def act() -> dict[str, Any]:
        service(match=match_numbered(request.event, number), by=request.user, **told)
        return _described(request.event, number)

    return write(request, key, act)


def _described(event: Event, number: int) -> dict[str, Any]:
    match = find_match(event, number)
    [evidence] = evidence_of([match])
    badges = {entry.pk: entry.badge for entry in match.players if entry}
    claims = [
        {
            "badge": badges[claim.entry_id],
            "kind": claim.kind,
            "route": claim.route,
            "result": claim.result or None,
            "scores": claim.scores or None,
        }
        for claim in evidence.standing
    ]
    return match_json(match) | {"version": match.version, "claims": claims}
