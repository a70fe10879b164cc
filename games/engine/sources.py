"""Where numbers come from. The engine rolls nothing itself: it asks a source."""

import random
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.engine.dice import Die

AskKind = Literal["face", "size", "card", "toss"]


class Ask(NamedTuple):
    """One number that the engine needs, which must be among `choices`.

    `place` is the die's place in its owner's row before the move. A toss has no die, and its
    choices are seats. A card's choices are what is left of the deck.
    """

    kind: AskKind
    choices: Sequence[int]
    seat: int | None = None
    place: int | None = None
    die: Die | None = None

    def question(self, names: Sequence[str]) -> str:
        """What to ask the people at a table with real dice."""
        if self.die is None or self.seat is None:
            return _("The opening roll is tied. Toss a coin: who goes first?")
        questions = {
            "face": _("Roll %(name)s's %(die)s. What does it show?"),
            "size": _("Draw a new size at random for %(name)s's %(die)s. Which is it?"),
            "card": _("Draw a card for %(name)s's %(die)s. What is it worth?"),
        }
        return questions[self.kind] % {"name": names[self.seat], "die": self.die.label}


class DiceSource(Protocol):
    def roll(self, ask: Ask) -> int: ...


class RandomDice:
    """Fair dice. The same seed gives the same rolls."""

    def __init__(self, seed: int | random.Random) -> None:
        self._random = seed if isinstance(seed, random.Random) else random.Random(seed)

    def roll(self, ask: Ask) -> int:
        die = ask.die
        if ask.kind == "face" and die and len(die.shape.halves) == 2 and len(ask.choices) > 1:
            return sum(self._random.randint(1, half) for half in die.shape.halves if half)
        return self._random.choice(ask.choices)


class SecureDice(RandomDice):
    """Fair dice that nobody can predict, from the operating system's generator."""

    def __init__(self) -> None:
        super().__init__(random.SystemRandom())


class RollNeeded(Refused):
    """The scripted numbers ran out. Get an answer to `ask`, add it, and try the step again."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(_("Another roll is needed."))
        self.ask = ask


class ScriptedDice:
    """Numbers given in advance, by a test or by people who roll real dice.

    A roll that can come out only one way takes no number.
    """

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        self.unused = list(numbers)

    def roll(self, ask: Ask) -> int:
        if len(ask.choices) == 1:
            return ask.choices[0]
        if not self.unused:
            raise RollNeeded(ask)
        return self.unused.pop(0)
