from brawlboard.core.i18n import gettext_noop
from games.engine.variants.base import Variant


class Melee(Variant):
    id = "melee"
    name = gettext_noop("Grand melee")
    rule = gettext_noop("Attack anyone you like. Play passes to the left.")
