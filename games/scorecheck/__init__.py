"""Could these fighters end their rounds on these scores? docs/score-check.md explains."""

from games.scorecheck.check import check_match, check_scores
from games.scorecheck.table import check_points
from games.scorecheck.verdicts import ScoreCheck, Scores, format_score

__all__ = ["ScoreCheck", "Scores", "check_match", "check_points", "check_scores", "format_score"]
