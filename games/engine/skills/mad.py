from collections.abc import Sequence

from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill


class Mad(Skill):
    code = "&"
    name = gettext_noop("Mad")
    rule = gettext_noop(
        "Each reroll first gives this swing die a random even size within its range."
    )

    def random_sizes(self, die: Die) -> Sequence[int]:
        return [size for size in die.shape.picks if size % 2 == 0] if die.shape.letter else ()

    def size_span(self, die: Die) -> Sequence[int]:
        return self.random_sizes(die)
