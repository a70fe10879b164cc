from brawlboard.core.i18n import gettext_noop
from games.engine.dice import Die
from games.engine.skills.base import Skill, Worth


class Poison(Skill):
    code = "p"
    name = gettext_noop("Poison")
    rule = gettext_noop(
        "Keeping it costs you its full size. Capturing it costs your opponent half its size."
    )

    def worth(self, die: Die, so_far: Worth) -> Worth:
        return Worth(kept=-so_far.captured, captured=-so_far.kept)
