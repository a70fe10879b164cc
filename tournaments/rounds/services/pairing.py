"""Pairing a round, looking it over, publishing it, and taking it back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.files.rows import Row
from tournaments.formats.history import Badge, History, Status
from tournaments.formats.paired import Fixture, PairedFormat, latest_round
from tournaments.formats.pairing.reasons import Why
from tournaments.models import Entry, Event, Match, Result, Stage
from tournaments.results.services.follow_on import void_unpaired, write_fixtures
from tournaments.rounds.queries import Draft, basis_of
from tournaments.rounds.services.by_hand import given_round
from tournaments.rounds.services.room import reset_clock
from tournaments.rounds.services.stages import confirm_cut, start_stage
from tournaments.shared.journal import Actor, Stale, changing, write_log
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.series import playing_elsewhere
from tournaments.shared.queries.stages import (
    Step,
    first_seeding,
    load_history,
    next_stage,
    progress_of,
)


@dataclass(frozen=True)
class Paired:
    stage: Stage
    round: int | None
    """None when the stage opens its matches by itself."""
    cautions: Sequence[str] = ()


def pair_next(
    *,
    event: Event,
    publish: bool = True,
    only: Collection[Step] = tuple(Step),
    seen_version: int | None = None,
    prefer: Sequence[Entry] = (),
    by_lot: bool = False,
    given: Sequence[Row] | None = None,
    by: Actor = None,
) -> Paired:
    """Start the event, or pair its next round or stage.

    A page names the `only` steps that it offered. `prefer` and `by_lot` settle a tie at a cut.
    Pairings that are `given` take the place of the format's own.
    """
    with changing(event) as event:
        progress = progress_of(event)
        if progress.obstacle:
            raise Conflict(progress.obstacle)
        if progress.step not in only or seen_version not in (None, event.version):
            raise Stale(_("The event has moved on since you looked, so nothing was paired."))
        stage, history, cautions = event.stage, progress.history, []
        if progress.step is Step.START:
            cautions = start_stage(stage, first_seeding(stage), by=by)
        elif progress.step is Step.NEXT_STAGE:
            stage = next_stage(event) or stage
            cautions = start_stage(stage, confirm_cut(stage, prefer=prefer, by_lot=by_lot), by=by)
        if progress.step is not Step.ROUND:
            history = load_history(stage)
        if given is not None:
            fixtures, doubts = given_round(stage, history, given)
            _save_draft(stage, Draft(fixtures, basis_of(history)))
            message = gettext_noop("Paired round %(number)d by hand")
            write_log(event, message, by=by, number=fixtures[0].round)
            # Seeds and clubs have had no say, so what the start found in them is beside the point.
            cautions = [each for each in stage.paired_rules.cautions(history) if each in cautions]
            cautions += doubts
        if not (isinstance(stage.rules, PairedFormat) and stage.rules.planned_rounds(history)):
            reset_clock(stage, stage.settings.get("round_minutes"))
            return Paired(stage, None, [*cautions, *_double_booked(stage)])
        _pair_round(stage, history, publish=publish, by=by)
        return Paired(stage, latest_round(history) + 1, [*cautions, *_double_booked(stage)])


def publish_draft(*, event: Event, seen: str | None = None, by: Actor = None) -> None:
    with changing(event) as event:
        draft, _history = _current_draft(event.stage, seen)
        _publish(event.stage, draft.fixtures, by)


def discard_draft(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        stage = event.stage
        if not stage.draft:
            raise Conflict(_("No round is waiting to be published."))
        _save_draft(stage, None)
        if not latest_round(load_history(stage)):
            _undo_start(stage)
        write_log(event, gettext_noop("Discarded a round before publishing it"), by=by)


def swap_players(*, one: Entry, other: Entry, seen: str | None = None, by: Actor = None) -> None:
    """In the round that is waiting to be published. Either may be the one with the bye."""
    with changing(one.event) as event:
        draft, history = _current_draft(event.stage, seen)
        first, second = (_position_in(draft, entry) for entry in (one, other))
        if first == second:
            raise Refused(_("Choose two players who are in different matches."))
        trade: dict[Badge | None, Badge] = {one.badge: other.badge, other.badge: one.badge}
        fixtures = list(draft.fixtures)
        for index in (first, second):
            players = tuple(trade.get(badge, badge) for badge in fixtures[index].players)
            fixtures[index] = replace(fixtures[index], players=players, reason=Why.BY_HAND)
            _check_not_a_rematch(event, history, fixtures[index])
        _save_draft(event.stage, replace(draft, fixtures=fixtures))
        message = gettext_noop("Swapped with #%(badge)d before publishing")
        write_log(event, message, by=by, entry=one, badge=other.badge)


def seat_latecomers(*, event: Event, by: Actor = None) -> int:
    """Pair those who have no match this round with each other, or with whoever has the bye."""
    with changing(event) as event:
        stage, history = event.stage, load_history(event.stage)
        running = isinstance(stage.rules, PairedFormat) and latest_round(history)
        fixtures = stage.paired_rules.late_fixtures(history, take_bye=True) if running else []
        if not fixtures:
            raise Conflict(_("Nobody is waiting who can be seated without a rematch."))
        write_fixtures(stage, fixtures)
        write_log(event, gettext_noop("Seated latecomers"), by=by)
    return len(fixtures)


def matches_undone(stage: Stage) -> list[Match]:
    """What `undo_round` takes back: the latest round, or all of a stage that has no such rounds."""
    matches, history = stage.matches.all(), load_history(stage)
    if isinstance(stage.rules, PairedFormat) and stage.rules.planned_rounds(history):
        matches = matches.filter(round=latest_round(history))
    return list(with_players(matches))


def undo_round(
    *, event: Event, with_results: bool = False, seen_version: int | None = None, by: Actor = None
) -> None:
    """A match that has had a result stays, void, for its history. The others are removed."""
    with changing(event) as event:
        stage = event.stage
        if seen_version not in (None, event.version):
            raise Stale(_("The event has changed since you looked. Check what would be undone."))
        if not stage.started or (stage.number == 1 and not stage.rules.paired):
            raise Conflict(_("Nothing has been paired, so there is nothing to undo."))
        if stage.draft:
            raise Conflict(_("The next round is waiting to be published. Discard that first."))
        matches = matches_undone(stage)
        entered = Result.objects.filter(match__stage=stage).exclude(source=Result.Source.RULES)
        touched = set(entered.values_list("match_id", flat=True))
        kept = [match for match in matches if match.pk in touched]
        if not with_results and (played := sum(bool(match.result) for match in kept)):
            problem = _("Undoing this voids results (%d). To go ahead, add --with-results.")
            raise Conflict(problem % played)
        for match in kept:
            void_unpaired(match, by=by)
        stage.matches.filter(pk__in=[m.pk for m in matches if m.pk not in touched]).delete()
        reset_clock(stage, None)
        if not latest_round(load_history(stage)):
            _undo_start(stage)
        message = (
            gettext_noop("Undid the last pairing, of 1 match")
            if len(matches) == 1
            else gettext_noop("Undid the last pairing, of %(count)d matches")
        )
        write_log(event, message, by=by, count=len(matches))


def _double_booked(stage: Stage) -> list[str]:
    seated = stage.matches.filter(status=Status.OPEN).values_list("seats__entry__badge", flat=True)
    return playing_elsewhere(stage.event, seated)


def _pair_round(stage: Stage, history: History, *, publish: bool, by: Actor) -> None:
    draft = Draft.of(stage)
    if draft and not draft.is_current(history):
        draft = None
    fixtures = draft.fixtures if draft else stage.paired_rules.next_round(history)
    if publish:
        _publish(stage, fixtures, by)
    elif not draft:
        _save_draft(stage, Draft(fixtures, basis_of(history)))
        message = gettext_noop("Paired round %(number)d, without publishing it")
        write_log(stage.event, message, by=by, number=fixtures[0].round)


def _publish(stage: Stage, fixtures: Sequence[Fixture], by: Actor) -> None:
    write_fixtures(stage, fixtures)
    _save_draft(stage, None)
    reset_clock(stage, stage.settings.get("round_minutes"))
    message = gettext_noop("Published round %(number)d")
    write_log(stage.event, message, by=by, number=fixtures[0].round)


def _save_draft(stage: Stage, draft: Draft | None) -> None:
    stage.draft = draft and draft.as_json()
    stage.save(update_fields=["draft"])


def _current_draft(stage: Stage, seen: str | None) -> tuple[Draft, History]:
    draft, history = Draft.of(stage), load_history(stage)
    if draft is None:
        raise Conflict(_("No round is waiting to be published."))
    if not draft.is_current(history):
        raise Stale(_("The players or results have changed since this was paired. Pair it again."))
    if seen not in (None, draft.digest):
        raise Stale(_("Somebody else has changed these pairings. Look at them again."))
    return draft, history


def _position_in(draft: Draft, entry: Entry) -> int:
    for index, fixture in enumerate(draft.fixtures):
        if entry.badge in fixture.players:
            return index
    raise Refused(_("%s is not in this round.") % entry)


def _check_not_a_rematch(event: Event, history: History, fixture: Fixture) -> None:
    if len(fixture.players) != 2 or history.settings.get("allow_rematches", True):
        return
    for meeting in history.meetings:
        if meeting.status != Status.VOID and set(meeting.players) == set(fixture.players):
            one, other = event.entries.filter(badge__in=fixture.players)
            problem = _("%(one)s and %(other)s met in round %(round)d, so that would be a rematch.")
            raise Conflict(problem % {"one": one, "other": other, "round": meeting.round})


def _undo_start(stage: Stage) -> None:
    stage.participants.all().delete()
    stage.started_at, stage.state = None, {}
    stage.save(update_fields=["started_at", "state"])
