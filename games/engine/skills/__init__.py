"""Die skills. To add one, write its file and give it a line in `fighters/recipes/skills.py`."""

from games.engine.skills.base import Effect, Entrance, Skill, Strike, Worth
from games.engine.skills.order import SKILLS
from games.engine.skills.skillset import SkillSet, skill_set

__all__ = ["SKILLS", "Effect", "Entrance", "Skill", "SkillSet", "Strike", "Worth", "skill_set"]
