"""Fighter specials. To add one, write its file and give it a line below."""

from games.engine.specials.base import NO_SPECIAL, Rival, Special
from games.engine.specials.copy_recipe import CopyRecipe
from games.engine.specials.extra_die import ExtraDieVsBruno, ExtraDieVsPappy
from games.engine.specials.no_initiative import NoInitiative
from games.engine.specials.no_skill_attacks import NoSkillAttacks
from games.engine.specials.skill_immune import SkillImmune
from games.engine.specials.unique_sizes import UniqueSizes, UniqueSwing

SPECIALS: tuple[Special, ...] = (
    CopyRecipe(),
    NoInitiative(),
    ExtraDieVsPappy(),
    ExtraDieVsBruno(),
    NoSkillAttacks(),
    SkillImmune(),
    UniqueSwing(),
    UniqueSizes(),
)
_BY_FIGHTER = {name: special for special in SPECIALS for name in special.fighters}


def special_for(fighter: str) -> Special:
    """The special of the fighter with exactly this name, or NO_SPECIAL."""
    return _BY_FIGHTER.get(fighter, NO_SPECIAL)


__all__ = ["NO_SPECIAL", "SPECIALS", "Rival", "Special", "special_for"]
