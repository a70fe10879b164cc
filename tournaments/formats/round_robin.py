"""James Ernest's mini-tournament: everyone meets everyone, once or more."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count, product
from math import ceil, comb
from typing import Any

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.base import wins_needed
from tournaments.formats.forecast import Forecast
from tournaments.formats.history import Badge, Entrant, History, Meeting, Status
from tournaments.formats.options import Choice, Number
from tournaments.formats.paired import ROOM_OPTIONS, Fixture, PairedFormat, Repairs, forfeiters
from tournaments.formats.schedule import circle_rounds, snake_group
from tournaments.formats.tiebreaks import Tiebreaks
from tournaments.standings.ladder import Ladder
from tournaments.standings.metrics import ROUND_ROBIN_TIEBREAKS, MatchesWon, RoundsWon
from tournaments.standings.ranks import Standing, rank
from tournaments.standings.recorded import as_recorded, recorded_workings
from tournaments.standings.records import Records
from tournaments.standings.workings import Working

LARGEST_UNSPLIT_FIELD = 64
USUAL_GROUP_SIZE = 8

ROUND_ROBIN_OPTIONS = (
    Choice(
        key="rank_by",
        label=gettext_noop("Rank by"),
        choices={"matches": gettext_noop("Matches won"), "rounds": gettext_noop("Rounds won")},
        default="matches",
    ),
    Number(
        key="groups",
        label=gettext_noop("Groups"),
        help=gettext_noop("Leave blank for one group, or groups of 8 above 64 players."),
    ),
    Number(
        key="meetings",
        label=gettext_noop("Times that everyone meets"),
        help=gettext_noop("2 is a double round robin, whose second lap follows the first."),
        default=1,
        highest=10,
        folded=True,
    ),
)
TIEBREAKS = Tiebreaks(
    metrics=ROUND_ROBIN_TIEBREAKS, default="head_to_head,batting_average", folded=True
)


class RoundRobin(PairedFormat):
    id = "round-robin"
    name = gettext_noop("Round robin")
    summary = gettext_noop("Everyone meets everyone once, in one field or in groups.")
    guide = gettext_noop(
        "All your matches open at the start, and may be played in any order. Most matches won "
        "ranks first, or most rounds if the organizer chooses. Ties usually go to who beat whom, "
        "and then to the batting average."
    )
    options = (wins_needed(3), *ROUND_ROBIN_OPTIONS, TIEBREAKS, *ROOM_OPTIONS)
    fixed_at_start = ("groups", "meetings")

    def summary_for(self, settings: Mapping[str, Any]) -> str:
        laps: int = settings["meetings"]
        if laps == 1:
            return super().summary_for(settings)
        return _("Everyone meets everyone %d times, in one field or in groups.") % laps

    def meets_again(self, settings: Mapping[str, Any]) -> bool:
        return bool(settings["meetings"] > 1)

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        usual = ceil(len(badges) / USUAL_GROUP_SIZE) if len(badges) > LARGEST_UNSPLIT_FIELD else 1
        groups = min(settings["groups"] or usual, len(badges) // 2)
        entrants = [
            Entrant(badge, i + 1, group=snake_group(i, groups) if groups > 1 else None)
            for i, badge in enumerate(badges)
        ]
        return History(entrants, (), settings, seed)

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        sizes = [len(each) for each in groups_of(self.begin(range(players), settings, 0)).values()]
        matches = sum(comb(size, 2) for size in sizes)
        rounds, laps = max(size - 1 + size % 2 for size in sizes), settings["meetings"]
        return Forecast.of(laps * matches, laps * rounds, settings["wins_needed"])

    def admit(self, history: History, badge: Badge) -> Entrant:
        gone = history.gone
        staying = {group: len(set(badges) - gone) for group, badges in groups_of(history).items()}
        smallest = min(staying, key=staying.__getitem__)
        return replace(super().admit(history, badge), group=smallest)

    def cautions(self, history: History) -> list[str]:
        made, asked = len(groups_of(history)), history.settings["groups"] or 1
        message = _("The number of groups is %(made)d, to suit a field of %(count)d.")
        return [] if made == asked else [message % {"made": made, "count": len(history.entrants)}]

    def repairs(self, history: History) -> Repairs:
        gone, struck = history.gone, struck_off(history)

        def as_things_stand(fixture: Fixture) -> Fixture:
            if struck.intersection(fixture.players):
                return replace(fixture, status=Status.VOID, walkover=True)
            return fixture.without(gone)

        fixtures = [as_things_stand(fixture) for fixture in _missing_fixtures(history)]
        for meeting in fixtures_of(history):
            stands = meeting.status == Status.FORFEIT and forfeiters(meeting) <= gone
            if meeting.status == Status.OPEN or (meeting.is_walkover and not stands):
                fixture = as_things_stand(Fixture.reopening(meeting))
                if not fixture.describes(meeting):
                    fixtures.append(fixture)
        return Repairs(fixtures)

    def struck_off(self, history: History) -> set[Badge]:
        return struck_off(history)

    def columns(self, history: History) -> Mapping[str, str]:
        if len(groups_of(history)) < 2:
            return {}
        return {"group": gettext_noop("Group"), "group_rank": gettext_noop("In group")}

    def standings(self, history: History) -> list[Standing]:
        records, ladders = _ladders(history)
        rows = [replace(row, figures={}) for each in ladders.values() for row in each.standings()]
        if len(ladders) > 1:
            group_of = {each.badge: each.group or 0 for each in history.entrants}
            rows = [
                replace(row, figures={"group": group_of[row.badge], "group_rank": row.rank or 0})
                for row in rows
            ]
            rows = rank(rows, _merit_across_groups)
        struck = [each.badge for each in history.entrants if each.disqualified]
        return as_recorded(history, rows + [Standing(b, records.tallies[b]) for b in struck])

    def workings(self, history: History, badge: Badge) -> list[Working]:
        own = [line for each in _ladders(history)[1].values() for line in each.workings(badge)]
        return recorded_workings(history, badge) + own


def groups_of(history: History) -> dict[int | None, list[Badge]]:
    """Each group's players, best seed first. An undivided field is the group None."""
    groups: dict[int | None, list[Badge]] = defaultdict(list)
    for each in sorted(history.entrants, key=lambda each: (each.group or 0, each.seed or 0)):
        groups[each.group].append(each.badge)
    return groups


