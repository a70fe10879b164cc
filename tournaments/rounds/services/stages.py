"""Planning an event's stages, and starting one."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import MAX_PLAYERS, MAX_STAGES
from tournaments.formats import format_named
from tournaments.formats.history import Badge, History
from tournaments.formats.options import BadSetting, read_settings
from tournaments.formats.paired import Fixture
from tournaments.models import Entry, Event, Participant, Stage
from tournaments.results.services.follow_on import keep_up, write_fixtures
from tournaments.rounds.drafts import opening_of
from tournaments.rounds.queries import cautions_for
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.stages import cut_into


def add_stage(
    *,
    event: Event,
    format: str,
    cut: int | None = None,
    settings: Mapping[str, object] | None = None,
    by: Actor = None,
) -> Stage:
    """A stage to follow the last, for its best `cut` players."""
    rules = format_named(format)
    if cut is not None and not 2 <= cut <= MAX_PLAYERS:
        problem = _("A cut keeps from 2 to %(most)d players, not %(cut)d.")
        raise BadSetting("cut", problem % {"most": MAX_PLAYERS, "cut": cut})
    given = read_settings(rules.options, settings or {})
    chosen = rules.with_defaults({}) | given
    rules.check_settings(chosen)
    with changing(event) as event:
        number = event.stages.count() + 1
        if number > MAX_STAGES:
            raise Conflict(_("An event can have at most %d stages.") % MAX_STAGES)
        carried = {key: value for key, value in carried_over(event).items() if key in chosen}
        chosen |= {key: value for key, value in carried.items() if key not in given}
        stage = event.stages.create(number=number, format=rules.id, cut=cut, chosen_settings=chosen)
        message = gettext_noop("Added stage %(number)d, %(format)s")
        write_log(event, message, by=by, number=number, format=rules.id)
    return stage


def carried_over(event: Event) -> dict[str, object]:
    """What a new stage takes from the last, unless it is told otherwise: its part of the room."""
    return {"first_table": event.stages.latest("number").settings.get("first_table", 1)}


def remove_last_stage(*, event: Event, seen_number: int | None = None, by: Actor = None) -> None:
    with changing(event) as event:
        stage = event.stages.latest("number")
        if seen_number not in (None, stage.number):
            raise Conflict(_("The stages have changed. Look at them again."))
        if stage.number == 1 or stage.started:
            raise Conflict(_("Only a later stage that has not started can be removed."))
        if stage.matches.exists():
            raise Conflict(
                _("Stage %d keeps the history of a start that was undone.") % stage.number
            )
        write_log(event, gettext_noop("Removed stage %(number)d"), by=by, number=stage.number)
        stage.delete()


def confirm_cut(stage: Stage, *, prefer: Sequence[Entry], by_lot: bool) -> list[Badge]:
    """Who comes through. A tie across the line needs a decision: these players, or the lot."""
    chosen = [entry.badge for entry in prefer]
    cut = cut_into(stage, prefer=chosen)
    if len(cut.through) < 2:
        raise Conflict(_("The next stage needs at least 2 players who are still playing."))
    if strays := [entry for entry in prefer if entry.badge not in cut.tied]:
        raise Refused(_("%s is not in a tie across the cut.") % strays[0])
    places = len(set(cut.tied) & set(cut.through))
    if len(set(chosen)) > places or (len(set(chosen)) < places and not by_lot):
        tied = ", ".join(map(str, stage.event.entries.filter(badge__in=cut.tied[:20])))
        problem = _(
            "These players are level across the cut, with room for %(places)d: %(tied)s. Choose "
            "who goes through (--through NAME), or draw lots (--by-lot)."
        )
        raise Conflict(problem % {"places": places, "tied": tied})
    return cut.through


def start_stage(stage: Stage, badges: Sequence[Badge], *, by: Actor) -> list[str]:
    """Seat the players, best seed first. Returns what the organizer should know. Needs the lock."""
    cautions = cautions_for(stage, badges)
    open_stage(stage, opening_of(stage, badges), by=by)
    return cautions


def open_stage(
    stage: Stage, opening: History, fixtures: Sequence[Fixture] = (), *, by: Actor
) -> None:
    """With these entrants and this state, and any matches that were made elsewhere."""
    keys = dict(stage.event.entries.values_list("badge", "pk"))
    Participant.objects.bulk_create(
        Participant.for_entrant(stage, keys[entrant.badge], entrant) for entrant in opening.entrants
    )
    stage.state, stage.started_at = dict(opening.state), timezone.now()
    stage.save(update_fields=["state", "started_at"])
    write_fixtures(stage, fixtures)
    keep_up(stage, by=by)
    message = gettext_noop("Started stage %(number)d with %(count)d players")
    write_log(stage.event, message, by=by, number=stage.number, count=len(opening.entrants))
