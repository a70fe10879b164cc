"""Every skill, in the order in which their hooks run."""

from games.engine.skills.auxiliary import Auxiliary
from games.engine.skills.base import Skill
from games.engine.skills.berserk import Berserk
from games.engine.skills.boom import Boom
from games.engine.skills.chance import Chance
from games.engine.skills.doppelganger import Doppelganger
from games.engine.skills.fire import Fire
from games.engine.skills.focus import Focus
from games.engine.skills.insult import Insult
from games.engine.skills.jolt import Jolt
from games.engine.skills.konstant import Konstant
from games.engine.skills.mad import Mad
from games.engine.skills.maximum import Maximum
from games.engine.skills.mighty import Mighty
from games.engine.skills.mood import Mood
from games.engine.skills.morphing import Morphing
from games.engine.skills.null import Null
from games.engine.skills.ornery import Ornery
from games.engine.skills.poison import Poison
from games.engine.skills.queer import Queer
from games.engine.skills.radioactive import Radioactive
from games.engine.skills.rage import Rage
from games.engine.skills.reserve import Reserve
from games.engine.skills.rush import Rush
from games.engine.skills.shadow import Shadow
from games.engine.skills.slow import Slow
from games.engine.skills.speed import Speed
from games.engine.skills.stealth import Stealth
from games.engine.skills.stinger import Stinger
from games.engine.skills.time_and_space import TimeAndSpace
from games.engine.skills.trip import Trip
from games.engine.skills.turbo import Turbo
from games.engine.skills.value import Value
from games.engine.skills.warrior import Warrior
from games.engine.skills.weak import Weak

SKILLS: tuple[Skill, ...] = (
    Auxiliary(),
    Focus(),
    Chance(),
    Slow(),
    Shadow(),
    Queer(),
    Speed(),
    Rush(),
    Trip(),
    Boom(),
    Stealth(),
    Insult(),
    Fire(),
    # Konstant gives a sign to each amount that Stinger allows.
    Stinger(),
    Konstant(),
    Turbo(),
    Mood(),
    Mad(),
    # A die with both shrinks and then grows.
    Weak(),
    Mighty(),
    Maximum(),
    Ornery(),
    TimeAndSpace(),
    # After an attack, these act from top to bottom. Each scoring skill builds on the last.
    Jolt(),
    Rage(),
    Berserk(),
    Morphing(),
    Doppelganger(),
    Radioactive(),
    Value(),
    Poison(),
    Null(),
    Warrior(),
    Reserve(),
)
