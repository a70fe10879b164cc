"""Creating, pairing and finishing an event."""

from datetime import datetime
from http import HTTPStatus
from typing import Any

from django.http import JsonResponse
from ninja import Router

from tournaments.api.desk import schemas
from tournaments.api.desk.access import (
    ANY_STAFF,
    HOST,
    ORGANIZER,
    SCOREKEEPER,
    ScriptRequest,
    reads,
    write,
    writes,
)
from tournaments.api.replies import IdempotencyKey, as_json
from tournaments.events import services
from tournaments.events.queries import event_line, loose_ends
from tournaments.results.services.versions import next_match_number
from tournaments.rounds.services import pairing, stages
from tournaments.shared.journal import changing
from tournaments.shared.queries.events import current_settings, events_of, find_event, role_in
from tournaments.shared.queries.matches import describe_matches
from tournaments.shared.queries.players import find_entry
from tournaments.shared.queries.series import series_to_add_to
from tournaments.shared.queries.stages import progress_of

router = Router(tags=["Desk: events"])


@router.get("/events", response=reads(schemas.EventsOut), auth=ANY_STAFF)
def list_events(request: ScriptRequest) -> JsonResponse:
    """The events in which you have a role, newest first."""
    mine = events_of(request.user).prefetch_related("stages")
    return as_json({"events": [event_line(event) for event in mine]})


@router.post("/events", response=writes(schemas.EventDone, 201), auth=HOST)
def create_event(
    request: ScriptRequest, body: schemas.EventIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """For this server's organizers. You become its owner."""

    def act() -> dict[str, Any]:
        event = services.create_event(
            slug=body.slug,
            format=body.format,
            name=body.name,
            seed=body.seed,
            settings=body.as_typed(),
            owner=request.user,
            series=None if body.series is None else series_to_add_to(body.series, request.user),
        )
        return _described(request, event.slug)

    return write(request, key, act, HTTPStatus.CREATED)


@router.get("/events/{slug:slug}", response=reads(schemas.EventOut), auth=SCOREKEEPER)
def show_event(request: ScriptRequest, slug: str) -> JsonResponse:
    """Its settings, your role, and whether it can be paired."""
    return as_json(_described(request, slug))


@router.post("/events/{slug:slug}/stages", response=writes(schemas.EventDone, 201), auth=ORGANIZER)
def add_stage(
    request: ScriptRequest, slug: str, body: schemas.StageIn, key: IdempotencyKey = ""
) -> JsonResponse:
    """Add a stage after the last, such as a top 8."""

    def act() -> dict[str, Any]:
        stages.add_stage(
            event=request.event,
            format=body.format,
            cut=body.cut,
            settings=body.as_typed(),
            by=request.user,
        )
        return _described(request, slug)

    return write(request, key, act, HTTPStatus.CREATED)


@router.post("/events/{slug:slug}/pair", response=writes(schemas.PairDone), auth=ORGANIZER)
def pair(
    request: ScriptRequest,
    slug: str,
    body: schemas.PairIn = schemas.PairIn(),
    key: IdempotencyKey = "",
) -> JsonResponse:
    """Start the event, or pair its next round or stage, and publish that."""

    def act() -> dict[str, Any]:
        with changing(request.event) as event:
            first = next_match_number(event)
            paired = pairing.pair_next(
                event=event,
                prefer=[find_entry(event, name) for name in body.through],
                by_lot=body.by_lot,
                seen_version=body.seen_version,
                by=request.user,
            )
        return {
            "stage": paired.stage.number,
            "round": paired.round,
            "cautions": list(paired.cautions),
            "matches": describe_matches(event.matches.filter(number__gte=first)),
        }

    return write(request, key, act)


@router.post("/events/{slug:slug}/unpair", response=writes(schemas.EventDone), auth=ORGANIZER)
def unpair(
    request: ScriptRequest,
    slug: str,
    body: schemas.UnpairIn = schemas.UnpairIn(),
    key: IdempotencyKey = "",
) -> JsonResponse:
    """Undo the last round, or the start."""

    def act() -> dict[str, Any]:
        pairing.undo_round(event=request.event, **body.model_dump(), by=request.user)
        return _described(request, slug)

    return write(request, key, act)


@router.post("/events/{slug:slug}/finish", response=writes(schemas.FinishDone), auth=ORGANIZER)
def finish(request: ScriptRequest, slug: str, key: IdempotencyKey = "") -> JsonResponse:
    """Name the champion and freeze the standings."""

    def act() -> dict[str, Any]:
        winners = services.finish_event(event=request.event, by=request.user)
        event = find_event(slug)
        return {
            "champions": [row.entry.name for row in winners],
            "prize": event.prize,
            "cautions": loose_ends(event, winners),
        }

    return write(request, key, act)


@router.post("/events/{slug:slug}/reopen", response=writes(schemas.EventDone), auth=ORGANIZER)
def reopen(request: ScriptRequest, slug: str, key: IdempotencyKey = "") -> JsonResponse:
    """Take back the finish."""

    def act() -> dict[str, Any]:
        services.reopen_event(event=request.event, by=request.user)
        return _described(request, slug)

    return write(request, key, act)


def _described(request: ScriptRequest, slug: str) -> dict[str, Any]:
    event = find_event(slug)
    progress, settings = progress_of(event), current_settings(event)
    times = {k: v for k, v in settings.items() if isinstance(v, datetime)}
    return event_line(event) | {
        "role": role_in(event, request.user),
        "version": event.version,
        "stage": event.stage.number,
        "next_step": progress.step,
        "obstacle": progress.obstacle or None,
        "settings": settings | {k: v.astimezone(event.zone).isoformat() for k, v in times.items()},
    }
