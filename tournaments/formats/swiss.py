"""Swiss: a fixed number of rounds, each between players on nearly equal points."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop, ngettext
from tournaments.formats.base import wins_needed
from tournaments.formats.brackets.shape import rounds_for
from tournaments.formats.history import Badge, History, Status
from tournaments.formats.options import Number, Switch, Text
from tournaments.formats.outcome import Outcome
from tournaments.formats.paired import (
    ROUND_MINUTES,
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
from tournaments.standings.ladder import Ladder
from tournaments.standings.metrics import TIEBREAKS, Metric, Points
from tournaments.standings.ranks import Standing
from tournaments.standings.records import Records, points_of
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


@dataclass(frozen=True, kw_only=True)
class Tiebreaks(Text):
    def parse(self, text: str) -> str:
        keys = text.lower().replace("-", "_").replace(",", " ").split()
        keys = ["batting_average" if key == "average" else key for key in keys]
        if not keys or len(set(keys)) < len(keys) or not set(keys) <= set(TIEBREAKS):
            raise self.refuse(text, _("a list, without repeats, of %s") % ", ".join(TIEBREAKS))
        return ",".join(keys)

    def in_words(self, value: str) -> str:
        return ", ".join(_(TIEBREAKS[key].label) for key in value.split(","))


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
    Tiebreaks(
        key="tiebreaks",
        label=gettext_noop("Tiebreaks, in order"),
        help=gettext_noop(
            "Any of opponents_match_win, round_win, opponents_round_win, buchholz, head_to_head "
            "and batting_average, with commas between."
        ),
        default=",".join(USUAL_TIEBREAKS),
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
    options = (wins_needed(3), *SWISS_OPTIONS, ROUND_MINUTES)
    figures = {"points": Points.label} | {key: TIEBREAKS[key].label for key in USUAL_TIEBREAKS}

    def begin(self, badges: Sequence[Badge], settings: Mapping[str, Any], seed: int) -> History:
        # Fixed now, so that players who come and go do not move the finish.
        state = {"rounds": rounds_for(len(badges))}
        return replace(super().begin(badges, settings, seed), state=state)

    def planned_rounds(self, history: History) -> int:
        rounds = history.settings["rounds"] or history.state.get("rounds")
        return int(rounds or rounds_for(len(history.entrants)))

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

    def next_round(self, history: History) -> list[Fixture]:
        number, field = latest_round(history) + 1, field_of(history)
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
            bye_for(max(pair), number, history, reason)
            if BYE in pair
            else Fixture(tuple(sorted(pair, key=standing)), number, reason=reason)
            for pair, reason in reasons_for(field, choice).items()
        ]
        return sorted(
            fixtures, key=lambda f: (len(f.players) == 1, [standing(p or 0) for p in f.players])
        )

    def late_fixtures(self, history: History, *, take_bye: bool) -> list[Fixture]:
        number, field = latest_round(history), field_of(history)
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

        return [with_usual_figures(row) for row in rows]

    def workings(self, history: History, badge: Badge) -> list[Working]:
        return _ladder(history).workings(badge)


def bye_for(badge: Badge, number: int, history: History, reason: str) -> Fixture:
    return Fixture((badge,), number, Status.BYE, str(_bye(history)), reason=reason)


def field_of(history: History) -> Field:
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
    return Field(points, opponents, byes)


def _bye(history: History) -> Outcome:
    return Outcome(won=history.settings["wins_needed"])


def _metrics(history: History) -> list[Metric]:
    return [Points(), *(TIEBREAKS[key] for key in history.settings["tiebreaks"].split(","))]


def _ladder(history: History) -> Ladder:
    badges = [each.badge for each in history.entrants if not each.disqualified]
    return Ladder(Records(history, bye=_bye(history)), badges, _metrics(history))
