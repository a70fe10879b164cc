"""Starts, follows and cancels the lab's runs. The playing is done in other processes."""

import hashlib
import logging
import threading
from collections.abc import Mapping
from datetime import timedelta
from math import ceil

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from games.lab.runner import processes_for, run_study
from games.lab.study import Study
from games.models.lab import SILENCE_ALLOWED, LabRun

# A run is admitted by a guess at its CPU time, and stopped by the clock at several times that.
VISITOR_MINUTES, VISITOR_CUT_OFF = 2, 15
STAFF_MINUTES, STAFF_CUT_OFF = 30, 120
VISITOR_BENCHES, STAFF_BENCHES = (1, 2), (0, 1, 2)
KEPT_FOR = timedelta(days=7)
SECONDS_BETWEEN_REPORTS = 1

logger = logging.getLogger(__name__)


class _Stopped(Exception):
    """The run has been cancelled, or its time is up."""


def start_run(*, study: Study, asked: Mapping[str, str], by_staff: bool) -> tuple[LabRun, bool]:
    """The run that answers `study`, and whether it is new. The same question is asked only once."""
    _check_length(study, by_staff=by_staff)
    _tidy_up()
    question = hashlib.sha256(repr(study).encode()).hexdigest()
    answering = LabRun.objects.filter(
        question=question, state__in=(LabRun.State.RUNNING, LabRun.State.FINISHED)
    )
    for bench in STAFF_BENCHES if by_staff else VISITOR_BENCHES:
        if earlier := answering.first():
            return earlier, False
        try:
            with transaction.atomic():
                run = LabRun.objects.create(
                    kind=study.kind,
                    question=question,
                    asked=dict(asked),
                    bench=bench,
                    minutes_allowed=STAFF_CUT_OFF if by_staff else VISITOR_CUT_OFF,
                )
        except IntegrityError:
            continue
        _begin(run, study, processes=max(1, processes_for(study)) if by_staff else 1)
        return run, True
    raise Conflict(_("The lab is busy with other runs. Try again in a minute."))


def cancel_run(*, run: LabRun) -> None:
    """Whichever server is doing the work notices within a second or two."""
    _end(_running(run), LabRun.State.CANCELLED)


def _check_length(study: Study, *, by_staff: bool) -> None:
    minutes = ceil(study.seconds / 60)
    if minutes > STAFF_MINUTES:
        message = _(
            "That would take about %(minutes)d minutes, and a page may ask for %(most)d. Ask for "
            "less, or use the “lab” and “odds” commands, which have no limit."
        )
        raise Refused(message % {"minutes": minutes, "most": STAFF_MINUTES})
    if minutes > VISITOR_MINUTES and not by_staff:
        message = _(
            "That would take about %(minutes)d minutes, and only staff may ask for more than "
            "%(most)d. Ask for less, or sign in."
        )
        raise NotAllowed(message % {"minutes": minutes, "most": VISITOR_MINUTES})


def _tidy_up() -> None:
    now = timezone.now()
    silent = LabRun.objects.filter(state=LabRun.State.RUNNING, heard_at__lt=now - SILENCE_ALLOWED)
    _end(silent, LabRun.State.FAILED)
    LabRun.objects.filter(started_at__lt=now - KEPT_FOR).delete()


def _begin(run: LabRun, study: Study, processes: int) -> None:
    thread = threading.Thread(
        target=_follow, args=(run, study, processes), name="lab run", daemon=True
    )
    transaction.on_commit(thread.start)


def _follow(run: LabRun, study: Study, processes: int) -> None:
    try:
        report = run_study(study, processes=processes, progress=lambda done: _note(run, done))
        _end(_running(run), LabRun.State.FINISHED, report=report, percent_done=100)
    except _Stopped:
        _end(_running(run), LabRun.State.OUT_OF_TIME)
    except Refused as refusal:
        _end(_running(run), LabRun.State.FAILED, refusal=str(refusal))
    except Exception:
        logger.exception("A lab run failed.")
        _end(_running(run), LabRun.State.FAILED)
    finally:
        connection.close()


def _note(run: LabRun, done: float) -> None:
    now = timezone.now()
    if now - run.started_at > timedelta(minutes=run.minutes_allowed):
        raise _Stopped
    if now - run.heard_at >= timedelta(seconds=SECONDS_BETWEEN_REPORTS):
        run.heard_at = now
        if not _running(run).update(percent_done=int(done * 100), heard_at=now):
            raise _Stopped


def _running(run: LabRun) -> QuerySet[LabRun]:
    return LabRun.objects.filter(pk=run.pk, state=LabRun.State.RUNNING)


def _end(runs: QuerySet[LabRun], state: LabRun.State, **fields: object) -> None:
    runs.update(state=state, bench=None, **fields)
