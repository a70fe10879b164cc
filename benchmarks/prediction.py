"""Whether a member's rating predicts later matches better than their batting average does.

python -m benchmarks.prediction
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import mean, stdev

from tournaments.standings.contests import ScoredContest
from tournaments.standings.season import Played, season_table

MEMBERS, WEEKS, MATCHES_A_WEEK, ATTENDANCE = 40, 10, 4, 0.7
SPREAD = 0.6  # Of strength, in log odds of winning a round: 65% against somebody this much weaker.
SEASONS = 300

Order = Callable[[int, float, int, Random], float]  # From badge, strength and tonight's wins.

# Neighbours in each of these orders play each other.
CLUBS: dict[str, Order] = {
    "Opponents at random": lambda badge, strength, wins, chance: chance.random(),
    "By wins that night": lambda badge, strength, wins, chance: wins + chance.random(),
    "People play their like": lambda badge, strength, wins, chance: chance.gauss(strength, SPREAD),
}


def week(strengths: list[float], order: Order, chance: Random) -> Played:
    wins = {badge: 0 for badge in range(MEMBERS) if chance.random() < ATTENDANCE}
    contests = []
    for _match in range(MATCHES_A_WEEK):
        line = sorted(wins, key=lambda each: order(each, strengths[each], wins[each], chance))
        for pair in zip(line[::2], line[1::2], strict=False):
            odds, rounds = exp(strengths[pair[0]] - strengths[pair[1]]), [0, 0]
            while max(rounds) < 2:
                rounds[chance.random() > odds / (1 + odds)] += 1
            wins[pair[rounds.index(2)]] += 1
            contests.append(ScoredContest(len(contests), pair, tuple(rounds), (rounds.index(2),)))
    return Played(dict.fromkeys(wins, 1), contests)


@dataclass(frozen=True)
class Calls:
    """The share of later matches whose winner each figure named."""

    rating: float
    average: float
    strength: float


def seasons(order: Order, count: int) -> Iterator[Calls]:
    """Each is followed by as many weeks again, with the figures frozen."""
    for seed in range(count):
        chance = Random(f"season {seed}")
        strengths = [chance.gauss(0, SPREAD) for _ in range(MEMBERS)]
        rows = season_table([week(strengths, order, chance) for _ in range(WEEKS)])
        later = [each for _ in range(WEEKS) for each in week(strengths, order, chance).contests]
        yield Calls(
            _called({row.badge: row.rating or 500 for row in rows}, later),
            _called({row.badge: row.tally.average_for_sorting for row in rows}, later),
            _called(dict(enumerate(strengths)), later),
        )


def _called(figures: dict[int, float], later: list[ScoredContest]) -> float:
    pairs = [(each.players[each.winners[0]], each.players[1 - each.winners[0]]) for each in later]
    leads = [figures.get(winner, 0) - figures.get(loser, 0) for winner, loser in pairs]
    return mean(0.5 if lead == 0 else lead > 0 for lead in leads)


def main() -> None:
    for club, order in CLUBS.items():
        calls = list(seasons(order, SEASONS))
        leads = [each.rating - each.average for each in calls]
        print(
            f"{club}: rating {mean(each.rating for each in calls):.1%}, "
            f"average {mean(each.average for each in calls):.1%}, "
            f"true strength {mean(each.strength for each in calls):.1%}, "
            f"lead {100 * mean(leads):+.2f} ± {196 * stdev(leads) / SEASONS**0.5:.2f} points"
        )


if __name__ == "__main__":
    main()
