"""Rules that can be switched on for a match."""

from brawlboard.core.i18n import gettext_noop
from games.engine.rulebook import Rule


class Option(Rule):
    id: str
    author: str


class Pickpocketing(Option):
    id = "pickpocketing"
    name = gettext_noop("Pickpocketing")
    author = "Dracos"
    rule = gettext_noop(
        "Instead of attacking or passing, name a die that an opponent has captured and one of your "
        "own of the same size, and roll both. If yours is higher, the die joins your captures. It "
        "never returns to play."
    )
    rulings = (
        gettext_noop("Won or lost, the attempt counts as an attack. Nobody has to make one."),
        gettext_noop("You may rob only a player whom you may attack now."),
        gettext_noop(
            "The rolls set off no skill. Your die, which may not be dizzy or a Warrior, keeps its "
            "new number, and the captured die's worth stays the same."
        ),
        gettext_noop("You may try for each die once a round, whoever holds it."),
        gettext_noop("A captured Wildcard draws from the deck of the player who holds it."),
    )


class RerollOnPass(Option):
    id = "reroll_on_pass"
    name = gettext_noop("Reroll on a pass")
    author = "AAHench"
    rule = gettext_noop("In counterattack, a player who passes the option may reroll one die.")
    rulings = (
        gettext_noop(
            "The reroll gives no new attack, does not reorder the turn, and does not keep the "
            "round going."
        ),
        gettext_noop("A pass in place of a strike back gives no reroll."),
    )


PICKPOCKETING = Pickpocketing()
REROLL_ON_PASS = RerollOnPass()
OPTIONS: dict[str, Option] = {option.id: option for option in (PICKPOCKETING, REROLL_ON_PASS)}
