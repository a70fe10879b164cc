"""What single and double elimination share: keeping the stored matches true to the bracket."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.brackets.bracket import Bracket, Node, Vacancy, Verdict
from tournaments.formats.brackets.places import places, worst_places
from tournaments.formats.brackets.shape import LoserOf, Shape, Side, Spot, WinnerOf, rounds_for
from tournaments.formats.forecast import Forecast, sitting_minutes
from tournaments.formats.history import (
    UNSETTLED,
    Badge,
    Entrant,
    History,
    Meeting,
    Placed,
    Status,
)
from tournaments.formats.options import Number
from tournaments.formats.paired import Fixture, NoRoom, PairedFormat, Repairs, forfeiters
from tournaments.standings.ranks import Standing
from tournaments.standings.recorded import as_recorded
from tournaments.standings.tally import tally

FINALS_OPTIONS = (
    Number(
        key="final_wins_needed",
        label=gettext_noop("Rounds to win a final"),
        help=gettext_noop("Leave blank for finals as long as the other matches."),
        highest=20,
        folded=True,
    ),
    Number(
        key="finals_top",
        label=gettext_noop("Finals are for the top"),
        help=gettext_noop(
            "A match is a final once both players are sure of this place. 2 is the last match, 4 "
            "adds the semi-finals, and in double elimination 3 adds each bracket's final."
        ),
        default=2,
        lowest=2,
        folded=True,
    ),
)


def spot_of(match: Placed) -> Spot:
    return Spot(Side(match.bracket), match.round or 1, int(match.slot or 0))


def meetings_by_spot(history: History) -> dict[Spot, Meeting]:
    return {spot_of(meeting): meeting for meeting in history.meetings if meeting.slot}


class Elimination(PairedFormat):
    advances_winners = True
    fixed_at_start = ("drop_ins", "grand_final")

    @abstractmethod
    def shape(self, rounds: int, settings: Mapping[str, Any]) -> Shape: ...

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        state = {"rounds": rounds_for(len(badges)), "players": len(badges)}
        return replace(super().begin(badges, settings, seed), state=state)

    def length_of(
        self, match: Placed, settings: Mapping[str, Any], state: Mapping[str, Any]
    ) -> int:
        """It follows from the field at the start, so that no drop or arrival changes it."""
        if settings["final_wins_needed"] and match.slot and state:
            players = state.get("players", 2 ** state["rounds"])  # 1.0.0 did not keep it.
            sure_of = _sure_places(self, players, tuple(settings.items())).get(spot_of(match))
            if sure_of and sure_of <= settings["finals_top"]:
                return int(settings["final_wins_needed"])
        return super().length_of(match, settings, state)

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        """Plays it out twice, since only a win from the lower seat forces a second final."""
        opening = self.begin(range(1, players + 1), settings, 0)
        short, long = (self._sittings(opening, result) for result in ("W", "L"))
        length = sum(sitting_minutes(max(sitting)) for sitting in long)
        return Forecast(sum(map(len, short)), sum(map(len, long)), len(long), length)

    def _sittings(self, opening: History, result: str) -> list[list[int]]:
        """The lengths of the matches that open together, when each ends with `result`."""
        played: dict[Spot, Meeting] = {}
        sittings = []
        while ready := {
            spot: Meeting(
                0,
                node.players,
                Status.CONFIRMED,
                result,
                spot.round,
                spot.side.value,
                str(spot.position),
            )
            for spot, node in self._resolve(opening, played).nodes.items()
            if not node.recorded and _seating(node)[1] == Status.OPEN
        }:
            played |= ready

            sittings.append(
                [self.length_of(p, opening.settings, opening.state) for p in ready.values()]
            )
        return sittings

    def lengths(self, settings: Mapping[str, Any]) -> set[int]:
        return {settings["wins_needed"], settings["final_wins_needed"] or settings["wins_needed"]}

    def length_note(self, settings: Mapping[str, Any]) -> str:
        if len(self.lengths(settings)) == 1:
            return ""
        note = _("Once both players are sure of the top %(top)d, it is first to %(wins)d.")
        if settings["finals_top"] == 2:
            note = _("The final is first to %(wins)d.")
        return note % {"top": settings["finals_top"], "wins": settings["final_wins_needed"]}

    def bracket(self, history: History) -> Bracket:
        """Walkovers that no played match rests on are decided afresh, unless they are firm.

        That is how a player comes back, and how two who leave one after the other both forfeit.
        """
        meetings = meetings_by_spot(history)
        bracket = self._resolve(history, meetings)
        walkovers = {spot for spot, meeting in meetings.items() if meeting.is_walkover}
        walkovers -= _firm_walkovers(history, {spot: meetings[spot] for spot in walkovers})
        if loose := walkovers and walkovers - _beneath_played_matches(bracket, meetings):
            return self._resolve(history, {s: m for s, m in meetings.items() if s not in loose})
        return bracket

    def _resolve(self, history: History, meetings: Mapping[Spot, Meeting]) -> Bracket:
        rounds, gone = history.state["rounds"], history.gone
        by_seed = {each.seed: each.badge for each in history.entrants}
        return Bracket(
            self.shape(rounds, history.settings),
            [by_seed.get(seed) for seed in range(1, 2**rounds + 1)],
            {spot: verdict for spot, m in meetings.items() if (verdict := _verdict(m))},
            gone,
            grand_final=history.settings.get("grand_final", True),
            reset=history.settings.get("reset", False),
            drop_ins={int(n): order for n, order in history.state.get("drop_ins", {}).items()},
        )

    def repairs(self, history: History) -> Repairs:
        bracket, meetings, gone = self.bracket(history), meetings_by_spot(history), history.gone
        fixtures = []
        for spot in bracket.nodes | meetings:
            node, meeting = bracket.nodes.get(spot), meetings.get(spot)
            if node and node.recorded:
                continue
            players, status = _seating(node)
            if meeting is None and status == Status.VOID:
                continue
            fixture = Fixture(
                players,
                spot.round,
                status,
                bracket=spot.side.value,
                slot=str(spot.position),
                number=meeting.number if meeting else None,
            )
            fixture = fixture.without(gone) if status == Status.OPEN else fixture
            if meeting is None or not fixture.describes(meeting):
                fixtures.append(fixture)
        noted = {
            "drop_ins": {str(number): order for number, order in bracket.drop_ins.items()},
            "walkovers": _date_walkovers(history, fixtures),
        }
        return Repairs(fixtures, {**history.state, **{k: v for k, v in noted.items() if v}})

    def admit(self, history: History, badge: Badge) -> Entrant:
        """A latecomer takes a bye's place, where that undoes nothing that was played."""
        taken = {each.seed for each in history.entrants}
        played = {meeting.number for meeting in history.meetings if meeting.was_played}
        ready = {meeting.number for meeting in history.meetings if meeting.status == Status.OPEN}
        fallback = None
        for seed in range(1, 2 ** history.state["rounds"] + 1):
            if seed in taken:
                continue
            entrant = Entrant(badge, seed)
            trial = self.repairs(replace(history, entrants=[*history.entrants, entrant]))
            touched = {fixture.number for fixture in trial.fixtures}
            if not touched & (played | ready):
                return entrant
            fallback = fallback or (None if touched & played else entrant)
        if fallback:
            return fallback
        raise NoRoom(
            _(
                "The bracket has no bye left for a latecomer to take. To let them in, undo the "
                "start and pair again."
            )
        )

    def standings(self, history: History) -> list[Standing]:
        placed = places(self.bracket(history)) if history.state else {}
        rows = [
            Standing(
                b, record, rank=placed.get(b), still_in=bool(history.state) and b not in placed
            )
            for b, record in tally(history).items()
        ]
        # Whoever has no place yet is still in, and so ahead of everyone who is out.
        rows.sort(key=lambda row: (row.rank or 0, -row.tally.matches_won))
        return as_recorded(history, rows)


