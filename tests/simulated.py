"""A whole event in plain Python, which does for a format what the services do with a database."""

from dataclasses import replace

from tournaments.formats import FORMATS
from tournaments.formats.history import Meeting, Status
from tournaments.formats.outcome import read_outcome


class SimulatedEvent:
    """Players are numbered from 1 in seed order, and two round wins take a match."""

    def __init__(self, format_id, players, *, seed=0, **settings):
        self.rules = FORMATS[format_id]
        settings = self.rules.with_defaults({"wins_needed": 2, **settings})
        self.history = self.rules.begin(range(1, players + 1), settings, seed)
        self.keep_up()

    @property
    def meetings(self):
        return self.history.meetings

    def having(self, status):
        return [meeting for meeting in self.meetings if meeting.status == status]

    @property
    def open(self):
        return self.having(Status.OPEN)

    @property
    def ranks(self):
        return {row.badge: row.rank for row in self.rules.standings(self.history)}

    def row(self, badge):
        return next(row for row in self.rules.standings(self.history) if row.badge == badge)

    def at(self, bracket, number, position=0):
        spot = (bracket, number, str(position))
        return next(m for m in self.meetings if (m.bracket, m.round, m.slot) == spot)

    def pair(self):
        fixtures = self.rules.next_round(self.history)
        self.apply(fixtures)
        return fixtures

    def apply(self, fixtures):
        meetings = {meeting.number: meeting for meeting in self.meetings}
        for each in fixtures:
            number = each.number or len(meetings) + 1
            details = {"walkover": True} if each.walkover else None
            where = (each.round, each.bracket, each.slot)
            meetings[number] = Meeting(
                number, each.players, each.status, each.result, *where, details
            )
        self.history = replace(self.history, meetings=list(meetings.values()))

    def keep_up(self):
        repairs = self.rules.repairs(self.history)
        self.history = replace(self.history, state=repairs.state or self.history.state)
        self.apply(repairs.fixtures)
        return repairs.fixtures

    def record(self, results):
        """Takes results by match number, new or corrected, and returns the repairs they cause."""
        meetings = list(self.meetings)
        for number, result in results.items():
            status = Status.FORFEIT if read_outcome(result).is_forfeit else Status.CONFIRMED
            meetings[number - 1] = replace(
                meetings[number - 1], status=status, result=result, details=None
            )
        self.history = replace(self.history, meetings=meetings)
        return self.keep_up()

    def beat(self, winner, loser, result="WW"):
        meeting = next(m for m in self.open if set(m.players) == {winner, loser})
        seen = read_outcome(result).seen_from(meeting.players.index(winner))
        return self.record({meeting.number: str(seen)})

    def play_open(self, choose):
        self.record({meeting.number: choose(meeting) for meeting in self.open})

    def play_out(self, choose):
        while self.open:
            self.play_open(choose)

    def change(self, badge, **changes):
        entrants = [replace(e, **changes) if e.badge == badge else e for e in self.history.entrants]
        self.history = replace(self.history, entrants=entrants)
        return self.keep_up()

    def drop(self, badge):
        return self.change(badge, dropped=True)

    def reinstate(self, badge):
        return self.change(badge, dropped=False)

    def arrive(self):
        entrant = self.rules.admit(self.history, len(self.history.entrants) + 1)
        self.history = replace(self.history, entrants=[*self.history.entrants, entrant])
        self.keep_up()
        return entrant.badge


def favourite_wins(meeting):
    return "WW" if meeting.players[0] < meeting.players[1] else "LL"


def coin_flips(rng, results=("WW", "WLW", "LL", "LWL")):
    return lambda _meeting: rng.choice(results)
