"""Pairing a round or a start, looking it over, publishing it, and taking it back."""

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
from tournaments.rounds.drafts import (
    Draft,
    Grounds,
    basis_of,
    changes_since,
    comings_and_goings,
    drafted_stage,
    is_paired_by_round,
    opening_of,
    uses_seeds,
)
from tournaments.rounds.queries import cautions_for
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
    seen_seeds: Sequence[Badge] | None = None,
    prefer: Sequence[Entry] = (),
    by_lot: bool = False,
    given: Sequence[Row] | None = None,
    by: Actor = None,
) -> Paired:
    """Start the event, or pair its next round or stage. A draft that still holds is used as it is.

    A page names the `only` steps that it offered. `prefer` and `by_lot` settle a tie at a cut.
    Pairings that are `given` take the place of the format's own.
    """
    with changing(event) as event:
        progress = progress_of(event)
        if progress.obstacle:
            raise Conflict(progress.obstacle)
        if progress.step not in only or seen_version not in (None, event.version):
            raise Stale(_("The event has moved on since you looked, so nothing was paired."))
        stage = (progress.step is Step.NEXT_STAGE and next_stage(event)) or event.stage
        # A cut that was drafted before the stage was given more rounds, or the other way about.
        event.stages.exclude(pk=stage.pk).filter(draft__isnull=False).update(draft=None)
        old = Draft.of(stage)
        draft, notes = _still_good(stage, old, prefer=prefer, by_lot=by_lot)
        if draft is None:
            draft = _fresh_draft(stage, old, notes, prefer=prefer, by_lot=by_lot)
        if seen_seeds is not None:
            _check_seeds_are_as_seen(event, draft.seeds, seen_seeds)
        history = progress.history if stage.started else opening_of(stage, draft.seeds)
        if given is not None:
            fixtures, doubts = given_round(stage, history, given)
            draft, notes = replace(draft, fixtures=fixtures), doubts
            message = gettext_noop("Paired round %(number)d by hand")
            write_log(event, message, by=by, desk_only=True, number=fixtures[0].round)
        elif not draft.fixtures:
            draft = replace(draft, fixtures=_next_round(stage, history))
        cautions = [*_start_cautions(stage, draft, history), *notes]
        if publish:
            _publish(stage, draft, by)
        elif draft != old:
            _keep(stage, draft, history, by)
        number = draft.fixtures[0].round if draft.fixtures else None
        return Paired(stage, number, [*cautions, *_double_booked(stage)])


def publish_draft(*, event: Event, seen: str | None = None, by: Actor = None) -> Paired:
    """Just what was previewed, or nothing if that has been overtaken."""
    with changing(event) as event:
        stage, draft = _current_draft(event, seen)
        _publish(stage, draft, by)
        number = draft.fixtures[0].round if draft.fixtures else None
        return Paired(stage, number, _double_booked(stage))


def discard_draft(*, event: Event, by: Actor = None) -> None:
    with changing(event) as event:
        stage = drafted_stage(event)
        if stage is None:
            raise Conflict(_("No round is waiting to be published."))
        _save_draft(stage, None)
        # 1.0.0 started a stage in order to preview its first round.
        was_started = stage.started and not latest_round(load_history(stage))
        if was_started:
            _undo_start(stage)
        message = gettext_noop("Discarded a round before publishing it")
        write_log(event, message, by=by, desk_only=not was_started)


def swap_players(*, one: Entry, other: Entry, seen: str | None = None, by: Actor = None) -> None:
    """In the round that is waiting to be published. Either may be the one with the bye.

    Where the matches follow from the seeds, the two change seeds.
    """
    with changing(one.event) as event:
        stage, draft = _current_draft(event, seen)
        trade = {one.badge: other.badge, other.badge: one.badge}
        if draft.fixtures:
            draft = replace(draft, fixtures=_swapped(stage, draft, one, other))
        else:
            _check_may_reseed(stage, draft, one, other)
            if one == other:
                raise Refused(_("Choose two different players."))
            draft = replace(draft, seeds=[trade.get(b, b) for b in draft.seeds], reseeded=True)
        _save_draft(stage, draft)
        message = gettext_noop("Swapped with #%(badge)d before publishing")
        write_log(event, message, by=by, desk_only=True, entry=one, badge=other.badge)


def reseed_player(*, entry: Entry, seed: int, seen: str | None = None, by: Actor = None) -> None:
    """In the start or the cut that is waiting. Those in between each move by one."""
    with changing(entry.event) as event:
        stage, draft = _current_draft(event, seen)
        _check_may_reseed(stage, draft, entry)
        if not 1 <= seed <= len(draft.seeds):
            raise Refused(_("Give a seed from 1 to %d.") % len(draft.seeds))
        seeds = [badge for badge in draft.seeds if badge != entry.badge]
        seeds.insert(seed - 1, entry.badge)
        fixtures = _next_round(stage, opening_of(stage, seeds))
        _save_draft(stage, replace(draft, seeds=seeds, fixtures=fixtures, reseeded=True))
        message = gettext_noop("Moved to seed %(seed)d before publishing")
        write_log(event, message, by=by, desk_only=True, entry=entry, seed=seed)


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
        if drafted_stage(event):
            raise Conflict(_("The next round is waiting to be published. Discard that first."))
        if not stage.started or (stage.number == 1 and not stage.rules.paired):
            raise Conflict(_("Nothing has been paired, so there is nothing to undo."))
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


