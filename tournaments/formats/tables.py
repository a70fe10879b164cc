"""Tables: three or more to a match, under any variant, and reseated for every pairing round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.forecast import Forecast, minutes_for, sitting_minutes
from tournaments.formats.history import Badge, History, Meeting, Status
from tournaments.formats.multiplayer.seats import Acquaintance, seat_players, table_sizes
from tournaments.formats.multiplayer.terms import TABLE_SIZE, TERMS_OPTIONS, TableTerms
from tournaments.formats.options import Number
from tournaments.formats.paired import ROOM_OPTIONS, Fixture, PairedFormat, Repairs, latest_round
from tournaments.formats.pairing.reasons import Why
from tournaments.standings.multiplayer import table_standings, table_workings
from tournaments.standings.ranks import Standing
from tournaments.standings.workings import Working

ROUNDS = Number(
    key="rounds",
    label=gettext_noop("Seatings"),
    help=gettext_noop("How many times everyone is given a new table."),
    default=3,
    highest=200,
)


class Tables(PairedFormat):
    id = "tables"
    name = gettext_noop("Tables")
    summary = gettext_noop("Several to a table, in any variant, with new company each time.")
    guide = gettext_noop(
        "At each seating your card shows your table and seat. Anyone at the table reports the "
        "result. Most tables won ranks first, and the standings show the figures that break a "
        "tie."
    )
    options = (TERMS_OPTIONS[0], TABLE_SIZE, ROUNDS, *ROOM_OPTIONS, *TERMS_OPTIONS[1:])
    figures = {"tables_won": gettext_noop("Tables won"), "points": gettext_noop("Points")}
    fixed_at_start = tuple(option.key for option in TERMS_OPTIONS)
    multiplayer = True
    records_wins_and_losses = False
    has_seating_order = True
    matches_label = gettext_noop("Tables")

    def check_settings(self, settings: Mapping[str, Any]) -> None:
        TableTerms.checked(settings)

    def planned_rounds(self, history: History) -> int:
        return int(history.settings["rounds"])

    def uses_seeds(self, settings: Mapping[str, Any]) -> bool:
        return False

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        terms, seatings = TableTerms(settings), settings["rounds"]
        sizes = table_sizes(players, terms.table_size, terms.seats) or table_sizes(
            players - 1, terms.table_size, terms.seats
        )
        seats = max(sizes, default=0)
        rounds = terms.fixed_rounds(seats)
        each = (
            minutes_for(rounds=rounds, seats=seats)
            if rounds
            else sitting_minutes(terms.wins_needed, seats)
        )
        return Forecast(seatings * len(sizes), seatings * len(sizes), seatings, seatings * each)

    def round_name(self, history: History, bracket: str, number: int) -> str:
        return _("Seating %(number)d") % {"number": number}

    def cautions(self, history: History) -> list[str]:
        terms, count = TableTerms(history.settings), len(history.entrants)
        sizes = table_sizes(count, terms.table_size, terms.seats)
        if not sizes:
            return [_too_few(terms, count) if count < terms.seats[0] else _("One player sits out.")]
        if set(sizes) == {terms.table_size}:
            return []
        tables = [
            _("%(tables)d of %(size)d") % {"tables": tables, "size": size}
            for size, tables in Counter(sizes).items()
        ]
        details = {"count": count, "tables": ", ".join(tables)}
        return [_("%(count)d players make these tables: %(tables)s.") % details]

    def next_round(self, history: History) -> list[Fixture]:
        terms, playing = TableTerms(history.settings), _playing(history)
        if len(playing) < terms.seats[0]:
            raise Conflict(_too_few(terms, len(playing)))
        number = latest_round(history) + 1
        return [Fixture(table, number) for table in _seat(history, playing, f"tables/{number}")]

    def late_fixtures(self, history: History, *, take_bye: bool) -> list[Fixture]:
        """Enough latecomers get tables of their own. Fewer join others when the desk says so."""
        number, terms = latest_round(history), TableTerms(history.settings)
        tables = [each for each in _held(history) if each.round == number]
        seated = {badge for table in tables for badge in table.seated}
        waiting = [badge for badge in _playing(history) if badge not in seated]
        if len(waiting) >= terms.seats[0]:
            seating = _seat(history, waiting, f"late/{number}")
            return [Fixture(table, number, reason=Why.LATE) for table in seating]
        return _squeeze_in(history, waiting, tables) if take_bye else []

    def repairs(self, history: History) -> Repairs:
        """A table that is still to be played closes up when somebody leaves, if it can spare them.

        The stage remembers how it was, so that a player who is reinstated gets their seat back.
        """
        fewest, gone = TableTerms(history.settings).seats[0], history.gone
        before, full, fixtures = history.state.get("full_tables", {}), {}, []
        for table in (each for each in history.meetings if each.status == Status.OPEN):
            everyone = _with_leavers(history, table, before.get(str(table.number), []))
            staying = tuple(badge for badge in everyone if badge not in gone)
            if len(staying) < fewest:
                staying = tuple(b for b in everyone if b in table.players or b not in gone)
            if len(staying) < len(everyone):
                full[str(table.number)] = everyone
            if staying != table.players:
                fixtures.append(replace(Fixture.reopening(table), players=staying))
        return Repairs(fixtures, {"full_tables": full} if full else {})

    def standings(self, history: History) -> list[Standing]:
        return table_standings(history)

    def workings(self, history: History, badge: Badge) -> list[Working]:
        return table_workings(history, badge)


def _playing(history: History) -> list[Badge]:
    return sorted({each.badge for each in history.entrants} - history.gone)


def _held(history: History) -> list[Meeting]:
    return [each for each in history.meetings if each.status != Status.VOID]


def _too_few(terms: TableTerms, count: int) -> str:
    problem = _("A table of %(variant)s needs at least %(fewest)d players, not %(count)d.")
    return problem % {"variant": terms.title, "fewest": terms.seats[0], "count": count}


def _seat(history: History, players: Sequence[Badge], draw: str) -> list[tuple[Badge, ...]]:
    terms, rng = TableTerms(history.settings), Random(f"{history.seed}/{draw}")
    earlier = [each.seated for each in _held(history)]
    if not table_sizes(len(players), terms.table_size, terms.seats):
        # Only duels can leave somebody over. It is one of those who have played most.
        played = Counter(badge for table in earlier for badge in table)
        players = sorted(rng.sample(players, len(players)), key=played.__getitem__)[:-1]
    sizes = table_sizes(len(players), terms.table_size, terms.seats)
    return [tuple(table) for table in seat_players(players, sizes, Acquaintance(earlier), rng)]


def _squeeze_in(
    history: History, waiting: Sequence[Badge], tables: Sequence[Meeting]
) -> list[Fixture]:
    """Each takes the last seat at the smallest table that has no result yet."""
    most = TableTerms(history.settings).seats[-1]
    met = Acquaintance(each.seated for each in _held(history))
    unplayed = {each.number: each for each in tables if each.status == Status.OPEN}
    seated = {number: table.seated for number, table in unplayed.items()}
    for badge in waiting:
        roomy = [(len(t), met.known_to(badge, t), n) for n, t in seated.items() if len(t) < most]
        if roomy:
            seated[min(roomy)[-1]].append(badge)
    return [
        replace(Fixture.reopening(table), players=tuple(seated[number]))
        for number, table in unplayed.items()
        if seated[number] != table.seated
    ]


def _with_leavers(history: History, table: Meeting, remembered: Sequence[Badge]) -> list[Badge]:
    """The table with those who left it back in their seats, as far as it has room for them."""
    if not remembered:
        return table.seated
    others = (each for each in _held(history) if each.round == table.round and each is not table)
    elsewhere = {badge for each in others for badge in each.seated}
    everyone = [b for b in dict.fromkeys([*remembered, *table.seated]) if b not in elsewhere]
    return everyone if len(everyone) in TableTerms(history.settings).seats else table.seated
