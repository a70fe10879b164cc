"""A round in play: state, move and dice in, new state out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.dice import assemble, replaced
from games.engine.errors import Illegal
from games.engine.legality import attacks_between, must_attack
from games.engine.moves import PASS, PICKPOCKET, SURRENDER, Move, die_at
from games.engine.pickpocket import pickpockets_between, resolve_pickpocket
from games.engine.resolution import resolve_attack
from games.engine.results import RoundResult
from games.engine.rolling import Decks, Roller
from games.engine.rules import Rules
from games.engine.sides import Sides, with_side
from games.engine.sources import DiceSource
from games.engine.variants import Turn
from games.engine.variants.options import PICKPOCKETING, REROLL_ON_PASS


class Round(NamedTuple):
    rules: Rules
    sides: Sides
    turn: Turn
    decks: Decks
    over: bool = False
    extra_attack_on: int | None = None  # At a table, the one seat that an extra turn may hit.
    surrendered: int | None = None

    @property
    def mover(self) -> int:
        return self.turn.mover

    @property
    def scores(self) -> tuple[Fraction, ...]:
        """What each seat would score if the round ended now."""
        return tuple(side.score for side in self.sides)

    def result(self) -> RoundResult:
        """How the round comes out if it ends now."""
        points = tuple([side.half_points for side in self.sides])
        if self.surrendered is not None:
            return RoundResult(points, 1 - self.surrendered, self.surrendered)
        best = max(points)
        return RoundResult(points, points.index(best) if points.count(best) == 1 else None)

    def prey(self, seat: int) -> Sequence[int]:
        """The seats that `seat` may attack, as things stand."""
        if self.over or not self.sides[seat].dice:
            return ()
        if self.extra_attack_on is not None and seat == self.turn.mover:
            return (self.extra_attack_on,)
        return self.rules.variant.prey(self.sides, self.turn, seat)

    def attacks(self) -> Iterator[Move]:
        """The mover's legal attacks, with Fire and Turbo left to `complete_attack`."""
        for defender in self.prey(self.mover):
            yield from attacks_between(self.sides[self.mover], self.sides[defender], defender)

    def pickpockets(self) -> Iterator[Move]:
        if PICKPOCKETING.id in self.rules.options:
            mine = self.sides[self.mover]
            for defender in self.prey(self.mover):
                yield from pickpockets_between(mine, self.sides[defender], self.mover, defender)

    @property
    def can_pass(self) -> bool:
        mine = self.sides[self.mover]
        return not any(must_attack(mine, self.sides[seat]) for seat in self.prey(self.mover))

    @property
    def pass_may_reroll(self) -> bool:
        """Whether a pass now would be a pass of the option, with a reroll allowed."""
        return (
            REROLL_ON_PASS.id in self.rules.options
            and self.turn.striking_back_at is None
            and self.extra_attack_on is None
        )

    @property
    def can_surrender(self) -> bool:
        return self.rules.variant.head_to_head

    def play(self, move: Move, dice: DiceSource) -> "Round":
        """The round after the mover makes `move`. Raises Illegal."""
        return self.play_with(move, Roller(dice, self.decks))

    def play_with(self, move: Move, roller: Roller) -> "Round":
        """As `play`, for a caller who wants the rolls. The roller must hold this round's decks."""
        if self.over:
            raise Illegal(_("The round is already over."))
        if move.type == PASS:
            return self._pass(move, roller)
        if move.type == SURRENDER:
            if not self.can_surrender:
                raise Illegal(_("Nobody may surrender a round at a table."))
            return self._replace(over=True, surrendered=self.mover)
        return self._attack(move, roller)

    def _attack(self, move: Move, roller: Roller) -> "Round":
        rules, turn, defender = self.rules, self.turn, move.defender
        seat, variant = turn.mover, rules.variant
        if defender not in self.prey(seat):
            raise Illegal(_("That is not a player whom the mover may attack now."))
        resolve = resolve_attack
        if move.type == PICKPOCKET:
            if PICKPOCKETING.id not in rules.options:
                raise Illegal(_("This match is not played with pickpocketing."))
            resolve = resolve_pickpocket
        seated = list(self.sides)
        mine, theirs, extra_turn = resolve(move, seated[seat], seated[defender], roller, seat)
        seated[seat], seated[defender] = mine.steadied(), theirs
        sides = tuple(seated)

        if variant.is_knockout(sides):
            return Round(rules, sides, turn, roller.decks, True)
        if extra_turn and variant.head_to_head:
            return Round(rules, sides, Turn(seat, turn.circle), roller.decks)
        if extra_turn and any(attacks_between(sides[seat], theirs)):
            return Round(rules, sides, turn, roller.decks, extra_attack_on=defender)
        following = variant.after_attack(sides, turn, defender)
        over = following is None
        return assemble(Round, (rules, sides, following or turn, roller.decks, over, None, None))

    def _pass(self, move: Move, roller: Roller) -> "Round":
        if not self.can_pass:
            raise Illegal(_("A player who has a legal attack may not pass."))
        seat, variant = self.mover, self.rules.variant
        mine = self.sides[seat].steadied()
        if move.reroll is not None:
            if not self.pass_may_reroll:
                raise Illegal(_("This pass gives no reroll."))
            rolled = roller.reroll(die_at(mine.dice, move.reroll), seat, move.reroll)
            mine = mine.holding(replaced(mine.dice, move.reroll, rolled))
        sides = with_side(self.sides, seat, mine)
        if self.extra_attack_on is None:
            following = variant.after_pass(sides, self.turn)
        else:
            # Declining an optional extra attack only finishes the move that earned it.
            following = variant.after_attack(sides, self.turn, self.extra_attack_on)
        return Round(self.rules, sides, following or self.turn, roller.decks, following is None)
