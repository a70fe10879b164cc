"""How far an event has got."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.display.queries.standings import StandingRow
from tournaments.formats.history import UNFINISHED, Badge, Status
from tournaments.formats.paired import PairedFormat, latest_round
from tournaments.models import Event, Stage
from tournaments.results.picks import repeaters, short_of_fighters
from tournaments.results.queries import count_by_status
from tournaments.shared.queries.stages import load_history, next_stage, stages_so_far

PLAYERS_NAMED = 10


def event_line(event: Event) -> dict[str, object]:
    stage, finished = event.stage, event.finished
    return {"event": event.slug, "name": event.name, "format": stage.format, "finished": finished}


def loose_ends(event: Event, champions: Sequence[StandingRow]) -> list[str]:
    """What finishing now would leave undone. None of it forbids finishing."""
    return [
        *_results_out(event),
        *_rounds_out(event.stage, champions),
        *(line for stage in stages_so_far(event) for line in _picks_out(stage)),
        *_stages_out(event),
    ]


def _results_out(event: Event) -> Iterator[str]:
    counts = count_by_status(event)
    if pending := counts[Status.PENDING]:
        message = ngettext(
            "%d report is not confirmed, and does not count.",
            "%d reports are not confirmed, and do not count.",
            pending,
        )
        yield message % pending
    if unplayed := counts[Status.OPEN]:
        message = ngettext("%d match has no result.", "%d matches have no result.", unplayed)
        yield message % unplayed


def _rounds_out(stage: Stage, champions: Sequence[StandingRow]) -> Iterator[str]:
    if not (stage.started and isinstance(stage.rules, PairedFormat)):
        return
    history = load_history(stage)
    paired, planned = latest_round(history), stage.rules.planned_rounds(history) or 0
    if paired < planned:
        details = {"paired": paired, "planned": planned}
        yield _("Play stops at round %(paired)d of %(planned)d.") % details
    unfinished = {m.round for m in history.meetings if m.status in UNFINISHED}
    byes = [m for m in history.meetings if m.status == Status.BYE and m.round in unfinished]
    for row in champions:
        if any(row.entry.badge in bye.players for bye in byes):
            yield _("%s leads with a bye in a round that others have not finished.") % row.label


def _picks_out(stage: Stage) -> Iterator[str]:
    def names(badges: Sequence[Badge]) -> str:
        entries = stage.event.entries.filter(badge__in=badges[:PLAYERS_NAMED])
        return ", ".join(map(str, entries)) + ("…" if badges[PLAYERS_NAMED:] else "")

    if not stage.rules.picks_fighters:
        return
    if badges := short_of_fighters(stage):
        message = _(
            "Some results name no fighter, so these players have not shown that they used "
            "enough different ones: %s"
        )
        yield message % names(badges)
    if badges := repeaters(stage):
        message = _("These players repeated a fighter, and have used too few different ones: %s")
        yield message % names(badges)


def _stages_out(event: Event) -> Iterator[str]:
    if unstarted := (next_stage(event) if event.stage.started else event.stage):
        yield _("Stage %d has not started.") % unstarted.number
