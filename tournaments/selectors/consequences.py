"""What a change would do to the other matches of its stage."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.history import History, Meeting, Status
from tournaments.formats.paired import Fixture
from tournaments.models import Stage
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


def mark_of(consequences: Sequence[Consequence]) -> str:
    """A go-ahead carries this, so that it holds only for the list that was shown."""
    listed = [(each.number, each.lost_result) for each in consequences]
    return hashlib.sha256(repr(listed).encode()).hexdigest()[:16]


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
