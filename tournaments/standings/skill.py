"""The rating that a member carries from event to event: Weng and Lin's, from openskill.

An event's own rating (`rating.py`) has no order of play and no tables, so it cannot be carried.
"""

from collections import Counter
from math import prod
from typing import Any

from tournaments.formats.history import Badge
from tournaments.standings.contests import ScoredContest

AVERAGE, SCALE = 500, 25
SETTLES_AFTER = 10  # Matches. Until then a rating is provisional.
# In openskill's units. Dice decide much of a round, so one says less than its defaults assume.
DOUBT, LUCK, DRIFT = 6.0, 6.0, 0.08


class Skills:
    """Everyone's rating so far. Give it the matches in the order played."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce  # Only a series needs it.

        # Its default `gamma` keeps ratings jumpy for longer than a season lasts.
        self._model = PlackettLuce(mu=0, sigma=DOUBT, beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
        self._beliefs: dict[Badge, Any] = {}
        self._matches: Counter[Badge] = Counter()

    def rating(self, badge: Badge) -> int | None:
        belief = self._beliefs.get(badge)
        return None if belief is None else AVERAGE + round(SCALE * belief.mu)

    def is_provisional(self, badge: Badge) -> bool:
        return self._matches[badge] < SETTLES_AFTER

    def learn(self, contest: ScoredContest) -> None:
        """Each round is judged by the ratings before the match, so their order does not matter."""
        model = self._model
        before = [self._beliefs.get(badge) or model.rating() for badge in contest.players]
        rated = [
            (times, model.rate([[model.rating(b.mu, b.sigma)] for b in before], ranks=ranks))
            for times, ranks in _finishes(contest)
        ]
        for seat, (badge, old) in enumerate(zip(contest.players, before, strict=True)):
            self._beliefs[badge] = model.rating(
                old.mu + sum(times * (new[seat][0].mu - old.mu) for times, new in rated),
                old.sigma * prod((new[seat][0].sigma / old.sigma) ** times for times, new in rated),
            )
            self._matches[badge] += 1


def _finishes(contest: ScoredContest) -> list[tuple[int, list[float]]]:
    """Orders of finishing, and how often each happened: a duel's rounds, or a table as a whole."""
    if len(contest.players) == 2 and any(contest.rounds_won):
        won, lost = contest.rounds_won
        return [(won, [0, 1]), (lost, [1, 0])]
    merits = [contest.merit(seat) for seat in range(len(contest.players))]
    return [(1, [sum(other > merit for other in merits) for merit in merits])]
