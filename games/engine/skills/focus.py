from brawlboard.core.i18n import gettext_noop
from games.engine.skills.base import Skill


class Focus(Skill):
    code = "f"
    name = gettext_noop("Focus")
    rule = gettext_noop(
        "If you lose the initiative, you may turn Focus dice down to any lower numbers that win "
        "it outright. If you then go first, the dice that you turned are dizzy and cannot attack "
        "on your first turn."
    )
    turns_down_for_initiative = True