def fixtures_of(history: History) -> list[Meeting]:
    """Without what is left of a start that was undone."""
    return [meeting for meeting in history.meetings if meeting.slot]


def struck_off(history: History) -> set[Badge]:
    """Those who left before playing half of their matches, which then count for nobody."""
    gone = history.gone
    played: Counter[Badge] = Counter()
    due: Counter[Badge] = Counter()
    for meeting in fixtures_of(history):
        due.update(meeting.seated)
        if meeting.was_played:
            played.update(meeting.seated)
    return {badge for badge in gone if 2 * played[badge] < due[badge]}


def slot_of(one: Badge, other: Badge) -> str:
    return f"{min(one, other)}v{max(one, other)}"


def _missing_fixtures(history: History) -> Iterator[Fixture]:
    groups, existing = groups_of(history).values(), fixtures_of(history)
    laps = history.settings["meetings"]
    if not existing:
        rounds = [each for badges in groups for each in enumerate(_schedule(badges, laps), 1)]
        for number, pairs in sorted(rounds, key=lambda each: each[0]):
            yield from (Fixture(pair, number, slot=slot_of(*pair)) for pair in pairs)
        return
    # A latecomer meets each rival in the first round that both have free.
    made, gone = Counter(meeting.slot for meeting in existing), history.gone
    busy = {(badge, meeting.round) for meeting in existing for badge in meeting.seated}
    for badges, lap in product(groups, range(laps)):
        for pair in combinations([badge for badge in badges if badge not in gone], 2):
            if made[slot_of(*pair)] <= lap:
                number = next(n for n in count(1) if all((p, n) not in busy for p in pair))
                busy.update((badge, number) for badge in pair)
                yield Fixture(_seats(pair, lap), number, slot=slot_of(*pair))


def _schedule(badges: Sequence[Badge], laps: int) -> Iterator[list[tuple[Badge, Badge]]]:
    for lap, pairs in product(range(laps), circle_rounds(badges)):
        yield [_seats(pair, lap) for pair in pairs]


def _seats(pair: tuple[Badge, Badge], lap: int) -> tuple[Badge, Badge]:
    return (pair[1], pair[0]) if lap % 2 else pair


def _ladders(history: History) -> tuple[Records, dict[int | None, Ladder]]:
    struck = struck_off(history)
    counted = [meeting for meeting in history.meetings if not struck.intersection(meeting.seated)]
    records = Records(replace(history, meetings=counted))
    first = RoundsWon() if history.settings["rank_by"] == "rounds" else MatchesWon()
    metrics = [first, *TIEBREAKS.chosen(history.settings["tiebreaks"])]
    barred = {each.badge for each in history.entrants if each.disqualified}
    return records, {
        group: Ladder(records, [badge for badge in badges if badge not in barred], metrics)
        for group, badges in groups_of(history).items()
    }


def _merit_across_groups(row: Standing) -> tuple:
    """Group winners come first. Groups may differ in size, so shares compare them, not counts."""
    share_won = Fraction(row.tally.matches_won, row.tally.matches_played or 1)
    return (-row.figures["group_rank"], share_won, row.tally.average or 0)
