"""What somebody says happened in a match, and the same once it has been checked."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.trimming import trimmed_record
from tournaments.checks.replay import check_claim, replay
from tournaments.checks.scores import (
    Contender,
    RoundScores,
    check_against_dice,
    check_against_marks,
    mirror_scores,
    read_scores,
)
from tournaments.formats.outcome import Outcome, check_outcome, read_outcome


class Depth(StrEnum):
    SEQUENCE = "sequence"
    SCORES = "scores"
    REPLAY = "replay"

    @property
    def level(self) -> int:
        return list(Depth).index(self)


@dataclass(frozen=True, slots=True)
class Submission:
    """As it was typed, from the side of the player who is named first."""

    result: str = ""
    scores: str = ""
    record: Any = None
    record_seat: int | None = None
    player_fighter: str = ""
    opponent_fighter: str = ""
    time: str = ""


@dataclass(frozen=True, slots=True)
class Checked:
    outcome: Outcome
    scores: RoundScores = ()
    depth: Depth = Depth.SEQUENCE
    record: Any = None
    note: str = ""  # Why scores that were given could not be checked.
    may_have_record: bool = field(default=True, compare=False)  # Not if a fighter has no recipe.

    def seen_from(self, seat: int) -> "Checked":
        if not seat:
            return self
        return replace(self, outcome=self.outcome.mirrored(), scores=mirror_scores(self.scores))

    @property
    def fullness(self) -> tuple:
        """Of accounts that agree, the fullest counts: a record, then scores, then marks."""
        marks = self.outcome.marks
        return self.depth.level, sum(map(bool, self.scores)), len(marks), marks

    def agrees_with(self, other: object) -> bool:
        return isinstance(other, Checked) and self.outcome.agrees_with(other.outcome)

    def bears_out(self, other: object) -> bool:
        """Whether it has the very marks of the other account, and any scores that it gives."""
        if not isinstance(other, Checked):
            return False
        return self.outcome == other.outcome and other.scores in ((), self.scores)

    def scores_differ(self, other: "Checked") -> bool:
        """In a round that both noted. Tied rounds count for nothing, so may be left out."""
        mine, theirs = (each.scores_by_round for each in (self, other))
        if self.outcome.marks and other.outcome.marks:
            return any(a and b and a != b for a, b in zip(mine, theirs, strict=False))
        fewer, more = sorted((Counter(filter(None, each)) for each in (mine, theirs)), key=len)
        return all(mine) and all(theirs) and bool(fewer - more)

    @property
    def scores_by_round(self) -> RoundScores:
        """For the rounds that somebody won."""
        return tuple(pair for pair in self.scores if not pair or pair[0] != pair[1])


def check_submission(
    submission: Submission,
    mine: Contender | None,
    theirs: Contender | None,
    *,
    wins_needed: int,
    paired: bool,
) -> Checked:
    """Checks as deeply as what was sent allows. A fighter whose dice are unknown is None."""
    if submission.record is not None:
        return _check_record(submission, mine, theirs, wins_needed)

    outcome = read_outcome(submission.result)
    check_outcome(outcome, wins_needed=wins_needed, paired=paired)
    scores = read_scores(submission.scores)
    if not any(scores):
        return Checked(outcome)
    if outcome.is_forfeit:
        raise Refused(_("A forfeit has no rounds, so it cannot have scores."))
    check_against_marks(scores, outcome)
    if mine and theirs:
        unchecked = check_against_dice(scores, mine, theirs, outcome.marks)
    else:
        unchecked = _("The scores were not checked, since a fighter's dice are not known.")
    return Checked(outcome, scores, Depth.SEQUENCE if unchecked else Depth.SCORES, note=unchecked)


def require_depth(checked: Checked, required: str) -> None:
    """Scores that could not be checked still meet a demand for scores."""
    if not checked.outcome.won + checked.outcome.lost or checked.depth is Depth.REPLAY:
        return
    if required == Depth.REPLAY and checked.may_have_record:
        raise Refused(
            _("This event needs a game record with each result. Attach one, or use the dice table.")
        )
    if required == Depth.SCORES and not (checked.scores and all(checked.scores)):
        raise Refused(_("This event needs each round's scores with the result, like 42:31.5."))


def _check_record(
    submission: Submission, mine: Contender | None, theirs: Contender | None, wins_needed: int
) -> Checked:
    if not (mine and theirs):
        raise Refused(_("A game record can be checked only when both fighters' dice are known."))
    outcome, scores = replay(
        submission.record, mine, theirs, wins_needed=wins_needed, seat=submission.record_seat
    )
    if submission.result.strip():
        check_claim(read_outcome(submission.result), outcome)
    claimed_scores = zip(read_scores(submission.scores), scores, strict=False)
    for number, (claimed, replayed) in enumerate(claimed_scores, start=1):
        if claimed and replayed and claimed != replayed:
            raise Refused(_("The scores for round %d are not those in the game record.") % number)
    return Checked(outcome, scores, Depth.REPLAY, trimmed_record(submission.record))
