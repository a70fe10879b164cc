"""How far an event has got, and what pairing it would do next."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from django.utils.translation import gettext as _

from tournaments.formats.history import UNFINISHED, UNSETTLED, Badge, History, Status
from tournaments.formats.paired import PairedFormat, latest_round
from tournaments.formats.seeding import Cut, make_cut, seeded
from tournaments.models import Entry, Event, Stage
from tournaments.selectors.history import load_history

MATCHES_NAMED = 10


class Step(StrEnum):
    START = "start"
    ROUND = "round"
    NEXT_STAGE = "next-stage"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Progress:
    step: Step
    history: History
    obstacle: str = ""
    """Why the step cannot be taken yet, and what to do about it."""


def next_stage(event: Event) -> Stage | None:
    return event.stages.filter(number__gt=event.stage.number).first()


def progress_of(event: Event) -> Progress:
    stage, history = event.stage, load_history(event.stage)
    rules = stage.rules
    if not stage.started:
        return Progress(Step.START, history, _too_few(len(first_seeding(stage))))
    if isinstance(rules, PairedFormat) and latest_round(history) < (
        rules.planned_rounds(history) or 0
    ):
        staying = len(history.entrants) - len(history.gone)
        return Progress(Step.ROUND, history, _unfinished(history) or _too_few(staying))
    if next_stage(event):
        return Progress(Step.NEXT_STAGE, history, _unfinished(history))
    return Progress(Step.NOTHING, history, _why_nothing(stage, history))


def first_seeding(stage: Stage) -> list[Badge]:
    """Everyone who is checked in, by the seeds that they were given and then by lot."""
    here = stage.event.entries.filter(status=Entry.Status.ACTIVE, checked_in=True)
    return seeded(dict(here.values_list("badge", "seed")), Random(f"{stage.event.seed}/seeds"))


def cut_into(stage: Stage, *, prefer: list[Badge] | None = None) -> Cut:
    """Who would come through to `stage`, as the one before it stands."""
    before = stage.event.stages.get(number=stage.number - 1)
    history = load_history(before)
    rng = Random(f"{stage.event.seed}/cut/{stage.number}")
    standings = before.rules.standings(history)
    return make_cut(standings, stage.cut, rng, gone=history.gone, prefer=prefer or [])


def _too_few(count: int) -> str:
    problem = _("Pairing needs at least 2 players who are checked in and playing, not %d.")
    return problem % count if count < 2 else ""


def _unfinished(history: History) -> str:
    out = [m for m in history.meetings if m.status in UNFINISHED and m.status != Status.WAITING]
    if not out:
        return ""
    numbers = ", ".join(str(meeting.number) for meeting in out[:MATCHES_NAMED])
    details = {"count": len(out), "numbers": numbers + ("…" if out[MATCHES_NAMED:] else "")}
    if all(meeting.status in UNSETTLED for meeting in out):
        return _("Play is unfinished. Confirm or settle the report of match %(numbers)s.") % details
    problem = _(
        "The round is unfinished. Matches still open: %(count)d (match %(numbers)s). "
        "Enter a result or a forfeit for each, and then pair."
    )
    return problem % details


def _why_nothing(stage: Stage, history: History) -> str:
    if not isinstance(stage.rules, PairedFormat):
        return _("A free-for-all has no pairings. To follow it with a bracket, add a stage.")
    if stage.rules.planned_rounds(history):
        problem = _(
            "Round %d was the last, and has been paired. Raise rounds, add a stage, or finish "
            "the event."
        )
        return problem % latest_round(history)
    return _("The event has already started, and opens each match once its players are known.")
