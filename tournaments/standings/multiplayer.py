"""The standings of a `tables` stage: tables won, then rounds won, then points."""

from collections import Counter

from brawlboard.core.i18n import gettext as _
from tournaments.formats.history import UNSETTLED, Badge, History, Meeting, Status
from tournaments.formats.multiplayer.report import TableReport, as_points
from tournaments.standings.ranks import Standing, rank
from tournaments.standings.tally import Tally
from tournaments.standings.workings import Working


def table_standings(history: History) -> list[Standing]:
    tallies = {each.badge: Tally() for each in history.entrants}
    halves: Counter[Badge] = Counter()
    for meeting in history.meetings:
        report = _counted(meeting)
        points = report.half_points if report else []
        for seat, badge in enumerate(meeting.seated):
            tally = tallies.get(badge, Tally())
            tally.waiting += meeting.status in UNSETTLED
            if report:
                tally.matches_won += seat in report.winners
                tally.matches_lost += seat not in report.winners
                tally.rounds_won += report.rounds_won[seat]
                tally.rounds_lost += sum(report.rounds_won) - report.rounds_won[seat]
                halves[badge] += points[seat]
    rows = [
        Standing(
            badge, tally, {"tables_won": tally.matches_won, "points": as_points(halves[badge])}
        )
        for badge, tally in sorted(tallies.items())
    ]
    struck = {each.badge for each in history.entrants if each.disqualified}
    ranked = rank(
        (row for row in rows if row.badge not in struck),
        lambda row: (row.tally.matches_won, row.tally.rounds_won, halves[row.badge]),
    )
    return ranked + [row for row in rows if row.badge in struck]


def table_workings(history: History, badge: Badge) -> list[Working]:
    played = [
        (report, meeting.players.index(badge))
        for meeting in history.meetings
        if badge in meeting.players and (report := _counted(meeting))
    ]

    def working(label: str, definition: str, halves: list[int]) -> Working:
        added = " + ".join(str(as_points(each)) for each in halves)
        arithmetic = f"{added} = {as_points(sum(halves))}" if halves else _("nothing played")
        return Working(label, definition, arithmetic, [])

    return [
        working(
            _("Tables won"),
            _("A table that is shared counts for each who shares it."),
            [2 * (seat in report.winners) for report, seat in played],
        ),
        working(
            _("Rounds won"),
            _("At tables lost as well as won. A tied round counts for nobody."),
            [2 * report.rounds_won[seat] for report, seat in played],
        ),
        working(
            _("Points"),
            _("From every round whose points were reported, tied ones included."),
            [report.half_points[seat] for report, seat in played],
        ),
    ]


def _counted(meeting: Meeting) -> TableReport | None:
    return TableReport.kept_in(meeting.details) if meeting.status == Status.CONFIRMED else None