@lru_cache(maxsize=16)
def _sure_places(
    rules: Elimination, players: int, settings: tuple[tuple[str, Any], ...]
) -> dict[Spot, int]:
    rounds = rounds_for(players)
    seeds = [seed if seed < players else None for seed in range(2**rounds)]
    return worst_places(Bracket(rules.shape(rounds, dict(settings)), seeds))


def _verdict(meeting: Meeting) -> Verdict | None:
    if meeting.status in UNSETTLED:
        return Verdict(meeting.players, Vacancy.AWAITED)
    if not (outcome := meeting.outcome):
        return None
    seat = outcome.winner
    return Verdict(meeting.players, Vacancy.NOBODY if seat is None else meeting.seated[seat])


def _seating(node: Node | None) -> tuple[tuple[Badge | None, ...], Status]:
    if node is None or (node.is_decided and not node.players):
        return (None, None), Status.VOID
    if Vacancy.AWAITED in node.occupants:
        top, bottom = (each if isinstance(each, int) else None for each in node.occupants)
        return (top, bottom), Status.WAITING
    return node.players, Status.OPEN if node.is_contested else Status.BYE


def _count_played(history: History) -> int:
    return sum(meeting.was_played for meeting in history.meetings)


def _place_of(match: Meeting | Fixture) -> str:
    return f"{match.bracket}/{match.round}/{match.slot}"


def _date_walkovers(history: History, fixtures: Sequence[Fixture]) -> dict[str, int]:
    """For each walkover, how many matches had been played when it was given."""
    given = [_place_of(fixture) for fixture in fixtures if fixture.walkover]
    dates = dict.fromkeys(given, _count_played(history)) if given else {}
    return {**history.state.get("walkovers", {}), **dates}


def _firm_walkovers(history: History, walkovers: Mapping[Spot, Meeting]) -> set[Spot]:
    """Play has gone on and the loser has stayed away, so the winner keeps it even by leaving."""
    if not walkovers:
        return set()
    played, gone, dates = _count_played(history), history.gone, history.state.get("walkovers", {})
    return {
        spot
        for spot, meeting in walkovers.items()
        if dates.get(_place_of(meeting), played) < played and forfeiters(meeting) <= gone
    }


def _beneath_played_matches(bracket: Bracket, meetings: Mapping[Spot, Meeting]) -> set[Spot]:
    beneath: set[Spot] = set()
    for spot, node in reversed(bracket.nodes.items()):
        if spot in beneath or (node.recorded and meetings[spot].was_played):
            beneath.update(s.spot for s in node.sources if isinstance(s, WinnerOf | LoserOf))
    return beneath
