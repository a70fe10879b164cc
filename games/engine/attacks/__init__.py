"""The ways to attack. Skills decide which dice may use each."""

from games.engine.attacks.base import AttackType, Clash
from games.engine.attacks.boom import BoomAttack
from games.engine.attacks.power import PowerAttack
from games.engine.attacks.rush import RushAttack
from games.engine.attacks.shadow import ShadowAttack
from games.engine.attacks.skill import SkillAttack
from games.engine.attacks.speed import BerserkAttack, SpeedAttack
from games.engine.attacks.trip import TripAttack

POWER = PowerAttack()
SKILL = SkillAttack()
SHADOW = ShadowAttack()
SPEED = SpeedAttack()
BERSERK = BerserkAttack()
RUSH = RushAttack()
TRIP = TripAttack()
BOOM = BoomAttack()

ATTACK_TYPES: dict[str, AttackType] = {
    kind.id: kind for kind in (POWER, SKILL, SHADOW, SPEED, BERSERK, RUSH, TRIP, BOOM)
}
EVERY_ATTACK = frozenset(ATTACK_TYPES.values())

__all__ = [
    "ATTACK_TYPES",
    "BERSERK",
    "BOOM",
    "EVERY_ATTACK",
    "POWER",
    "RUSH",
    "SHADOW",
    "SKILL",
    "SPEED",
    "TRIP",
    "AttackType",
    "Clash",
]