def _still_good(
    stage: Stage, old: Draft | None, *, prefer: Sequence[Entry], by_lot: bool
) -> tuple[Draft | None, list[str]]:
    """The draft if it can be used, and otherwise what to say of it."""
    if old is None:
        return None, []
    if changes := changes_since(stage, old):
        return None, [" ".join([*changes, _("So the earlier preview was paired again.")])]
    is_cut = stage.number > 1 and not stage.started
    if prefer and is_cut and {*confirm_cut(stage, prefer=prefer, by_lot=by_lot)} != {*old.seeds}:
        return None, []
    return old, []


def _fresh_draft(
    stage: Stage, old: Draft | None, notes: list[str], *, prefer: Sequence[Entry], by_lot: bool
) -> Draft:
    """It has no fixtures yet. One arrival does not cost the desk the seeds that it has changed."""
    if stage.started:
        return Draft([], "")
    is_cut = stage.number > 1
    seeds = confirm_cut(stage, prefer=prefer, by_lot=by_lot) if is_cut else first_seeding(stage)
    if not (old and old.reseeded and old.grounds):
        return Draft([], "", seeds)
    if not old.grounds.ranks_like(Grounds.now(stage)):
        notes.append(_("The seeds that were changed in it were not kept."))
        return Draft([], "", seeds)
    notes.append(_("The seeds keep the order that they were given in it. Any newcomer is last."))
    place = {badge: index for index, badge in enumerate(old.seeds)}
    return Draft([], "", sorted(seeds, key=lambda b: place.get(b, len(place))), reseeded=True)


def _check_seeds_are_as_seen(event: Event, seeds: Sequence[Badge], seen: Sequence[Badge]) -> None:
    if list(seeds) != list(seen):
        changes = comings_and_goings(event, {*seeds} - {*seen}, {*seen} - {*seeds})
        lines = changes or [_("The seeds have changed.")]
        raise Stale(" ".join([*lines, _("Nothing was started. Look at it again.")]))


def _next_round(stage: Stage, history: History) -> list[Fixture]:
    return stage.paired_rules.next_round(history) if is_paired_by_round(stage) else []


def _start_cautions(stage: Stage, draft: Draft, history: History) -> list[str]:
    if stage.started:
        return []
    if draft.fixtures and all(each.reason == Why.BY_HAND for each in draft.fixtures):
        # Seeds and clubs have had no say, so what the start finds in them is beside the point.
        return stage.paired_rules.cautions(history)
    return cautions_for(stage, draft.seeds)


def _keep(stage: Stage, draft: Draft, history: History, by: Actor) -> None:
    _save_draft(stage, replace(draft, basis=basis_of(history), grounds=Grounds.now(stage)))
    if draft.fixtures:
        message = gettext_noop("Paired round %(number)d, without publishing it")
    else:
        message = gettext_noop("Previewed stage %(number)d, without starting it")
    number = draft.fixtures[0].round if draft.fixtures else stage.number
    write_log(stage.event, message, by=by, desk_only=True, number=number)


def _publish(stage: Stage, draft: Draft, by: Actor) -> None:
    _save_draft(stage, None)
    if not stage.started:
        start_stage(stage, draft.seeds, by=by)
    reset_clock(stage, stage.settings.get("round_minutes"))
    if draft.fixtures:
        write_fixtures(stage, draft.fixtures)
        message = gettext_noop("Published round %(number)d")
        write_log(stage.event, message, by=by, number=draft.fixtures[0].round)


def _save_draft(stage: Stage, draft: Draft | None) -> None:
    stage.draft = draft and draft.as_json()
    stage.save(update_fields=["draft"])


def _current_draft(event: Event, seen: str | None) -> tuple[Stage, Draft]:
    stage = drafted_stage(event)
    if not (stage and (draft := Draft.of(stage))):
        raise Conflict(_("No round is waiting to be published."))
    if changes := changes_since(stage, draft):
        raise Stale(" ".join([*changes, _("Pair it again.")]))
    if seen not in (None, draft.digest):
        raise Stale(_("Somebody else has changed these pairings. Look at them again."))
    return stage, draft


def _check_may_reseed(stage: Stage, draft: Draft, *entries: Entry) -> None:
    if stage.started or not uses_seeds(stage):
        raise Conflict(_("Seeds have no say in who meets whom here."))
    for entry in entries:
        if entry.badge not in draft.seeds:
            raise Refused(_("%s is not in this stage.") % entry)


def _swapped(stage: Stage, draft: Draft, one: Entry, other: Entry) -> list[Fixture]:
    first, second = (_position_in(draft, entry) for entry in (one, other))
    if first == second:
        raise Refused(_("Choose two players who are in different matches."))
    trade: dict[Badge | None, Badge] = {one.badge: other.badge, other.badge: one.badge}
    fixtures, history = list(draft.fixtures), load_history(stage)
    for index in (first, second):
        players = tuple(trade.get(badge, badge) for badge in fixtures[index].players)
        fixtures[index] = replace(fixtures[index], players=players, reason=Why.BY_HAND)
        _check_not_a_rematch(stage.event, history, fixtures[index])
    return fixtures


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
