"""Ways to play. To add one, write its file and give it a line below."""

from games.engine.variants.base import TableRules, Turn, Variant
from games.engine.variants.counterattack import Counterattack
from games.engine.variants.duel import Duel
from games.engine.variants.lights_out import LightsOut
from games.engine.variants.melee import Melee
from games.engine.variants.options import OPTIONS, Option
from games.engine.variants.ping_pong import PingPong
from games.engine.variants.predator_prey import PredatorPrey
from games.engine.variants.predator_prey_reseated import PredatorPreyReseated
from games.engine.variants.rotating_prey import prey_offset
from games.engine.variants.rotating_prey_first_out import RotatingPreyFirstOut
from games.engine.variants.rotating_prey_last_standing import RotatingPreyLastStanding

VARIANTS: dict[str, Variant] = {
    variant.id: variant
    for variant in (
        Duel(),
        Melee(),
        PredatorPrey(),
        PredatorPreyReseated(),
        PingPong(),
        LightsOut(),
        RotatingPreyLastStanding(),
        RotatingPreyFirstOut(),
        Counterattack(),
    )
}
TABLE_RULES = TableRules()

__all__ = ["OPTIONS", "TABLE_RULES", "VARIANTS", "Option", "Turn", "Variant", "prey_offset"]
