"""The wargame's rules in words, for the rules page."""

from brawlboard.core.i18n import gettext_noop
from games.engine.rulebook import Rule
from games.engine.variants.options import PICKPOCKETING


class Drafting(Rule):
    name = gettext_noop("The draft")
    rule = gettext_noop(
        "Everyone builds a squad of different fighters: two, and one more for each whole two "
        "square feet of table. Everyone also holds vetoes, two fewer than there are players, to "
        "strike out other players' picks. So five players on 3 by 3 feet have six fighters and "
        "three vetoes each. You may agree on other numbers."
    )
    rulings = (
        gettext_noop(
            "Two to eight may play. They pick one fighter at a time in seat order, and rivals may "
            "field the same one."
        ),
        gettext_noop(
            "A veto must be used on the pick just made. Its owner picks again at once, and can "
            "never take the vetoed fighter."
        ),
        gettext_noop(
            "After the draft, Echo and Zero each name an opposing fighter to copy, and Bruno and "
            "Pappy gain their dice if they are on different sides. Then everyone sets swing and "
            "Option sizes in secret, separately for each fighter."
        ),
        gettext_noop(
            "Auxiliary and Reserve dice stay out. A player's Wildcards all draw from one deck."
        ),
    )


class Placement(Rule):
    name = gettext_noop("Placement")
    rule = gettext_noop(
        "Every fighter rolls. They go on the table one by one, wherever their owners like, from "
        "the worst initiative to the best. If the last is put within an inch of an opponent, it "
        "attacks straight away."
    )
    rulings = (
        gettext_noop("That attack is the last fighter's first turn."),
        gettext_noop(
            "Tied fighters rank by seat, and within a squad in the order picked. Focus and Chance "
            "do nothing."
        ),
        gettext_noop(
            "A fighter is a disc 2¼ inches across, and distances run from edge to edge. Discs may "
            "touch, but never overlap."
        ),
    )


class Turns(Rule):
    name = gettext_noop("Turns")
    rule = gettext_noop(
        "Each fighter takes its own turns and keeps its own captures. On its turn it attacks an "
        "opponent within an inch, by the usual rules of the dice, or else it moves."
    )
    rulings = (
        gettext_noop(
            "The opening roll fixes the order, best first. A full turn is one turn for each."
        ),
        gettext_noop("A fighter with no dice leaves the table. Its captures still count."),
        gettext_noop("An extra turn is one more attack, at once, on the same fighter."),
        gettext_noop(
            "With pickpocketing, a theft may take the place of any attack. A player may try for "
            "each die once, with whichever fighter."
        ),
    )


class Engagements(Rule):
    name = gettext_noop("Engagements")
    rule = gettext_noop(
        "Opponents within an inch of each other are engaged, and neither may move away before it "
        "has spent a turn attacking. Several fighters can gang up on one. The dice showing when an "
        "engagement begins decide who has its initiative."
    )
    rulings = (
        gettext_noop(
            "Every opposing pair is a separate engagement. It begins only where a move ends, and "
            "lasts until a move leaves the two more than an inch apart."
        ),
        gettext_noop(
            "A fighter that moves into an engagement and has its initiative attacks that opponent "
            "at once. One move gives one such attack."
        ),
        gettext_noop(
            "One attack on anybody frees a fighter from all its present engagements, and so does a "
            "pass for want of a legal attack. Until then it may stay, or shift within the inch."
        ),
        gettext_noop("Nothing blocks an attack, not even a wall."),
    )


class Movement(Rule):
    name = gettext_noop("Movement and parting shots")
    rule = gettext_noop(
        "A fighter that does not attack may move along a clear path in any direction, an inch for "
        "each die that it has left. If it leaves opponents who hold the initiative over it, each "
        "of them first gets a parting shot."
    )
    rulings = (
        gettext_noop(
            "It may move less, or stay. Paths are straight, and fighters, terrain and the table's "
            "edge block them."
        ),
        gettext_noop(
            "The path is declared before any parting shot. If the shots leave too few dice for "
            "it, the move stops short."
        ),
        gettext_noop(
            "Parting shots are optional and come in turn order. They use no turn, so they do not "
            "free the fighter that makes them."
        ),
    )


class TheEnd(Rule):
    name = gettext_noop("The end")
    rule = gettext_noop(
        "Score every fighter as in a duel, and add up each squad. The highest total wins."
    )
    rulings = (
        gettext_noop(
            "The battle is one round, and passes do not end it. It ends when at most one player "
            "has dice, when all who have dice agree, or after 20 full turns in a row without a "
            "capture. A stolen die counts as a capture."
        ),
        gettext_noop(
            "The player who is to act may propose ending the battle. The others answer at once, "
            "and if any refuses, play goes on where it was."
        ),
        gettext_noop("Players who are level on the highest total share the win."),
    )


class WargameRules(Rule):
    id = "wargame"
    name = gettext_noop("Wargame")
    author = "Clark Rodeffer"
    rule = gettext_noop(
        "Draft a squad, and put its buttons on the table as miniatures. Each fighter moves an inch "
        "for every die it has left, and attacks opponents within an inch. The squad with the most "
        "points wins."
    )
    seats = range(2, 9)
    options = (PICKPOCKETING.id,)
    sections = (Drafting(), Placement(), Turns(), Engagements(), Movement(), TheEnd())


WARGAME = WargameRules()
