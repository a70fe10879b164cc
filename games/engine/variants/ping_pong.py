from brawlboard.core.i18n import gettext_noop
from games.engine.sides import Sides
from games.engine.variants.base import Turn, Variant


class PingPong(Variant):
    id = "ping-pong"
    name = gettext_noop("Ping-Pong")
    author = "James Ernest"
    rule = gettext_noop("Attack anyone you like. Whoever you attack moves next.")
    rulings = (
        gettext_noop(
            "If the attacked player has no dice left, the move goes to the nearest player on their "
            "left who has some, even if that is the attacker."
        ),
        gettext_noop("After a pass, the move goes to the left."),
    )

    def after_attack(self, sides: Sides, turn: Turn, defender: int) -> Turn | None:
        mover = defender if sides[defender].dice else turn.leftwards(defender, sides)[0]
        return turn._replace(mover=mover, passed=frozenset())
