"""Bare rolls, rerolls and Wildcard decks."""

from collections.abc import Iterable, Mapping, Sequence

from brawlboard.core.i18n import gettext as _
from games.engine.dice import FULL_DECK, Die, Row, assemble
from games.engine.errors import Illegal
from games.engine.sources import Ask, DiceSource

Decks = Mapping[int, tuple[int, ...]]  # The cards left, for each seat that has drawn any.
Roll = tuple[Ask, int]


class Roller:
    """Makes the rolls of one step. Afterwards it holds them, and the decks as they were left."""

    __slots__ = ("decks", "rolls", "source")

    def __init__(self, source: DiceSource, decks: Decks | None = None) -> None:
        self.source = source
        self.decks: Decks = decks or {}
        self.rolls: list[Roll] = []

    def ask(self, ask: Ask) -> int:
        number = self.source.roll(ask)
        if type(number) is not int or number not in ask.choices:
            raise Illegal(_impossible(ask, number))
        self.rolls.append((ask, number))
        return number

    def bare(self, die: Die, seat: int, place: int) -> Die:
        """A new face at the present size."""
        if die.skills.shows_size:
            faces = range(die.size, die.size + 1)
        elif die.shape.wildcard:
            return die.showing(self._draw_card(die, seat, place))
        else:
            faces = range(die.floor, die.size + 1)
        return die.showing(self.ask(assemble(Ask, ("face", faces, seat, place, die))))

    def row(self, dice: Row, seat: int) -> Row:
        """An opening roll."""
        return tuple([self.bare(die, seat, place) for place, die in enumerate(dice)])

    def reroll(self, die: Die, seat: int, place: int, *, draws_size: bool = True) -> Die:
        """Let the die's skills change its size, then give it a new face."""
        skills = die.skills
        if skills.keeps_value:
            return die
        if draws_size and skills.random_sizes and (sizes := skills.random_sizes[0](die)):
            die = die.picked(self.ask(Ask("size", sizes, seat, place, die)))
        for step in skills.steps:
            die = step(die)
        return self.bare(die, seat, place)

    def turn_down(self, die: Die, value: int, seat: int, place: int) -> Die:
        """Lower a die. That is no roll, but a Wildcard draws until the number appears."""
        while die.shape.wildcard and self._draw_card(die, seat, place) != value:
            pass
        return die.showing(value)

    def _draw_card(self, die: Die, seat: int, place: int) -> int:
        deck = self.decks.get(seat) or FULL_DECK
        card = self.ask(Ask("card", deck, seat, place, die))
        drawn = deck.index(card)
        self.decks = {**self.decks, seat: deck[:drawn] + deck[drawn + 1 :]}
        return card


def roll_entries(rolls: Iterable[Roll]) -> list[int | list[int]]:
    """Rolls as a record lists them: a face, or [size, face] where a new size was drawn."""
    entries: list[int | list[int]] = []
    size = None
    for ask, number in rolls:
        if ask.kind == "size":
            size = number
        elif ask.kind != "toss":
            entries.append(number if size is None else [size, number])
            size = None
    return entries


def in_words(numbers: Sequence[int]) -> str:
    """`4 to 20` for a run of numbers, and otherwise a list of them."""
    if isinstance(numbers, range) and numbers.step == 1 and len(numbers) > 2:
        return _("%(low)d to %(high)d") % {"low": numbers[0], "high": numbers[-1]}
    return ", ".join(map(str, sorted(set(numbers))))


def _impossible(ask: Ask, number: object) -> str:
    die = ask.die.label if ask.die else ""
    if type(number) is not int or number.bit_length() > 32:
        return _("A single whole number is needed for the roll of %(die)s.") % {"die": die}
    messages = {
        "face": _("%(die)s cannot show %(number)d, only %(choices)s."),
        "size": _("%(die)s cannot take the size %(number)d, only %(choices)s."),
        "card": _("The deck for %(die)s has no %(number)d left, only %(choices)s."),
        "toss": _("The toss cannot go to player %(number)d, only to %(choices)s."),
    }
    return messages[ask.kind] % {"die": die, "number": number, "choices": in_words(ask.choices)}
