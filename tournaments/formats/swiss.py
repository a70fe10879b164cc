"""Swiss: a fixed number of rounds, each between players on nearly equal points."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop, ngettext
from tournaments.formats.base import wins_needed
from tournaments.formats.brackets.shape import rounds_for
from tournaments.formats.forecast import Forecast
from tournaments.formats.history import Badge, Entrant, History, Status
from tournaments.formats.options import Choice, Number, Share, Switch
from tournaments.formats.outcome import Outcome
from tournaments.formats.paired import (
    ROOM_OPTIONS,
    Fixture,
    PairedFormat,
    Repairs,
    forfeiters,
    latest_round,
)
from tournaments.formats.pairing.choose import choose_round
from tournaments.formats.pairing.field import BYE, Field
from tournaments.formats.pairing.late import pair_latecomers
from tournaments.formats.pairing.reasons import Why, reasons_for
from tournaments.formats.pairing.seeded import seeded_round
from tournaments.formats.tiebreaks import Tiebreaks
from tournaments.standings.ladder import Ladder
from tournaments.standings.metrics import TIEBREAKS, Metric, Points
from tournaments.standings.ranks import Standing
from tournaments.standings.recorded import as_recorded, recorded_workings
from tournaments.standings.records import USUAL_FLOOR, Records, points_of
from tournaments.standings.tally import tally
from tournaments.standings.workings import Working

USUAL_TIEBREAKS = ("opponents_match_win", "round_win", "opponents_round_win")


class Unpairable(Conflict):
    """Every pairing of the field has a rematch. `exhausted` have met everyone else in it."""

    def __init__(self, number: int, exhausted: Sequence[Badge]) -> None:
        cause = _("the players who have not met cannot all be seated together")
        if exhausted:
            badges = ", ".join(f"#{badge}" for badge in exhausted[:8])
            cause = _("no new opponent is left for %(badges)s") % {"badges": badges}
        message = _(
            "Round %(number)d cannot be paired without a rematch: %(cause)s. %(remedy)s to go on, "
            "or end the stage here."
        )
        details = {"number": number, "cause": cause}
        super().__init__(message % (details | {"remedy": _("Set allow_rematches=true")}))
        self._on_screen = message % (details | {"remedy": _("Tick “Allow rematches” in Settings")})

    @property
    def on_screen(self) -> str:
        return self._on_screen


SWISS_TIEBREAKS = Tiebreaks(default=",".join(USUAL_TIEBREAKS))
SWISS_OPTIONS = (
    Number(
        key="rounds",
        label=gettext_noop("Swiss rounds"),
        help=gettext_noop("Leave blank for enough to find one winner: 3 for 8 players, 6 for 64."),
        highest=200,
    ),
    Switch(
        key="allow_rematches",
        label=gettext_noop("Allow rematches"),
        help=gettext_noop("Used only when a round cannot be paired without one."),
        default=False,
    ),
    Choice(
        key="first_round",
        label=gettext_noop("First Swiss round"),
        help=gettext_noop("Seeded, the top half plays the bottom half: 1 v 5 and 2 v 6 of eight."),
        choices={"random": gettext_noop("At random"), "seeded": gettext_noop("Seeded")},
        default="random",
        folded=True,
    ),
    Number(
        key="apart_rounds",
        label=gettext_noop("Keep clubs apart up to round"),
        help=gettext_noop(
            "In a Swiss, clubmates then meet only if nothing else pairs the field. 0 is off."
        ),
        default=0,
        lowest=0,
        highest=200,
        folded=True,
    ),
    Share(
        key="rate_floor",
        label=gettext_noop("Least that a Swiss rate counts for"),
        help=gettext_noop(
            "In tiebreaks. With 1/3, an opponent who won one match of three counts the same as "
            "one who won none. With 0.33, they count for slightly more."
        ),
        default=USUAL_FLOOR,
        offered="1/3",
        folded=True,
    ),
)


class Swiss(PairedFormat):
    id = "swiss"
    name = gettext_noop("Swiss")
    summary = gettext_noop("Everyone plays every round, against somebody with a like record.")
    guide = gettext_noop(
        "Nobody is knocked out, and your card shows each round's opponent and table. A win or a "
        "bye is 3 points, and a draw on time is 1. Between players on equal points, the usual "
        "first tiebreak is how well their opponents did."
    )
    options = (wins_needed(3), *SWISS_OPTIONS, SWISS_TIEBREAKS, *ROOM_OPTIONS)
    takes_given_pairings = True
    figures = {"points": Points.label} | {key: TIEBREAKS[key].label for key in USUAL_TIEBREAKS}

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        # Fixed now, so that players who come and go do not move the finish.
        state = {"rounds": rounds_for(len(badges))}
        return replace(super().begin(badges, settings, seed), state=state)

    def planned_rounds(self, history: History) -> int:
        rounds = history.settings["rounds"] or history.state.get("rounds")
        return int(rounds or rounds_for(len(history.entrants)))

    def forecast(self, players: int, settings: Mapping[str, Any], minutes: float) -> Forecast:
        rounds = self.planned_rounds(self.begin(range(players), settings, 0))
        return Forecast.of(rounds * (players // 2), rounds, settings["wins_needed"])

    def round_name(self, history: History, bracket: str, number: int) -> str:
        return _("Swiss round %(number)d") % {"number": number}

    def cautions(self, history: History) -> list[str]:
        count = len(history.entrants)
        most = count - 1 + count % 2
        if self.planned_rounds(history) <= most or history.settings["allow_rematches"]:
            return []
        message = ngettext(
            "%(count)d players can play only %(most)d round without a rematch.",
            "%(count)d players can play only %(most)d rounds without a rematch.",
            most,
        )
        return [message % {"count": count, "most": most}]

    def ignores_seeds(self, settings: Mapping[str, Any]) -> bool:
        return bool(settings["first_round"] == "random")

    def roster_cautions(self, roster: Sequence[Entrant], settings: Mapping[str, Any]) -> list[str]:
        cautions, has_seeds = [], any(each.seed is not None for each in roster)
        if has_seeds and self.ignores_seeds(settings):
            cautions.append(
                _(
                    "Round 1 is paired at random, though seeds were given. To use them, set "
                    "“First Swiss round” to Seeded (first_round=seeded) before pairing it."
                )
            )
        if not (has_seeds or self.ignores_seeds(settings)):
            cautions.append(_("Nobody has a seed, so round 1 is seeded by lot."))
        if settings["apart_rounds"] and not any(each.club for each in roster):
            cautions.append(_("Nobody has a club, so nobody is kept apart."))
        return cautions

    def next_round(self, history: History) -> list[Fixture]:
        number = latest_round(history) + 1
        field = field_of(history, number)
        if number == 1 and history.settings["first_round"] == "seeded":
            by_seed = sorted(history.entrants, key=lambda each: each.seed or 0)
            line = [each.badge for each in by_seed if each.badge in field.points]
            return [
                fixture_for(*each, number, history) for each in seeded_round(field, line).items()
            ]
        choice = choose_round(
            field,
            Random(f"{history.seed}/swiss/{number}"),
            later_rounds=self.planned_rounds(history) - number,
            allow_rematches=history.settings["allow_rematches"],
        )
        if choice is None:
            everyone = set(field.points)
            spent = [p for p in field.players if everyone <= {p, *field.opponents.get(p, ())}]
            raise Unpairable(number, spent)

        def standing(player: Badge) -> tuple[int, Badge]:
            return -field.points[player], player

        fixtures = [
            fixture_for(
                pair if BYE in pair else sorted(pair, key=standing), reason, number, history
            )
            for pair, reason in reasons_for(field, choice).items()
        ]
        return sorted(
            fixtures, key=lambda f: (len(f.players) == 1, [standing(p or 0) for p in f.players])
        )

    def late_fixtures(self, history: History, *, take_bye: bool) -> list[Fixture]:
        number = latest_round(history)
        field = field_of(history, number)
        matches = [m for m in history.meetings if m.round == number and m.status != Status.VOID]
        seated = {badge for match in matches for badge in match.seated}
        byes = {m.seated[0]: m.number for m in matches if m.status == Status.BYE and take_bye}
        pairs = pair_latecomers(
            field,
            waiting=[badge for badge in field.players if badge not in seated],
            sitting_out=[badge for badge in byes if badge in field.points],
            rng=Random(f"{history.seed}/late/{number}"),
        )
        return [Fixture(pair, number, reason=Why.LATE, number=byes.get(pair[0])) for pair in pairs]

    def repairs(self, history: History) -> Repairs:
        gone, number = history.gone, latest_round(history)
        fixtures = []
        for meeting in history.meetings:
            came_back = meeting.is_walkover and not forfeiters(meeting) <= gone
            if meeting.status == Status.OPEN or (came_back and meeting.round == number):
                fixture = Fixture.reopening(meeting).without(gone)
                if not fixture.describes(meeting):
                    fixtures.append(fixture)
        return Repairs(fixtures)

    def columns(self, history: History) -> Mapping[str, str]:
        return {metric.key: metric.label for metric in _metrics(history)}

    def standings(self, history: History) -> list[Standing]:
        ladder = _ladder(history)
        records = ladder.records
        struck = [each.badge for each in history.entrants if each.disqualified]
        rows = ladder.standings() + [Standing(badge, records.tallies[badge]) for badge in struck]

        paired = Counter(b for m in history.meetings if m.status != Status.VOID for b in m.players)
        rounds = latest_round(history)

        def with_usual_figures(row: Standing) -> Standing:
            figures = {"points": points_of(row.tally), **row.figures}
            for key in USUAL_TIEBREAKS:
                if key not in figures:
                    figures[key] = TIEBREAKS[key].value(records, row.badge, ())
            return replace(row, figures=figures | {"missed_rounds": rounds - paired[row.badge]})

        return as_recorded(history, [with_usual_figures(row) for row in rows])

    def workings(self, history: History, badge: Badge) -> list[Working]:
        return recorded_workings(history, badge) + _ladder(history).workings(badge)


def bye_for(badge: Badge, number: int, history: History, reason: str) -> Fixture:
    return Fixture((badge,), number, Status.BYE, str(_bye(history)), reason=reason)


def fixture_for(pair: Sequence[Badge], reason: str, number: int, history: History) -> Fixture:
    if BYE in pair:
        return bye_for(max(pair), number, history, reason)
    return Fixture(tuple(pair), number, reason=reason)


def field_of(history: History, number: int | None = None) -> Field:
    """With the clubs that are kept apart in round `number`."""
    opponents: dict[Badge, list[Badge]] = defaultdict(list)
    byes: Counter[Badge] = Counter()
    for meeting in history.meetings:
        if meeting.status == Status.BYE:
            byes.update(meeting.seated)
        elif meeting.status != Status.VOID:
            one, other = meeting.seated
            opponents[one].append(other)
            opponents[other].append(one)
    gone, tallies = history.gone, tally(history, bye=_bye(history))
    points = {badge: points_of(record) for badge, record in tallies.items() if badge not in gone}
    apart = number is not None and number <= history.settings["apart_rounds"]
    members = (each for each in history.entrants if apart and each.club and each.badge in points)
    return Field(points, opponents, byes, {each.badge: each.club.casefold() for each in members})


def _bye(history: History) -> Outcome:
    return Outcome(won=history.settings["wins_needed"])


def _metrics(history: History) -> list[Metric]:
    return [Points(), *SWISS_TIEBREAKS.chosen(history.settings["tiebreaks"])]


def _ladder(history: History) -> Ladder:
    badges = [each.badge for each in history.entrants if not each.disqualified]
    return Ladder(Records(history, bye=_bye(history)), badges, _metrics(history))
