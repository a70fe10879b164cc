"""A Swiss round as somebody has written it out, checked against the stage."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, Refused
from tournaments.files.rows import Row, RowProblems, read_number
from tournaments.formats.history import Badge, History
from tournaments.formats.paired import Fixture, latest_round
from tournaments.formats.pairing.field import BYE, Field, Pair, bye_in
from tournaments.formats.pairing.reasons import Why
from tournaments.formats.swiss import field_of, fixture_for
from tournaments.models import Entry, Stage
from tournaments.names import player_key
from tournaments.shared.queries.players import Roster

NAMED = 20
NO_OPPONENT = ("", "-", "bye")
LAST_ROUND = 999


def given_round(
    stage: Stage, history: History, rows: Sequence[Row]
) -> tuple[list[Fixture], list[str]]:
    """The next round's matches in the order given, and what the organizer should know of them."""
    if not stage.takes_given_pairings:
        raise Conflict(_("Only a Swiss round can be paired by hand."))
    number = latest_round(history) + 1
    seating, problems = _Seating(stage, history, field_of(history, number)), RowProblems()
    for row in _rows_of_round(rows, number):
        with problems.noting(row):
            seating.take(row)
    problems.raise_if_any()
    seating.check_nobody_is_left_out()
    fixtures = [fixture_for(pair, Why.BY_HAND, number, history) for pair in seating.pairs]
    return sorted(fixtures, key=lambda each: len(each.players) == 1), list(seating.cautions())


def _rows_of_round(rows: Sequence[Row], number: int) -> list[Row]:
    """A sheet may hold the whole event. A blank round is that of the row above."""
    by_round: dict[int, list[Row]] = {}
    current, problems = number, RowProblems()
    for row in rows:
        with problems.noting(row):
            current = read_number(row["round"], "round", LAST_ROUND) or current
            by_round.setdefault(current, []).append(row)
    problems.raise_if_any()
    if by_round and number not in by_round:
        problem = _("Round %(next)d is next, and these pairings are for round %(given)s.")
        raise Conflict(problem % {"next": number, "given": ", ".join(map(str, by_round))})
    return by_round.get(number, [])


class _Seating:
    def __init__(self, stage: Stage, history: History, field: Field) -> None:
        self.roster, self.field = Roster(stage.event), field
        self.allows_rematches = history.settings["allow_rematches"]
        self.pairs: list[Pair] = []
        self.seated: dict[Badge, tuple[Badge, Row]] = {}  # Each one's opponent, and where.

    def take(self, row: Row) -> None:
        one, named = self._player(row["player"]), player_key(row["opponent"])
        is_bye = named in NO_OPPONENT and named not in self.roster.by_key
        other = BYE if is_bye else self._player(row["opponent"])
        if one == other:
            raise Refused(_("%s cannot be their own opponent.") % self._label(one))
        if one in self.seated and self.seated[one][0] == other:
            return  # A list by name has each match twice.
        for badge in (one, other):
            if badge != BYE and badge in self.seated:
                details = {"name": self._label(badge), "row": self.seated[badge][1].number}
                raise Refused(_("%(name)s is paired already, in row %(row)d.") % details)
        if other in self.seated:
            problem = _("%(name)s has no opponent, and %(holder)s has the bye already.")
            holder = self._label(self.seated[BYE][0])
            raise Refused(problem % {"name": self._label(one), "holder": holder})
        if self.field.meetings(one, other) and not self.allows_rematches:
            problem = _(
                "%s have met, so that would be a rematch. If it is meant, allow rematches in the "
                "settings (allow_rematches=true)."
            )
            raise Refused(problem % self._both((one, other)))
        self.pairs.append((one, other))
        self.seated |= {one: (other, row), other: (one, row)}

    def check_nobody_is_left_out(self) -> None:
        if missing := [badge for badge in self.field.players if badge not in self.seated]:
            names = ", ".join(map(self._label, missing[:NAMED])) + ("…" if missing[NAMED:] else "")
            problem = _(
                "These players are left out: %s. Give each an opponent or the bye, or drop "
                "whoever has gone."
            )
            raise Refused(problem % names)

    def cautions(self) -> Iterator[str]:
        for pair in self.pairs:
            if self.field.meetings(*pair):
                yield _("%s have a rematch.") % self._both(pair)
            elif self.field.are_clubmates(*pair):
                yield _("%s are of the same club.") % self._both(pair)
        bye = bye_in(self.pairs)
        if bye is not None and self.field.byes.get(bye):
            yield _("%s has had a bye before.") % self._label(bye)

    def _player(self, text: str) -> Badge:
        is_number = text.isdecimal() and player_key(text) not in self.roster.by_key
        entry = self.roster.find(f"#{text}" if is_number else text)
        if entry.badge not in self.field.points:
            raise Refused(_why_not_playing(entry) % self.roster.label(entry))
        return entry.badge

    def _label(self, badge: Badge) -> str:
        return self.roster.label(self.roster.by_badge[badge])

    def _both(self, pair: Pair) -> str:
        return _(" and ").join(map(self._label, pair))


def _why_not_playing(entry: Entry) -> str:
    if not entry.active:
        return _("%s has dropped out. The desk can reinstate them.")
    return _("%s is not in this stage.") if entry.checked_in else _("%s has not checked in.")
