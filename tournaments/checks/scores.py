"""Each round's points, as in `42:31.5 20:38 -`, and whether the dice can produce them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.scorecheck import ScoreCheck, Scores, check_match, format_score
from tournaments.formats.outcome import MAX_ROUNDS, Ending, Outcome

Contender = tuple[str, str]  # A fighter's name and recipe.
RoundScores = tuple[Scores | None, ...]  # None for a round that was surrendered or not noted.

_NUMBER = r"-?(?:[0-9]{1,5}(?:\.[0-9]{1,3})?|\.5)"
_PAIR = re.compile(f"({_NUMBER}):({_NUMBER})")
_AS_TYPED = str.maketrans({"−": "-", "–": "-", "—": "-", "½": ".5", "：": ":"})
_CLOCK_TIME = re.compile(r"\d+:\d\d:\d\d")


def read_scores(text: str) -> RoundScores:
    text = re.sub(r" ?: ?", ":", " ".join(text.translate(_AS_TYPED).split()))
    if _CLOCK_TIME.search(text):
        problem = _(
            'The scores "%s" have been turned into a time by a spreadsheet. '
            "Format the column as text and type them again."
        )
        raise Refused(problem % text[:40])
    words = [pair for word in text.replace(";", " ").split() for pair in _pairs_in(word)]
    if len(words) > MAX_ROUNDS:
        raise Refused(_("A match has at most %(most)d rounds.") % {"most": MAX_ROUNDS})
    return tuple(map(_read_pair, words))


def write_scores(scores: RoundScores) -> str:
    return " ".join(":".join(map(format_score, pair)) if pair else "-" for pair in scores)


def mirror_scores(scores: RoundScores) -> RoundScores:
    return tuple((pair[1], pair[0]) if pair else None for pair in scores)


def check_against_marks(scores: RoundScores, outcome: Outcome) -> None:
    """Refuses scores that tell another story than the result does."""
    if not outcome.marks:
        return _check_against_count(scores, outcome)
    if len(scores) != len(outcome.marks):
        problem = _(
            "%(result)s has %(rounds)d rounds, but there are scores for %(given)d. Give a pair "
            "for each round, tied ones too, or - for one that was not noted."
        )
        details = {"result": outcome, "rounds": len(outcome.marks), "given": len(scores)}
        raise Refused(problem % details)
    for number, (pair, mark) in enumerate(zip(scores, outcome.marks, strict=True), start=1):
        if pair and _mark(pair) != mark:
            problem = _("Round %(round)d is marked %(mark)s, but the scores %(pair)s say %(said)s.")
            raise Refused(
                problem
                % {
                    "round": number,
                    "mark": mark,
                    "pair": write_scores((pair,)),
                    "said": _mark(pair),
                }
            )
    return None


def check_against_dice(
    scores: RoundScores, mine: Contender, theirs: Contender, marks: str = ""
) -> str:
    """Refuses scores that the fighters cannot reach. Returns why they went unchecked, if so."""
    return heed(check_match(mine, theirs, scores, marks))


def heed(verdict: ScoreCheck) -> str:
    """Raises its refusal, or returns why nothing was checked, if so."""
    if not verdict.possible:
        details = {"round": verdict.round, "reason": verdict.reason}
        raise Refused(_("Round %(round)d: %(reason)s") % details)
    return verdict.reason


def _pairs_in(word: str) -> Iterable[str]:
    """A comma is a decimal point inside one pair, and otherwise stands between pairs."""
    word = word.strip(",")
    return [word.replace(",", ".")] if word.count(":") == 1 else filter(None, word.split(","))


def _read_pair(word: str) -> Scores | None:
    if word == "-":
        return None
    if found := _PAIR.fullmatch(word):
        return Fraction(found[1]), Fraction(found[2])
    raise Refused(_('"%s" is not a pair of scores. Write them like 42:31.5.') % word[:40])


def _mark(pair: Scores) -> str:
    return "T" if pair[0] == pair[1] else "W" if pair[0] > pair[1] else "L"


def _check_against_count(scores: RoundScores, outcome: Outcome) -> None:
    marks = "".join(_mark(pair) if pair else "-" for pair in scores)
    missing_wins, missing_losses = outcome.won - marks.count("W"), outcome.lost - marks.count("L")
    adds_up = min(missing_wins, missing_losses) >= 0
    adds_up &= missing_wins + missing_losses <= marks.count("-")
    if adds_up and outcome.ending is Ending.PLAYED:
        decider, missing = ("W", missing_wins) if outcome.winner == 0 else ("L", missing_losses)
        adds_up = marks[-1] == decider or (marks[-1] == "-" and missing > 0)
    if not adds_up:
        details = {"scores": write_scores(scores)[:80], "marks": marks[:40], "result": outcome}
        problem = _("The scores %(scores)s read as %(marks)s, which is not a %(result)s match.")
        raise Refused(problem % details)
