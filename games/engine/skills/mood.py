from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill

COMMON_SIZES = (1, 2, 4, 6, 8, 10, 12, 20, 30)


class Mood(Skill):
    code = "?"
    name = gettext_noop("Mood")
    rule = gettext_noop(
        "Each reroll first gives this swing die a random size within its range, out of 1, 2, 4, "
        "6, 8, 10, 12, 20 and 30."
    )

    def random_sizes(self, die: Die) -> Sequence[int]:
        return [size for size in self.size_span(die) if size in COMMON_SIZES]

    def size_span(self, die: Die) -> Sequence[int]:
        return die.shape.picks if die.shape.letter else ()
