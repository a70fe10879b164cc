"""Checks what somebody says happened at a table, replaying the game if they send its record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import ngettext
from games.engine import RoundResult, Verdict, referee_game
from games.engine.recorded import read_heading, read_options
from games.engine.trimming import trimmed_record
from games.engine.wargame import read_terms
from games.scorecheck import check_points
from tournaments.checks.replay import explain_verdict, plays_like
from tournaments.checks.scores import Contender, heed
from tournaments.checks.submission import Depth, Submission
from tournaments.formats.multiplayer.notation import FindSeat, read_result
from tournaments.formats.multiplayer.report import RoundReport, TableReport, judge
from tournaments.formats.multiplayer.terms import TableTerms


@dataclass(frozen=True, slots=True)
class CheckedTable:
    report: TableReport
    depth: Depth = Depth.SEQUENCE
    record: Any = None
    note: str = ""  # Why points that were given could not be checked.
    may_have_record: bool = field(default=True, compare=False)  # Not if a fighter has no recipe.

    def seen_from(self, seat: int) -> "CheckedTable":
        """A table reads the same from every seat."""
        return self

    @property
    def fullness(self) -> tuple:
        """Points count in the standings, so more of them beat fewer that could be checked."""
        return self.depth is Depth.REPLAY, self.report.detail, self.depth.level

    def agrees_with(self, other: object) -> bool:
        return isinstance(other, CheckedTable) and self.report.agrees_with(other.report)

    def bears_out(self, other: object) -> bool:
        return isinstance(other, CheckedTable) and self.report == other.report


@dataclass(frozen=True)
class SeatedPlayers:
    """Who is at the table, in seat order. A fighter is None when the player entered with none."""

    names: Sequence[str]
    fighters: Sequence[Contender | None]
    find: FindSeat


def check_table(submission: Submission, terms: TableTerms, company: SeatedPlayers) -> CheckedTable:
    def typed() -> TableReport:
        said = read_result(submission.result, len(company.names), company.find)
        return judge(terms, company.names, *said)

    if submission.scores.strip():
        raise Refused(_("A table's points go in its result, as in 42 31.5 20; 18 40 33."))
    if submission.record is None:
        return CheckedTable(typed())
    replayed = _replay(submission.record, terms, company)
    if submission.result.strip() and not typed().agrees_with(replayed):
        problem = _("The game record gives other rounds than those reported. It ends %s.")
        raise Refused(problem % replayed)
    return CheckedTable(replayed, Depth.REPLAY, trimmed_record(submission.record))


def require_table_depth(checked: CheckedTable, required: str) -> None:
    if checked.depth is Depth.REPLAY:
        return
    if required == Depth.REPLAY and checked.may_have_record:
        raise Refused(
            _("This event needs a game record with each result. Attach one, or use the dice table.")
        )
    if required == Depth.SCORES and not checked.report.has_all_points:
        raise Refused(_("This event needs everyone's points for each round."))


def check_table_points(
    checked: CheckedTable, terms: TableTerms, company: SeatedPlayers
) -> CheckedTable:
    """Refuses typed points that the fighters cannot reach."""
    report = checked.report
    if checked.depth is Depth.REPLAY or not report.has_points:
        return checked
    fighters = list(filter(None, company.fighters))
    if terms.is_wargame:
        note = _(
            "The scores were not checked, since a wargame's fighters are drafted at the table."
        )
    elif len(fighters) < len(company.fighters):
        note = _("The scores were not checked, since a fighter's dice are not known.")
    else:
        rounds = [(each.winner, each.half_points) for each in report.rounds]
        note = heed(check_points(fighters, rounds, variant=terms.variant.id, options=terms.options))
    return replace(checked, depth=Depth.SEQUENCE if note else Depth.SCORES, note=note)


def _replay(record: Any, terms: TableTerms, company: SeatedPlayers) -> TableReport:
    verdict = referee_game(record)
    if not verdict.valid:
        raise Refused(explain_verdict(verdict))
    if verdict.winner is None:
        raise Refused(_("The recorded game was cancelled, and has no winner."))
    if len(record["players"]) != len(company.names):
        problem = _("The game record is for %(recorded)d players, and this table seats %(seats)d.")
        raise Refused(problem % {"recorded": len(record["players"]), "seats": len(company.names)})
    _check_terms(record, terms, len(company.names))
    if not terms.is_wargame:  # Its fighters are drafted at the table.
        _check_fighters(record["players"], company)
    return judge(terms, company.names, [_round(each) for each in verdict.rounds], _winners(verdict))


def _check_terms(record: Any, terms: TableTerms, seats: int) -> None:
    if (record.get("variant") or "duel") != terms.variant.id:
        raise Refused(_("The game record must be of this event's variant, %s.") % terms.title)
    if set(read_options(record)) != set(terms.options):
        options = ", ".join(terms.options) or _("none")
        raise Refused(_("The game record must have this event's options: %s.") % options)
    if terms.is_wargame:
        if read_terms(record) != terms.battle(seats):
            raise Refused(_("The game record must have this event's table, squads and vetoes."))
    elif terms.fixed_rounds(seats) is None:
        wins = read_heading(record).rules.wins_needed
        if wins != terms.wins_needed:
            problem = ngettext(
                "The recorded game was played to %(wins)d win, and this event needs %(need)d.",
                "The recorded game was played to %(wins)d wins, and this event needs %(need)d.",
                wins,
            )
            raise Refused(problem % {"wins": wins, "need": terms.wins_needed})


def _check_fighters(players: Sequence[Any], company: SeatedPlayers) -> None:
    seated = zip(players, company.names, company.fighters, strict=True)
    for number, (player, name, fighter) in enumerate(seated, 1):
        recorded = (player.get("fighter") or "", player["recipe"])
        if fighter and not plays_like(recorded, fighter):
            problem = _(
                "Seat %(number)d in the game record has %(recorded)s, but %(name)s sits there with "
                "%(own)s. The record must list the players in seat order."
            )
            details = {"recorded": " ".join(recorded).strip(), "own": " ".join(fighter)}
            raise Refused(problem % (details | {"number": number, "name": name}))


def _round(result: RoundResult) -> RoundReport:
    """A surrendered round has no final scores."""
    return RoundReport(result.winner, result.half_points if result.surrendered is None else ())


def _winners(verdict: Verdict) -> list[int]:
    return [verdict.winner] if isinstance(verdict.winner, int) else verdict.winner or []
