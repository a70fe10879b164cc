from brawlboard.core.i18n import gettext_noop
from games.engine.attacks import POWER
from games.engine.skills.base import Skill


class Fire(Skill):
    code = "F"
    name = gettext_noop("Fire")
    rule = gettext_noop(
        "Makes no Power attack. When a Power or Skill attack by your other dice falls short, you "
        "may turn Fire dice down and lend the points to it. No attacker can be lifted above its "
        "size, and the Fire dice keep their lower numbers."
    )
    bars = frozenset({POWER})
    lends = True
