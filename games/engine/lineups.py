"""A fighter's dice from round to round: which are in play, and at what sizes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from fighters.recipes import SWING_RANGES, RecipeError, parse_recipe
from games.engine.dice import Die, Row, replaced
from games.engine.errors import Illegal, Unreadable
from games.engine.notation import blank_die
from games.engine.reading import Json, as_list, as_number, as_object, optional
from games.engine.rolling import in_words
from games.engine.skills import Entrance
from games.engine.specials import Rival, Special, special_for

AUXILIARY: Entrance = "by agreement"
RESERVE: Entrance = "after a loss"


class Sizes(NamedTuple):
    """A size for each swing letter in play, and one for each Option die in play, in order."""

    swing: Mapping[str, int]
    option: tuple[int, ...] = ()

    def as_json(self) -> Json:
        written = {"swing": dict(self.swing), "option": list(self.option)}
        return {key: value for key, value in written.items() if value}


def read_sizes(written: Json) -> Sizes:
    swing = as_object(optional(written, "swing", {}), "swing")
    option = as_list(optional(written, "option", []), "option")
    return Sizes(
        {letter: as_number(size, "swing") for letter, size in swing.items()},
        tuple([as_number(size, "option") for size in option]),
    )


class Lineup(NamedTuple):
    name: str
    special: Special
    recipe: Row  # Every die, those still waiting to enter included.
    sizes: Sizes | None = None  # None until picked.
    dice: Row = ()  # The dice in play at the picked sizes, not rolled.

    @property
    def in_play(self) -> Row:
        return tuple([die for die in self.recipe if not die.skills.entrances])

    @property
    def swing_choices(self) -> dict[str, range]:
        letters = (die.shape.letter for die in self.in_play)
        return {letter: SWING_RANGES[letter] for letter in letters if letter}

    @property
    def option_choices(self) -> tuple[tuple[int, ...], ...]:
        return tuple(die.shape.options for die in self.in_play if die.shape.options)

    def waiting(self, entrance: Entrance) -> dict[int, Die]:
        """The dice that can come in this way, by their index in the whole recipe."""
        return {
            index: die
            for index, die in enumerate(self.recipe)
            if next(iter(die.skills.entrances), None) == entrance
        }

    def admitting(self, index: int, entrance: Entrance) -> "Lineup":
        """The lineup with one waiting die brought in. Its sizes must then be picked again."""
        die = self.waiting(entrance).get(index)
        if die is None:
            message = _("The die with index %(index)d is not waiting to be brought in.")
            raise Illegal(message % {"index": index})
        admitted = die.losing(die.skills.entrances[entrance])
        return Lineup(self.name, self.special, replaced(self.recipe, index, admitted))

    def sized(self, sizes: Sizes) -> "Lineup":
        """The lineup at these sizes. Raises Illegal if they are not the fighter's to pick."""
        if sizes == self.sizes:
            return self
        options, letters, dice = list(sizes.option), set(), []
        for die in self.in_play:
            if letter := die.shape.letter:
                letters.add(letter)
                die = _at_size(die, sizes.swing.get(letter))
            elif die.shape.options:
                die = _at_size(die, options.pop(0) if options else None)
            dice.append(die)
        if options or len(letters) != len(sizes.swing):
            raise Illegal(_("A size is given for a swing or Option die that is not in play."))
        if fault := self.special.size_fault(sizes.swing, tuple(dice)):
            raise Illegal(fault)
        return Lineup(self.name, self.special, self.recipe, sizes, tuple(dice))


@lru_cache(maxsize=4096)
def _at_size(die: Die, size: int | None) -> Die:
    shape = die.shape
    if size is None or size not in shape.picks:
        message = (
            _("%(die)s needs a size: %(sizes)s.")
            if size is None
            else _("%(die)s cannot have size %(size)s, only %(sizes)s.")
        )
        raise Illegal(message % {"die": die.printed, "size": size, "sizes": in_words(shape.picks)})
    return die.picked(size)


def line_up(fighters: Sequence[tuple[str, str]]) -> tuple[Lineup, ...]:
    """Each seat's lineup, from its fighter's name and printed recipe, with specials applied."""
    printed = [_as_printed(seat, name, recipe) for seat, (name, recipe) in enumerate(fighters)]
    lineups = []
    for seat, (name, dice, special) in enumerate(printed):
        lineup = Lineup(name, special, special.dice(dice, printed[seat + 1 :] + printed[:seat]))
        if not lineup.in_play:
            message = _("Fighter %(number)d has no die to start with.")
            raise Illegal(message % {"number": seat + 1})
        lineups.append(lineup)
    return tuple(lineups)


def _as_printed(seat: int, name: str, recipe: str) -> Rival:
    try:
        return Rival(name, _blank_dice(recipe), special_for(name))
    except RecipeError as error:
        message = _("The recipe of fighter %(number)d: %(cause)s")
        raise Unreadable(message % {"number": seat + 1, "cause": error}) from None


@lru_cache(maxsize=2048)
def _blank_dice(recipe: str) -> Row:
    return tuple(map(blank_die, parse_recipe(recipe).dice))
