"""Keeps a paired stage true to its results and its roster. Callers hold the event's lock."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from tournaments.formats.history import UNFINISHED, History
from tournaments.formats.paired import PairedFormat
from tournaments.models import Entry, Participant, Stage
from tournaments.selectors.consequences import Consequence, describe_repairs, mark_of
from tournaments.selectors.history import load_history
from tournaments.services.fixtures import write_fixtures
from tournaments.services.journal import Actor, write_log

Cascade = bool | str
"""The go-ahead for a change that reaches other matches.

False stops one that would void a played match, and True lets it through. A page passes the
`mark_of` the list that it showed, or a blank, and any other list at all stops the change.
"""


class NeedsCascade(Conflict):
    """A change that would void matches which have been played, and has no go-ahead."""

    def __init__(self, consequences: Sequence[Consequence]) -> None:
        lines = [
            _("That would void later matches that have been played, so nothing was changed."),
            *(f"  {consequence}" for consequence in consequences),
            _("To go ahead, correct the match with --cascade, or tick that box at the desk."),
        ]
        super().__init__("\n".join(lines))
        self.consequences = consequences


def keep_up(stage: Stage, *, by: Actor, cascade: Cascade = False) -> None:
    """Open, forfeit, reopen or void whichever matches the last change calls for."""
    if not (stage.started and isinstance(stage.rules, PairedFormat)):
        return
    history = load_history(stage)
    repairs = stage.rules.repairs(history)
    if repairs.fixtures and stage.number < stage.event.stage.number:
        if not stage.rules.advances_winners:
            return  # Coming and going after the cut reopens nothing before it.
        problem = _("That would reopen stage %d, which is over. Undo the cut first.")
        raise Conflict(problem % stage.number)
    played = {meeting.number for meeting in history.meetings if meeting.was_played}
    voided = [fixture.number for fixture in repairs.fixtures if fixture.number in played]
    if voided and isinstance(by, Entry):
        raise Conflict(_("Later matches have been played since. Ask the desk to correct it."))
    if cascade is not True and (voided or isinstance(cascade, str)):
        consequences = describe_repairs(stage, history, repairs.fixtures)
        if consequences and cascade != mark_of(consequences):
            raise NeedsCascade(consequences)
    if voided:
        message = gettext_noop("Voided the results that followed from it, in match %(numbers)s")
        write_log(stage.event, message, by=by, numbers=", ".join(map(str, voided)))
    write_fixtures(stage, repairs.fixtures)
    if repairs.state not in (None, stage.state):
        stage.state = repairs.state
        stage.save(update_fields=["state"])


def keep_up_with_result(stage: Stage, *, by: Actor) -> None:
    """After a match got its first result, which changes another match only in a bracket."""
    if advances_winners(stage):
        keep_up(stage, by=by)


def advances_winners(stage: Stage) -> bool:
    return isinstance(stage.rules, PairedFormat) and stage.rules.advances_winners


def admit_arrivals(stage: Stage, *, by: Actor, take_bye: bool = False) -> None:
    """Give a place to everyone who is here and has none. Nobody who has a table is moved."""
    if not (stage.started and isinstance(stage.rules, PairedFormat)):
        return
    if stage.number == 1:
        _add_participants(stage, load_history(stage))
    keep_up(stage, by=by)
    history = load_history(stage)
    if any(meeting.status in UNFINISHED for meeting in history.meetings):
        write_fixtures(stage, stage.rules.late_fixtures(history, take_bye=take_bye))


def check_open_to_latecomers(stage: Stage) -> None:
    if stage.number > 1:
        raise Conflict(_("The cut has been made, so nobody else can enter this event."))


def _add_participants(stage: Stage, history: History) -> None:
    here = stage.event.entries.filter(status=Entry.Status.ACTIVE, checked_in=True)
    places = []
    for entry in here.exclude(participations__stage=stage):
        entrant = stage.paired_rules.admit(history, entry.badge)
        history = replace(history, entrants=[*history.entrants, entrant])
        places.append(Participant.for_entrant(stage, entry.pk, entrant))
    Participant.objects.bulk_create(places)
