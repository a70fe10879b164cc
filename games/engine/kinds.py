"""Rule text for the kinds of die. Their behaviour belongs to `Shape` and the roller."""

from brawlboard.core.i18n import gettext_noop
from fighters.recipes import Kind
from games.engine.rulebook import Rule


class Plain(Rule):
    name = gettext_noop("Plain")
    rule = gettext_noop("Rolls from 1 up to its size. A die with no sides always shows 0.")


class Swing(Rule):
    name = gettext_noop("Swing")
    rule = gettext_noop(
        "You choose its size in secret, within the range of its letter, and all your dice with "
        "that letter share the choice. You may choose again only after losing a round."
    )


class Option(Rule):
    name = gettext_noop("Option")
    rule = gettext_noop(
        "You choose one of its two sizes in secret, and may choose again only after losing a round."
    )


class Twin(Rule):
    name = gettext_noop("Twin")
    rule = gettext_noop(
        "Two dice rolled together and added. They attack, fall and score as a single die."
    )


class Wildcard(Rule):
    name = gettext_noop("Wildcard")
    rule = gettext_noop(
        "Draws from your own deck instead of rolling: four each of 1 to 13, and two jokers worth "
        "20. Cards come back only when the deck has run out. An ace makes Power attacks as a 14. "
        "The die has size 20, scores as a 16, and never splits, grows or shrinks. To turn it "
        "down, name a number up to 13 and draw until it appears."
    )


DIE_KINDS: dict[Kind, Rule] = {
    Kind.PLAIN: Plain(),
    Kind.SWING: Swing(),
    Kind.OPTION: Option(),
    Kind.TWIN: Twin(),
    Kind.WILDCARD: Wildcard(),
}
