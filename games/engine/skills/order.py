"""Every skill, in the order in which their hooks run.

The list itself lies below the engine, where recipes are read and no skill can be imported. So it
holds names, and `TimeAndSpace` there is the class of that name in `time_and_space.py` here.
"""

import re
from pkgutil import resolve_name

from fighters.recipes.skills import SKILLS_IN_ACTING_ORDER
from games.engine.skills.base import Skill


def _load(code: str, name: str) -> Skill:
    file = re.sub(r"\B(?=[A-Z])", "_", name).lower()
    skill: Skill = resolve_name(f"{__package__}.{file}:{name}")()
    if (skill.code, skill.name) != (code, name):
        raise ImportError(f"{file}.py must define the skill {name}, with the code {code}.")
    return skill


SKILLS = tuple(_load(code, name) for code, name in SKILLS_IN_ACTING_ORDER.items())
