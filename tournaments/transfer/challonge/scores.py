"""A match's result, as its player 1 saw it. The winner that Challonge names decides."""

import re
from dataclasses import replace

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.formats.outcome import MAX_ROUNDS, Ending, Outcome
from tournaments.transfer.challonge.reading import ChallongeMatch

_SET = re.compile(r"\s*(-?[0-9]{1,9})\s*-\s*(-?[0-9]{1,9})\s*")

Sets = list[tuple[int, int]]


def outcome_of(match: ChallongeMatch) -> Outcome:
    sets, seat = _sets(match), _winning_seat(match)
    if match.forfeited or _has_disqualification(sets):
        if seat is not None:
            return Outcome(ending=Ending.FORFEIT_WIN).seen_from(seat)
        if not any(max(each) >= 0 for each in sets):
            return Outcome(ending=Ending.DOUBLE_FORFEIT)
    elif (score := _score(sets)).winner == seat:
        return score
    elif seat is not None:
        return Outcome(ending=Ending.UNSCORED_WIN).seen_from(seat)
    problem = _('Match %(match)d has the score "%(score)s" but no winner. Name one on Challonge.')
    raise Refused(problem % {"match": match.id, "score": match.scores_csv[:40]})


def loses_its_score(match: ChallongeMatch) -> bool:
    """Whether a score was recorded that does not bear out the winner."""
    outcome = outcome_of(match)
    return bool(_sets(match)) and not (outcome.has_score or outcome.is_forfeit)


def _winning_seat(match: ChallongeMatch) -> int | None:
    named = {match.winner_id, match.loser_id} - {None}
    if not named:
        return None
    if not named <= set(match.players):
        raise Refused(_("Match %d names a winner or a loser who was not in it.") % match.id)
    if match.winner_id is None:
        return int(match.loser_id == match.player1_id)
    return match.players.index(match.winner_id)


def _sets(match: ChallongeMatch) -> Sets:
    """Without any at 0-0, which is how Challonge shows one that nobody filled in."""
    found = [_SET.fullmatch(text) for text in match.scores_csv.split(",") if text.strip()]
    if not all(found) or len(found) > MAX_ROUNDS:
        problem = _('Match %(match)d has the score "%(score)s", which is not like 2-1 or 1-3,3-0.')
        raise Refused(problem % {"match": match.id, "score": match.scores_csv[:40]})
    sets = [(int(each[1]), int(each[2])) for each in filter(None, found)]
    return [each for each in sets if any(each)]


def _has_disqualification(sets: Sets) -> bool:
    return any(min(each) < 0 for each in sets)


def _score(sets: Sets) -> Outcome:
    """A single pair counts rounds. Of several, each is a round. Level is a draw, as on time."""
    if len(sets) == 1 and max(sets[0]) <= MAX_ROUNDS:
        score = Outcome(*sets[0])
    else:
        score = Outcome.of_marks("".join("W" if a > b else "L" if a < b else "T" for a, b in sets))
    return replace(score, ending=Ending.TIME) if score.is_draw else score
