"""The contest for the initiative, between the opening roll and the first move."""

from collections.abc import Sequence
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.dice import replaced
from games.engine.errors import Illegal, Unreadable
from games.engine.initiative import outright_leader, rank_initiative
from games.engine.legality import check_turn_down
from games.engine.moves import die_at
from games.engine.reading import Json, Settings, as_number, as_settings, settings_json
from games.engine.rolling import Decks, Roller
from games.engine.rounds import Round
from games.engine.rules import Rules
from games.engine.sides import Side, Sides, with_side


class Reaction(NamedTuple):
    """Either dice turned down to new values, or the index of one die to reroll."""

    focus: Settings = ()
    chance: int | None = None

    def as_json(self) -> Json:
        if self.chance is None:
            return {"focus": settings_json(self.focus)}
        return {"chance": self.chance}


def read_reaction(written: Json) -> Reaction:
    focus, chance = written.get("focus"), written.get("chance")
    if (focus is None) == (chance is None):
        raise Unreadable(_("A reaction has either “focus” or “chance”."))
    if chance is None:
        return Reaction(focus=as_settings(focus, "focus"))
    return Reaction(chance=as_number(chance, "chance"))


class Contest(NamedTuple):
    rules: Rules
    sides: Sides
    decks: Decks
    leader: int
    queue: tuple[int, ...]  # The seats whose chance to react is still to come, in order.

    @property
    def reactor(self) -> int | None:
        """The next seat that has something to react with, or None when the contest is over."""
        for seat in self.queue:
            if seat != self.leader and (self.chance_dice(seat) or self.focus_dice(seat)):
                return seat
        return None

    def chance_dice(self, seat: int) -> tuple[int, ...]:
        dice = self.sides[seat].dice
        return tuple(index for index, die in enumerate(dice) if die.skills.rerolls_for_initiative)

    def focus_dice(self, seat: int) -> dict[int, Sequence[int]]:
        """Each die's lower values. Empty unless turning them all right down would win."""
        side = self.sides[seat]
        lower: dict[int, Sequence[int]] = {
            index: die.lower_values
            for index, die in enumerate(side.dice)
            if die.skills.turns_down_for_initiative and die.lower_values
        }
        floors = tuple((index, values[0]) for index, values in lower.items())
        return lower if lower and self.focus_wins(seat, floors) else {}

    def focus_wins(self, seat: int, focus: Settings) -> bool:
        dice = list(self.sides[seat].dice)
        for index, value in focus:
            dice[index] = dice[index].showing(value)
        lowered = self.sides[seat].holding(tuple(dice))
        return outright_leader(with_side(self.sides, seat, lowered)) == seat

    def decline(self, seat: int) -> "Contest":
        return self._replace(queue=self.queue[self.queue.index(seat) + 1 :])

    def react(self, seat: int, reaction: Reaction, roller: Roller) -> "Contest":
        """The contest after `seat` reacts. Those ahead of it in the queue have declined."""
        if seat == self.leader:
            raise Illegal(_("The player who has the initiative cannot use Focus or Chance."))
        if seat not in self.queue:
            raise Illegal(_("This player's chance to use Focus or Chance is over."))
        if reaction.chance is None:
            side = self._focused(seat, reaction.focus, roller)
        else:
            side = self._chanced(seat, reaction.chance, roller)
        sides = with_side(self.sides, seat, side)
        if not self.rules.variant.head_to_head:
            leader, queue = rank_initiative(sides)[0], self.decline(seat).queue
        elif outright_leader(sides) == seat:
            leader, queue = seat, (self.leader,)
        else:
            leader, queue = self.leader, ()
        return Contest(self.rules, sides, roller.decks, leader, queue)

    def _focused(self, seat: int, focus: Settings, roller: Roller) -> Side:
        dice = self.sides[seat].dice
        for index, value in focus:
            die = die_at(dice, index)
            if not die.skills.turns_down_for_initiative:
                raise Illegal(_("%(die)s cannot be turned down for the initiative.") % {"die": die})
            check_turn_down(die, value)
        if not self.focus_wins(seat, focus):
            raise Illegal(_("Focus may be used only to win the initiative outright."))
        for index, value in focus:
            if value != dice[index].value:
                lowered = roller.turn_down(dice[index], value, seat, index)
                dice = replaced(dice, index, lowered._replace(dizzy=True))
        return self.sides[seat].holding(dice)

    def _chanced(self, seat: int, index: int, roller: Roller) -> Side:
        side = self.sides[seat]
        die = die_at(side.dice, index)
        if not die.skills.rerolls_for_initiative:
            raise Illegal(_("%(die)s cannot be rerolled for the initiative.") % {"die": die})
        return side.holding(replaced(side.dice, index, roller.reroll(die, seat, index)))

    def begin(self, round_index: int) -> Round:
        """End the contest, and start play."""
        leader, variant = self.leader, self.rules.variant
        sides = tuple([s if n == leader else s.steadied() for n, s in enumerate(self.sides)])
        ranking = (leader, 1 - leader) if variant.head_to_head else rank_initiative(sides)
        return Round(self.rules, sides, variant.first_turn(sides, ranking, round_index), self.decks)


def leader_without_toss(rules: Rules, sides: Sides) -> int | None:
    """Who holds the initiative after an opening roll, or None if a coin must decide."""
    if rules.variant.head_to_head:
        return outright_leader(sides)
    return next(iter(rank_initiative(sides)), None)


def open_contest(rules: Rules, sides: Sides, decks: Decks, leader: int) -> Contest:
    return Contest(rules, sides, decks, leader, tuple(range(len(sides))))
