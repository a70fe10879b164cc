"""Makes up tournaments in Challonge's shape, with none of the product's brackets."""

import json
from io import BytesIO
from itertools import combinations
from random import Random

from tournaments.shared.consequences import noting
from tournaments.transfer.challonge.services import import_tournament

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class Made:
    """A player's id is 100 and their seed."""

    def __init__(self, kind, size, state="complete", **fields):
        self.fields = {"id": 7, "name": "Club night", "tournament_type": kind, "state": state}
        self.fields |= fields
        names = [*NAMES, *(f"P{n}" for n in range(9, size + 1))][:size]
        self.people = [
            {"id": 100 + seed, "name": name, "seed": seed, "active": True, "final_rank": None}
            for seed, name in enumerate(names, 1)
        ]
        self.matches = []

    def match(self, round, one, other, winner=None, scores="", **more):
        """By seed. Without a winner or a score it has not been played."""
        ids = [seed and 100 + seed for seed in (one, other, winner)]
        state = "complete" if winner or scores else "open" if one and other else "pending"
        match = dict(zip(("player1_id", "player2_id", "winner_id"), ids, strict=True))
        match |= {"id": 1001 + len(self.matches), "round": round, "state": state}
        self.matches.append(match | {"scores_csv": scores} | more)
        return self.matches[-1]

    def ranked(self, *ranks):
        for person, rank in zip(self.people, ranks, strict=True):
            person["final_rank"] = rank
        return self

    def content(self):
        matches = Random(1).sample(self.matches, len(self.matches))
        parts = {
            "participants": [{"participant": each} for each in reversed(self.people)],
            "matches": [{"match": each} for each in matches],
        }
        return json.dumps({"tournament": self.fields | parts}, ensure_ascii=False).encode()

    def imported(self, **options):
        with noting() as self.notes:
            return import_tournament(
                file=BytesIO(self.content()), **{"slug": "cup"} | options
            ).event


def round_robin(size=3, laps=1, **fields):
    """The better seed wins 2-1."""
    made = Made("round robin", size, rr_iterations=laps, **fields)
    for number, pair in enumerate([*combinations(range(1, size + 1), 2)] * laps, 1):
        made.match(number, *pair, pair[0], "2-1")
    return made


class Bracket(Made):
    """Chance gives the winners and the drop-ins. Only the first `played` matches have results."""

    def __init__(self, kind, size, *, luck=0, played=10**6, sequential=False, **fields):
        super().__init__(f"{kind} elimination", size, **fields)
        self.rng, self.to_play, self.out = Random(luck), played, []
        line = [1]
        while len(line) < size:
            line = [seed for top in line for seed in (top, 2 * len(line) + 1 - top)]
        order = iter(range(1, size + 1))
        upper = [(next(order) if sequential else s, {}) if s <= size else None for s in line]
        drops, number = [], 0
        while len(upper) > 1:
            upper, losers = self._round(number := number + 1, upper)
            drops.append(losers)
        if kind == "double":
            self._finals(number + 1, upper[0], self._losers(drops))
        elif fields.get("hold_third_place_match") and size > 3:
            third, fourth = self._meet(0, *drops[-2])
            self.out = [*drops[:-2], [fourth], [third], drops[-1], upper]
        else:
            self.out = [*drops, upper]
        if self.fields["state"] == "complete":
            ahead = 0
            for level in reversed(self.out):
                level = [each for each in level if each]
                for seed, _link in level:
                    self.people[seed - 1]["final_rank"] = ahead + 1
                ahead += len(level)

    def _losers(self, drops):
        lower, number = drops[0], 0
        for arrivals in drops[1:]:
            for is_drop_in in (False, True):
                if is_drop_in:
                    arrivals = self.rng.sample(arrivals, len(arrivals))
                    lower = [each for pair in zip(arrivals, lower, strict=True) for each in pair]
                number -= any(a and b for a, b in zip(lower[::2], lower[1::2], strict=True))
                lower, out = self._round(number, lower)
                self.out.append(out)
        return lower[0]

    def _finals(self, number, unbeaten, survivor):
        modifier, winner, loser = self.fields.get("grand_finals_modifier"), unbeaten, survivor
        if modifier != "skip":
            winner, loser = self._meet(number, unbeaten, survivor)
        if modifier is None and (winner[0] is None or winner[0] != unbeaten[0]):
            winner, loser = self._meet(number, winner, loser)
        self.out += [[loser], [winner]]

    def _round(self, number, line):
        met = [self._meet(number, *pair) for pair in zip(line[::2], line[1::2], strict=True)]
        return [each[0] for each in met], [each[1] for each in met]

    def _meet(self, number, *sides):
        if None in sides:
            return sides[0] or sides[1], None
        sides = self.rng.sample(sides, 2)
        seeds = [seed for seed, _link in sides]
        links = {
            f"player{seat}_{key}": value
            for seat, (_seed, link) in enumerate(sides, 1)
            for key, value in link.items()
        }
        self.to_play -= 1
        outcome = seeds if self.to_play >= 0 else [None, None]
        won = self.rng.randrange(2)
        scores = ("2-1", "0-2")[won] if self.to_play >= 0 else ""
        match = self.match(number, *seeds, outcome[won], scores, **links)
        return [
            (
                outcome[won ^ lost],
                {"prereq_match_id": match["id"], "is_prereq_match_loser": bool(lost)},
            )
            for lost in (0, 1)
        ]
