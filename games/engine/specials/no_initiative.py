from brawlboard.core.i18n import gettext_noop
from games.engine.specials.base import Special


class NoInitiative(Special):
    id = "NoInitiative"
    fighters = ("Giant",)
    name = gettext_noop("Never goes first")
    rule = gettext_noop("Loses the initiative whatever the dice show. Two Giants toss a coin.")
    goes_last = True
