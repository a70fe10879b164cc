"""The round clock. It is a stored end time, so it runs on through a restart."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.models import Event, Stage
from tournaments.services.journal import Actor, changing, write_log

MAX_MINUTES = 1440


def start_clock(*, event: Event, minutes: int | None = None, by: Actor = None) -> None:
    """From the top, for `minutes` or else the stage's `round_minutes`."""
    with changing(event) as event:
        minutes = event.stage.settings.get("round_minutes") if minutes is None else minutes
        reset_clock(event.stage, _checked(minutes))
        message = gettext_noop("Started the clock at %(minutes)d minutes")
        write_log(event, message, by=by, minutes=minutes)


def pause_clock(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        _set(event.stage, _seconds_left(event.stage), running=False)
        write_log(event, gettext_noop("Paused the clock"), by=by)


def resume_clock(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        _set(event.stage, _seconds_left(event.stage), running=True)
        write_log(event, gettext_noop("Resumed the clock"), by=by)


def extend_clock(*, event: Event, minutes: int | None, by: Actor = None) -> None:
    with changing(event) as event:
        stage = event.stage
        seconds = _seconds_left(stage) + 60 * _checked(minutes)
        _set(stage, seconds, running=stage.clock_ends_at is not None)
        message = gettext_noop("Added %(minutes)d minutes to the clock")
        write_log(event, message, by=by, minutes=minutes)


def clear_clock(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        reset_clock(event.stage, None)
        write_log(event, gettext_noop("Put the clock away"), by=by)


def reset_clock(stage: Stage, minutes: int | None) -> None:
    """Start it afresh, or with None put it away. The caller holds the lock, and logs."""
    _set(stage, minutes and 60 * minutes, running=minutes is not None)


def _checked(minutes: int | None) -> int:
    if minutes is None or not 1 <= minutes <= MAX_MINUTES:
        raise Refused(_("Give the clock from 1 to %d minutes.") % MAX_MINUTES)
    return minutes


def _seconds_left(stage: Stage) -> int:
    if stage.seconds_left is None:
        raise Conflict(_("The clock has not been started."))
    return stage.seconds_left


def _set(stage: Stage, seconds: int | None, *, running: bool) -> None:
    stage.clock_ends_at = timezone.now() + timedelta(seconds=seconds or 0) if running else None
    stage.clock_seconds_left = None if running else seconds
    stage.save(update_fields=["clock_ends_at", "clock_seconds_left"])
