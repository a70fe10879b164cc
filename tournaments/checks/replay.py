"""Taking a result from a game record, by replaying every move."""

from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import ngettext
from fighters.recipes import parse_recipe
from games.engine import Verdict, referee_game, special_for
from tournaments.checks.scores import Contender, RoundScores
from tournaments.formats.outcome import Outcome


def replay(
    record: Any, mine: Contender, theirs: Contender, *, wins_needed: int, seat: int | None = None
) -> tuple[Outcome, RoundScores]:
    """The result and scores as `mine` saw them. `seat` settles a match between equal fighters."""
    verdict = referee_game(record)
    if not verdict.valid:
        raise Refused(explain_verdict(verdict))
    if record.get("variant", "duel") != "duel" or record.get("options"):
        raise Refused(_("The game record must be of a plain duel."))
    if verdict.winner is None:
        raise Refused(_("The recorded game was cancelled, and has no winner."))

    seat = _find_seat(record["players"], mine, theirs, seat)
    marks = {None: "T", seat: "W", 1 - seat: "L"}
    outcome = Outcome.of_marks("".join(marks[each.winner] for each in verdict.rounds))
    if (wins := max(outcome.won, outcome.lost)) != wins_needed:
        problem = ngettext(
            "The recorded game was played to %(wins)d win, and this event needs %(need)d.",
            "The recorded game was played to %(wins)d wins, and this event needs %(need)d.",
            wins,
        )
        raise Refused(problem % {"wins": wins, "need": wins_needed})
    scores = tuple(
        (each.scores[seat], each.scores[1 - seat]) if each.surrendered is None else None
        for each in verdict.rounds
    )
    return outcome, scores


def check_claim(claimed: Outcome, replayed: Outcome) -> None:
    if claimed.agrees_with(replayed):
        return
    details: dict[str, object] = {"claimed": claimed, "replayed": replayed}
    pairs = enumerate(zip(claimed.marks, replayed.marks, strict=False), start=1)
    details["round"] = next((number for number, (one, other) in pairs if one != other), None)
    if details["round"] is None:
        raise Refused(_("The game record gives %(replayed)s, not %(claimed)s.") % details)
    problem = _(
        "The game record gives %(replayed)s, not %(claimed)s. They first differ in round "
        "%(round)d, which goes to the higher score after its last move."
    )
    raise Refused(problem % details)


def explain_verdict(verdict: Verdict) -> str:
    if verdict.round is None:
        return _("The game record was refused: %(reason)s") % {"reason": verdict.reason}
    details = {"round": verdict.round + 1, "reason": verdict.reason}
    if verdict.move is None:
        return _("The game record was refused in round %(round)d: %(reason)s") % details
    details["move"] = verdict.move + 1
    return _("The game record was refused in round %(round)d, move %(move)d: %(reason)s") % details


def _find_seat(players: list[dict], mine: Contender, theirs: Contender, given: int | None) -> int:
    recorded = [(player.get("fighter") or "", player["recipe"]) for player in players]
    fitting = [
        seat
        for seat in ((0, 1) if given is None else (given,))
        if plays_like(recorded[seat], mine) and plays_like(recorded[1 - seat], theirs)
    ]
    if not fitting:
        names = [" ".join(fighter).strip() for fighter in (*recorded, mine, theirs)]
        problem = _(
            "The game record is of %(a)s against %(b)s, but this match is %(c)s against %(d)s."
        )
        raise Refused(problem % dict(zip("abcd", names, strict=True)))
    return next((seat for seat in fitting if recorded[seat][0] == mine[0]), fitting[0])


def plays_like(one: Contender, other: Contender) -> bool:
    same_dice = str(parse_recipe(one[1])) == str(parse_recipe(other[1]))
    return same_dice and special_for(one[0]) == special_for(other[0])
