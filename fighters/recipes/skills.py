"""The one list of die skills: each code, and the name that goes with it.

Recipes are read from this list alone. The engine takes each skill's rules from the file of that
name in `games/engine/skills/`, and lets them act from top to bottom.
"""

SKILLS_IN_ACTING_ORDER = {
    "+": "Auxiliary",
    "f": "Focus",
    "c": "Chance",
    "w": "Slow",
    "s": "Shadow",
    "q": "Queer",
    "z": "Speed",
    "#": "Rush",
    "t": "Trip",
    "b": "Boom",
    "d": "Stealth",
    "I": "Insult",
    "F": "Fire",
    # Konstant gives a sign to each amount that Stinger allows.
    "g": "Stinger",
    "k": "Konstant",
    "!": "Turbo",
    "?": "Mood",
    "&": "Mad",
    # A die with both shrinks and then grows.
    "h": "Weak",
    "H": "Mighty",
    "M": "Maximum",
    "o": "Ornery",
    "^": "TimeAndSpace",
    # These change dice after an attack. Each scoring skill builds on the last.
    "J": "Jolt",
    "G": "Rage",
    "B": "Berserk",
    "m": "Morphing",
    "D": "Doppelganger",
    "%": "Radioactive",
    "v": "Value",
    "p": "Poison",
    "n": "Null",
    "`": "Warrior",
    "r": "Reserve",
}
