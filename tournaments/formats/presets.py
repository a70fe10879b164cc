"""The usual kinds of event, each set up to suit so many players and so many hours."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import ceil
from operator import add
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop, ngettext
from tournaments.formats import FORMATS
from tournaments.formats.base import Format
from tournaments.formats.brackets.shape import rounds_for
from tournaments.formats.forecast import Forecast

FEWEST_PLAYERS = 3  # For a multiplayer table.
MOST_PLAYERS = 1024
MOST_ROUNDS_A_NIGHT = 8
MOST_SEATINGS = 6
SMALLEST_GROUP = 3
FIGHTERS = 6
LARGEST_SWISS_6_ROUND_ROBIN = 8


@dataclass(frozen=True)
class StagePlan:
    format: str
    chosen: Mapping[str, Any] = field(default_factory=dict)
    cut: int | None = None

    @property
    def rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def settings(self) -> dict[str, Any]:
        """Those that the create form would offer, and the preset's own over them."""
        offered = {each.key: each.offered for each in self.rules.options if each.offered}
        return self.rules.with_defaults(offered | dict(self.chosen))


@dataclass(frozen=True)
class Plan:
    outline: str
    stages: Sequence[StagePlan]

    def forecast(self, players: int, minutes: float) -> Forecast:
        """A later stage's cut is never more than the field."""
        parts = (s.rules.forecast(s.cut or players, s.settings, minutes) for s in self.stages)
        return reduce(add, parts)


@dataclass(frozen=True)
class Offer:
    preset: "Preset"
    plan: Plan
    forecast: Forecast
    fits: bool

    @property
    def matches(self) -> str:
        counts = {"fewest": self.forecast.fewest, "most": self.forecast.most}
        if counts["fewest"] == counts["most"]:
            return ngettext("%(most)d match", "%(most)d matches", counts["most"]) % counts
        if not counts["fewest"]:
            return _("Up to %(most)d matches") % counts
        return _("%(fewest)d to %(most)d matches") % counts

    @property
    def length(self) -> str:
        """Rounded up to a quarter of an hour, since it is only an estimate."""
        hours, minutes = divmod(ceil(self.forecast.minutes / 15) * 15, 60)
        parts = [_("%d h") % hours] * bool(hours) + [_("%d min") % minutes] * bool(minutes)
        return " ".join(parts)


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    summary: str
    plans: Callable[[int], Iterator[Plan]]
    """For so many players, the fullest first."""
    own_hours: int | None = None

    def offer(self, players: int, hours: float) -> Offer:
        """The fullest plan that fits the hours, or else the shortest."""
        minutes = 60 * (self.own_hours or hours)
        for plan in self.plans(players):
            forecast = plan.forecast(players, minutes)
            if forecast.minutes <= minutes:
                break
        return Offer(self, plan, forecast, fits=forecast.minutes <= 60 * hours)


def _free_for_all(players: int) -> Iterator[Plan]:
    outline = _("Best of three, and two players may meet three times.")
    yield Plan(outline, [StagePlan("free-for-all")])


def _club_night(players: int) -> Iterator[Plan]:
    for rounds in range(min(players - 1 + players % 2, MOST_ROUNDS_A_NIGHT), 0, -1):
        # With rematches allowed, the night goes on if fewer come than were expected.
        settings = {"rounds": rounds, "wins_needed": 2, "allow_rematches": True}
        outline = _("%s, best of three.") % _swiss_rounds(rounds)
        yield Plan(outline, [StagePlan("swiss", settings)])


def _swiss_with_a_cut(players: int) -> Iterator[Plan]:
    cut = 8 if players > 16 else 4 if players >= 8 else 2
    # The rounds are left blank, so that they follow the number who really come.
    yield from _into_a_bracket(_swiss_rounds(rounds_for(players)), "swiss", {}, cut)


def _groups_into_a_bracket(players: int) -> Iterator[Plan]:
    # A power of two fills the bracket, and makes groups of 3 to 6.
    groups = 2 ** ((players // SMALLEST_GROUP).bit_length() - 1)
    first = ngettext("A round robin in %d group", "A round robin in %d groups", groups) % groups
    yield from _into_a_bracket(first, "round-robin", {"groups": groups}, 2 * groups)


def _into_a_bracket(
    first: str, format: str, settings: Mapping[str, Any], cut: int
) -> Iterator[Plan]:
    lengths = {
        (3, None): _("Best of five."),
        (2, 3): _("Best of three, and a final of five."),
        (2, None): _("Best of three."),
    }
    for (wins, final), length in lengths.items():
        outline = _("%(first)s, then a knockout for the top %(cut)d. %(length)s")
        bracket = {"wins_needed": wins, "final_wins_needed": final}
        yield Plan(
            outline % {"first": first, "cut": cut, "length": length},
            [
                StagePlan(format, {**settings, "wins_needed": wins}),
                StagePlan("single-elimination", bracket, cut),
            ],
        )


def _swiss_6(players: int) -> Iterator[Plan]:
    settings: dict[str, Any]
    if players <= LARGEST_SWISS_6_ROUND_ROBIN:
        laps = ceil(FIGHTERS / (players - 1))  # So that everyone has a match for each fighter.
        settings = {"meetings": laps}
        first = ngettext("Everyone meets everyone", "Everyone meets %(laps)d times", laps)
        first %= {"laps": laps}
    else:
        rounds = max(FIGHTERS, rounds_for(players))
        settings, first = {"pairing": "swiss", "rounds": rounds}, _swiss_rounds(rounds)
    for wins, outline in ((3, _("%s, best of five.")), (2, _("%s, best of three."))):
        yield Plan(outline % first, [StagePlan("swiss-6", settings | {"wins_needed": wins})])


def _tables(players: int) -> Iterator[Plan]:
    for rounds in range(MOST_SEATINGS, 0, -1):
        outline = ngettext(
            "%d seating of grand melee, about four to a table, first to two rounds.",
            "%d seatings of grand melee, about four to a table, first to two rounds.",
            rounds,
        )
        yield Plan(outline % rounds, [StagePlan("tables", {"rounds": rounds, "wins_needed": 2})])


def _swiss_rounds(count: int) -> str:
    return ngettext("%d Swiss round", "%d Swiss rounds", count) % count


PRESETS = {
    each.id: each
    for each in [
        Preset(
            "free-for-all",
            gettext_noop("24-hour free-for-all"),
            gettext_noop("People come and go, and challenge whom they like."),
            _free_for_all,
            own_hours=24,
        ),
        Preset(
            "club-night",
            gettext_noop("Club night"),
            gettext_noop("Everyone plays all evening, and latecomers can join."),
            _club_night,
        ),
        Preset(
            "swiss-top-cut",
            gettext_noop("Swiss with a top cut"),
            gettext_noop("Everyone plays every round, and the best go on to a final."),
            _swiss_with_a_cut,
        ),
        Preset(
            "groups-bracket",
            gettext_noop("Groups into a bracket"),
            gettext_noop("The best two of each small group go through."),
            _groups_into_a_bracket,
        ),
        Preset(
            "swiss-6",
            gettext_noop("Swiss-6"),
            gettext_noop("Each player must use six different fighters."),
            _swiss_6,
        ),
        Preset(
            "tables",
            gettext_noop("Multiplayer tables"),
            gettext_noop("Several to a table, and new tables at each seating."),
            _tables,
        ),
    ]
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        details = {"name": name[:40], "known": ", ".join(PRESETS)}
        raise Refused(_('There is no preset "%(name)s". Choose from %(known)s.') % details)
    return PRESETS[name]
