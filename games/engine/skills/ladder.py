"""The sizes through which dice grow and shrink."""

from collections.abc import Callable

from games.engine.dice import Die

LADDER = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30)


def each_half(die: Die, resize: Callable[[int], int]) -> Die:
    if die.shape.wildcard:
        return die
    return die.shaped(die.shape._replace(halves=tuple(map(resize, die.shape.halves))))
