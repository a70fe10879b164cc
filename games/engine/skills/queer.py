from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill
from games.engine.skills.shadow import Shadow


class Queer(Skill):
    code = "q"
    name = gettext_noop("Queer")
    rule = gettext_noop(
        "An ordinary die while it shows an even number, and a Shadow die while it shows an odd one."
    )

    def acts_as(self, *, odd: bool) -> Skill:
        return Shadow() if odd else self
