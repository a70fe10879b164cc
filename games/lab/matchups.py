"""Everybody against everybody, and one newcomer against everybody."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.reading import Json
from games.lab.duels import Pairing
from games.lab.rates import is_settled, leaning, rate
from games.lab.study import Answers, Fighter, Job, Study, named

MOST_FIGHTERS = 160  # The largest published set has 153.
MATCHES_IN_ALL, FEWEST_MATCHES, MOST_MATCHES = 1500, 20, 400  # Unless a number is asked for.


@dataclass(frozen=True, kw_only=True)
class _AmongFighters(Study):
    fighters: tuple[Fighter, ...]
    wins_needed: int = 3

    def _check(self, fewest: int) -> None:
        if not fewest <= len(self.fighters) <= MOST_FIGHTERS:
            message = _("Choose from %(fewest)d to %(most)d different fighters, not %(count)d.")
            numbers = {"fewest": fewest, "most": MOST_FIGHTERS, "count": len(self.fighters)}
            raise Refused(message % numbers)
        for pairing in self.pairings.values():
            try:
                pairing.game  # noqa: B018 - Lining the two up is the check.
            except Refused as refusal:
                message = _("%(first)s cannot play %(second)s. %(cause)s")
                words = {"first": pairing.first[0], "second": pairing.second[0], "cause": refusal}
                raise Refused(message % words) from None

    @abstractmethod
    def _pairs(self) -> list[tuple[Fighter, Fighter]]: ...

    @cached_property
    def pairings(self) -> dict[tuple[Fighter, Fighter], Pairing]:
        return {pair: Pairing(*pair, self.player, self.wins_needed) for pair in self._pairs()}

    @cached_property
    def matches(self) -> int:
        """For each pair."""
        share = MATCHES_IN_ALL // max(1, len(self.pairings))
        return self.trials or min(max(FEWEST_MATCHES, share), MOST_MATCHES)

    def jobs(self) -> list[Job]:
        return [
            job
            for pair, pairing in self.pairings.items()
            for job in pairing.jobs(pair, self.matches, self.seed)
        ]

    def _wins(self, answers: Answers, fighter: Fighter, rival: Fighter) -> float:
        if (fighter, rival) in answers:
            return float(sum(answers[fighter, rival]))
        return self.matches - float(sum(answers[rival, fighter]))

    def _method(self) -> Json:
        return {"matches": self.matches, "wins_needed": self.wins_needed, "player": self.player}


@dataclass(frozen=True, kw_only=True)
class Matchups(_AmongFighters):
    kind = "matchups"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check(fewest=2)

    def _pairs(self) -> list[tuple[Fighter, Fighter]]:
        return list(combinations(self.fighters, 2))

    def report(self, answers: Answers) -> Json:
        """Fighters best first. `against` is in that order too, with None for the fighter itself."""
        wins = {
            fighter: {
                rival: self._wins(answers, fighter, rival)
                for rival in self.fighters
                if rival != fighter
            }
            for fighter in self.fighters
        }
        overall = {
            fighter: rate(sum(won.values()), len(won) * self.matches)
            for fighter, won in wins.items()
        }
        ranked = sorted(self.fighters, key=lambda fighter: -overall[fighter]["chance"])
        rows = named(ranked)
        for fighter, row in zip(ranked, rows, strict=True):
            won = wins[fighter]
            against = [rate(won[each], self.matches) if each in won else None for each in ranked]
            row |= {**overall[fighter], "against": against}
        return {**self._method(), "fighters": rows}


@dataclass(frozen=True, kw_only=True)
class Check(_AmongFighters):
    kind = "check"
    newcomer: Fighter

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check(fewest=1)

    def _pairs(self) -> list[tuple[Fighter, Fighter]]:
        return [(self.newcomer, fighter) for fighter in self.fighters]

    def report(self, answers: Answers) -> Json:
        wins = [self._wins(answers, self.newcomer, fighter) for fighter in self.fighters]
        overall = rate(sum(wins), len(wins) * self.matches)
        against = [
            fighter | rate(won, self.matches)
            for fighter, won in zip(named(self.fighters), wins, strict=True)
        ]
        return {
            **self._method(),
            **named([self.newcomer])[0],
            **overall,
            "verdict": ("fair", "strong", "weak")[leaning(overall)],
            "settled": is_settled(overall),
            "against": sorted(against, key=lambda each: -each["chance"]),
        }
