"""What a bot has to decide. Only the move has no default."""

import random
from abc import ABC, abstractmethod

from brawlboard.core.i18n import gettext as _
from games.engine import Illegal, Lineup, Match, Move, Phase, Round, Sizes
from games.engine.contest import Contest, Reaction
from games.engine.lineups import RESERVE
from games.engine.reading import Json
from games.engine.rulebook import Rule

SIZE_ATTEMPTS = 2000
MOVES_CONSIDERED = 5000  # Twenty hand-written dice can have millions of Skill attacks.


class Bot(Rule, ABC):
    """A bot keeps no state, and takes all its luck from `rng`, so a seed repeats a game."""

    id: str

    def decide(self, match: Match, seat: int, rng: random.Random) -> Json:
        """A legal decision for `Match.apply`, whatever is awaited from `seat`."""
        if match.phase is Phase.MOVE and match.round:
            return self.choose_move(match.round, rng).as_json()
        if match.phase is Phase.REACTION and match.contest:
            reaction = self.choose_reaction(match.contest, seat, rng)
            if reaction is None:
                return {"type": "decline"}
            return {"type": "focus" if reaction.focus else "chance", **reaction.as_json()}
        if match.phase is Phase.SIZES:
            return {"type": "sizes", **self.choose_sizes(match.game.lineups[seat], rng).as_json()}
        if match.phase is Phase.RESERVE:
            return {"type": "reserve", "die": self.choose_reserve(match.game.lineups[seat], rng)}
        if match.phase is Phase.AUXILIARY:
            accept = match.game.may_accept_auxiliary(seat) and self.wants_auxiliary(rng)
            return {"type": "auxiliary", "accept": accept}
        return {"type": "roll"}

    @abstractmethod
    def choose_move(self, state: Round, rng: random.Random) -> Move:
        """A legal move for the mover, with its Fire and Turbo choices made."""

    def wants_auxiliary(self, rng: random.Random) -> bool:
        return True

    def choose_reserve(self, lineup: Lineup, rng: random.Random) -> int | None:
        """The largest Reserve die."""
        waiting = lineup.waiting(RESERVE)
        return max(waiting, key=lambda index: waiting[index].size)

    def choose_sizes(self, lineup: Lineup, rng: random.Random) -> Sizes:
        """Any sizes that the fighter is allowed, all equally likely."""
        letters, options = lineup.swing_choices, lineup.option_choices
        for _attempt in range(SIZE_ATTEMPTS):
            swing = {letter: rng.choice(sizes) for letter, sizes in letters.items()}
            sizes = Sizes(swing, tuple(map(rng.choice, options)))
            try:
                lineup.sized(sizes)
            except Illegal:
                continue
            return sizes
        raise Illegal(_("No sizes were found that %(name)s may play.") % {"name": lineup.name})

    def choose_reaction(self, contest: Contest, seat: int, rng: random.Random) -> Reaction | None:
        """Turn down a single die as little as wins, or else try the highest Chance die."""
        for index, values in contest.focus_dice(seat).items():
            for value in reversed(values):
                if contest.focus_wins(seat, ((index, value),)):
                    return Reaction(focus=((index, value),))
        dice = contest.sides[seat].dice
        chances = contest.chance_dice(seat)
        return Reaction(chance=max(chances, key=lambda i: dice[i].value)) if chances else None
