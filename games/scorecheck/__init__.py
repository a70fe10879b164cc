"""Could these two fighters end a round on this pair of scores? docs/score-check.md explains."""

from games.scorecheck.check import ScoreCheck, Scores, check_scores, format_score

__all__ = ["ScoreCheck", "Scores", "check_scores", "format_score"]
