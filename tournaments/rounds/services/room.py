"""Running the room: who is here, their seeds and tables, and the round clock."""

from collections.abc import Collection, Mapping
from contextlib import nullcontext
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.formats.history import UNSETTLED, Badge, Status
from tournaments.models import Entry, Event, Match, Stage
from tournaments.results.knock_on import note_leaving
from tournaments.results.services.follow_on import (
    admit_arrivals,
    arriving_unaided,
    check_open_to_latecomers,
    keep_up,
)
from tournaments.results.services.rulings import changing_match
from tournaments.shared.journal import Actor, changing, changing_entry, write_log
from tournaments.shared.queries.stages import MAX_TABLE


def open_check_in(*, event: Event, by: Actor = None) -> None:
    """Mark everyone absent. Only those who then check in are paired."""
    with changing(event) as event:
        _check_not_started(event)
        event.entries.update(checked_in=False)
        write_log(event, gettext_noop("Opened check-in"), by=by)


def check_in(*, event: Event, badges: Collection[Badge] | None = None, by: Actor = None) -> int:
    """These players, or everyone. After the start, that is a late entry."""
    with changing(event) as event:
        absent = event.entries.filter(checked_in=False)
        arrivals = list(absent if badges is None else absent.filter(badge__in=badges))
        if arrivals:
            check_open_to_latecomers(event.stage)
            with arriving_unaided(event) if isinstance(by, Entry) else nullcontext():
                absent.filter(pk__in=[entry.pk for entry in arrivals]).update(checked_in=True)
                admit_arrivals(event.stage, by=by)
            only = arrivals[0] if len(arrivals) == 1 else None
            message = gettext_noop("Checked in: %(count)d")
            write_log(event, message, by=by, entry=only, count=len(arrivals))
    return len(arrivals)


def mark_absent(*, entry: Entry, by: Actor = None) -> None:
    with changing_entry(entry) as entry:
        _check_not_started(entry.event)
        entry.checked_in = False
        entry.save(update_fields=["checked_in"])
        write_log(entry.event, gettext_noop("Marked as not here"), by=by, entry=entry)


def set_seeds(*, event: Event, seeds: Mapping[Badge, int | None], by: Actor = None) -> None:
    """A player with no seed is placed by lot, after those who have one."""
    with changing(event) as event:
        _check_not_started(event)
        changed = [e for e in event.entries.all() if seeds.get(e.badge, e.seed) != e.seed]
        for entry in changed:
            entry.seed = seeds[entry.badge]
        if changed:
            Entry.objects.bulk_update(changed, ["seed"], batch_size=500)
            write_log(event, gettext_noop("Changed seeds: %(count)d"), by=by, count=len(changed))


def disqualify_player(*, entry: Entry, by: Actor = None) -> None:
    """Like a drop, but they also lose their rank, unless a bracket has given them a place."""
    with changing_entry(entry) as entry:
        if entry.status == Entry.Status.DISQUALIFIED:
            raise Conflict(_("%s is already disqualified.") % entry)
        note_leaving(entry)
        entry.status, entry.open_to_challenges = Entry.Status.DISQUALIFIED, False
        entry.save(update_fields=["status", "open_to_challenges"])
        keep_up(entry.event.stage, by=by)
        write_log(entry.event, gettext_noop("Disqualified a player"), by=by, entry=entry)


def fix_table(*, entry: Entry, table: int | None, by: Actor = None) -> None:
    """For matches that open from now on. None lets the player move again."""
    with changing_entry(entry) as entry:
        entry.fixed_table = None if table is None else _checked(table)
        entry.save(update_fields=["fixed_table"])
        message = gettext_noop("Fixed table set to %(table)s")
        write_log(entry.event, message, by=by, entry=entry, table=table or "-")


def move_match(*, match: Match, table: int, by: Actor = None) -> None:
    """If another match in play has that table, the two change places."""
    with changing_match(match) as match:
        in_play = match.stage.matches.filter(status__in=[Status.OPEN, *UNSETTLED])
        if not in_play.filter(pk=match.pk).exists():
            raise Conflict(_("Match %d is not being played, so it has no table.") % match.number)
        alongside = in_play if match.bracket else in_play.filter(round=match.round)
        alongside.filter(table=_checked(table)).update(table=match.table)
        in_play.filter(pk=match.pk).update(table=table)
        message = gettext_noop("Moved to table %(table)d")
        write_log(match.event, message, by=by, match=match, table=table)


def _checked(table: int) -> int:
    if not 1 <= table <= MAX_TABLE:
        problem = _("Tables are numbered from 1 to %(most)d, so there is no table %(table)d.")
        raise Refused(problem % {"most": MAX_TABLE, "table": table})
    return table


def _check_not_started(event: Event) -> None:
    if event.stage.started:
        raise Conflict(_("The event has started. Drop whoever is not here, or undo the start."))


MAX_MINUTES = 1440


def start_clock(*, event: Event, minutes: int | None = None, by: Actor = None) -> None:
    """From the top, for `minutes` or else the stage's `round_minutes`."""
    with changing(event) as event:
        minutes = event.stage.settings.get("round_minutes") if minutes is None else minutes
        reset_clock(event.stage, _checked_minutes(minutes))
        message = (
            gettext_noop("Started the clock at 1 minute")
            if minutes == 1
            else gettext_noop("Started the clock at %(minutes)d minutes")
        )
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
        seconds = _seconds_left(stage) + 60 * _checked_minutes(minutes)
        _set(stage, seconds, running=stage.clock_ends_at is not None)
        message = (
            gettext_noop("Added 1 minute to the clock")
            if minutes == 1
            else gettext_noop("Added %(minutes)d minutes to the clock")
        )
        write_log(event, message, by=by, minutes=minutes)


def clear_clock(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        reset_clock(event.stage, None)
        write_log(event, gettext_noop("Put the clock away"), by=by)


def reset_clock(stage: Stage, minutes: int | None) -> None:
    """Start it afresh, or with None put it away. The caller holds the lock, and logs."""
    _set(stage, minutes and 60 * minutes, running=minutes is not None)


def _checked_minutes(minutes: int | None) -> int:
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
