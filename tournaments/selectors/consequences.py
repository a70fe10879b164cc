"""What a change would do to the other matches of its stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.formats.history import History, Meeting, Status
from tournaments.formats.outcome import Outcome
from tournaments.formats.paired import Fixture, PairedFormat
from tournaments.models import Match, Stage
from tournaments.selectors.history import load_history
from tournaments.selectors.roster import Roster


@dataclass(frozen=True)
class Consequence:
    number: int
    round_name: str
    was: str
    becomes: str
    lost_result: str
    """The result that would be voided, if the match was played."""

    def __str__(self) -> str:
        if self.lost_result:
            line = _("Match %(number)d (%(round_name)s), %(was)s: %(lost_result)s is voided.")
        else:
            line = _("Match %(number)d (%(round_name)s), %(was)s, becomes %(becomes)s.")
        return line % vars(self)


def consequences_of(match: Match, outcome: Outcome | None) -> list[Consequence]:
    """The other matches that would change if this one had `outcome`, or with None were voided."""
    stage = match.stage
    if not isinstance(stage.rules, PairedFormat):
        return []
    status = Status.VOID if outcome is None else Status.CONFIRMED
    history = load_history(stage)
    meetings = [
        replace(each, status=status, result=str(outcome or ""), details=None)
        if each.number == match.number
        else each
        for each in history.meetings
    ]
    repairs = stage.rules.repairs(replace(history, meetings=meetings))
    others = [fixture for fixture in repairs.fixtures if fixture.number != match.number]
    return describe_repairs(stage, history, others)


def describe_repairs(
    stage: Stage, history: History, fixtures: Sequence[Fixture]
) -> list[Consequence]:
    roster = Roster(stage.event)
    meetings = {meeting.number: meeting for meeting in history.meetings}

    def players(match: Meeting | Fixture) -> str:
        if match.status == Status.VOID:
            return _("not needed")
        names = [
            _("somebody to come") if badge is None else roster.label(roster.by_badge[badge])
            for badge in match.players
        ]
        return _("a bye for %s") % names[0] if len(names) == 1 else _(" v ").join(names)

    return [
        Consequence(
            meeting.number,
            stage.paired_rules.round_name(history, fixture.bracket, fixture.round),
            was=players(meeting),
            becomes=players(fixture),
            lost_result=meeting.result if meeting.was_played else "",
        )
        for fixture in fixtures
        if (meeting := meetings.get(fixture.number or 0))
    ]
