"""Finds the claims and rulings in what release 1.0.0 stored.

Migration 0003 runs this on a database, and a restore runs it on an export of version 1. It adds
no version and changes no result. Like a migration, it is never edited once it is released.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q

from tournaments.formats.multiplayer.report import TableReport
from tournaments.formats.outcome import read_outcome

BY_PLAYERS = ("phone", "paper", "dice-table")
AT_ONCE = 500


def find_claims(apps: Any, **only: Any) -> None:
    """`only` narrows it to some matches, as in `event=…`."""
    match_model, result_model, claim_model = (
        apps.get_model("tournaments", name) for name in ("Match", "Result", "Claim")
    )
    matches = match_model.objects.filter(**only)
    versions = result_model.objects.filter(match__in=matches)
    by_rules = Q(source="rules", status__in=["void", "forfeit"])
    versions.filter(Q(source__in=["desk", "file"]) | by_rules).update(ruled=True)
    latest = result_model.objects.filter(match=OuterRef("pk"), version=OuterRef("version"))
    matches.filter(Exists(latest.filter(ruled=True))).update(ruled=True)

    spoken_of = Q(results__source__in=BY_PLAYERS) | Q(card_lines__isnull=False)
    in_play = matches.filter(spoken_of).exclude(status__in=["open", "waiting", "bye"])
    keys = sorted(set(in_play.values_list("pk", flat=True)))
    for start in range(0, len(keys), AT_ONCE):
        batch = match_model.objects.filter(pk__in=keys[start : start + AT_ONCE])
        claim_model.objects.bulk_create(
            claim_model(match_id=match.pk, **fields)
            for match in batch.prefetch_related("seats", "results", "card_lines")
            for fields in _claims(match)
        )


def _claims(match: Any) -> Iterator[dict[str, Any]]:
    versions = sorted(match.results.all(), key=lambda each: each.version)
    opened = [n for n, each in enumerate(versions, 1) if each.status in ("open", "waiting")]
    versions = versions[max(opened, default=0) :]  # A match that was reopened started afresh.
    seats = [seat for seat in match.seats.all() if seat.entry_id]
    # The first claim is the one that Confirm copies, so it must be the one that the match shows.
    objectors = (match.details or {}).get("objections", {})
    seats.sort(key=lambda seat: (seat.entry_id != match.reported_by_id, seat.position))
    seats.sort(key=lambda seat: str(seat.position) in objectors)
    has_paper = not opened or any(version.source == "paper" for version in versions)
    lines = match.card_lines.all() if has_paper else ()
    spoken = [version for version in versions if version.source in ("phone", "dice-table")]
    find = _at_table if TableReport.kept_in(match.details) else _in_duel
    for seat in seats:
        yield from (_of_line(match, seat, x) for x in lines if x.opponent_id != seat.entry_id)
        own = [version for version in spoken if version.by_entry_id in (None, seat.entry_id)]
        if said := find(match, seat, own):
            when = {"created_at": own[-1].created_at} if own else {}
            yield _by(match, seat, route=own[-1].source if own else "phone") | when | said


def _by(match: Any, seat: Any, **more: Any) -> dict[str, Any]:
    who = {"entry_id": seat.entry_id, "seat": seat.position}
    return who | {"kind": "report", "played_at": match.played_at} | more


def _of_line(match: Any, seat: Any, line: Any) -> dict[str, Any]:
    pairs = [pair.split(":") for pair in line.scores.split()]
    return _by(
        match,
        seat,
        route="paper",
        line_id=line.pk,
        result=str(read_outcome(line.result).seen_from(seat.position)),
        scores=" ".join(":".join(pair[::-1] if seat.position else pair) for pair in pairs),
        depth=line.depth,
        played_at=line.played_at,
    )


def _in_duel(match: Any, seat: Any, own: list[Any]) -> dict[str, Any] | None:
    if not seat.claim:
        objected = match.status == "disputed" and any(each.status == "disputed" for each in own)
        return {"kind": "objection", "named": True} if objected else None
    outcome = read_outcome(seat.claim).seen_from(seat.position)
    said: dict[str, Any] = {"result": str(outcome), "depth": "sequence"}
    for version in own:
        if version.scores and read_outcome(version.result).agrees_with(outcome):
            said = _account(version)
    lines = [line for line in match.card_lines.all() if line.opponent_id != seat.entry_id]
    conceded = any(
        not read_outcome(each.result).agrees_with(read_outcome(seat.claim)) for each in lines
    )
    if conceded and match.status in ("confirmed", "forfeit") and not match.ruled:
        said |= {"kind": "confirmation", "named": True}
    return said


def _at_table(match: Any, seat: Any, own: list[Any]) -> dict[str, Any] | None:
    objections = match.details.get("objections", {})
    if str(seat.position) in objections:
        if report := objections[str(seat.position)]:
            result = str(TableReport.from_json(report))
            return {"result": result, "depth": "sequence", "details": {"report": report}}
        return {"kind": "objection", "named": True}
    if seat.position in match.details.get("agreed", ()):
        return _account(match) | {"record": next((v.record for v in own if v.record), None)}
    agreeing = [each for each in own if each.status != "disputed"]
    return _account(agreeing[-1]) if agreeing else None


def _account(version: Any) -> dict[str, Any]:
    details = version.details and {"report": version.details["report"]}
    said = {name: getattr(version, name) for name in ("result", "scores", "depth")}
    return said | {"details": details, "record": getattr(version, "record", None)}
