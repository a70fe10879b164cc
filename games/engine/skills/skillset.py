"""The skills of one die, with their answers gathered once so that absent skills cost nothing."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from games.engine.attacks import EVERY_ATTACK
from games.engine.dice import Die
from games.engine.skills.base import Attacks, Skill
from games.engine.skills.order import SKILLS


class SkillSet:
    """Get one from `skill_set`. Each attribute sums up the hook of the same name on `Skill`."""

    def __init__(self, codes: frozenset[str]) -> None:
        self.codes = codes
        self.members = members = tuple(skill for skill in SKILLS if skill.code in codes)

        self.entrances = {skill.entrance: skill.code for skill in members if skill.entrance}
        self.sidelined = any(skill.sidelined for skill in members)
        active = () if self.sidelined else members
        self.skips_initiative = self.sidelined or any(s.skips_initiative for s in members)
        self.turns_down_for_initiative = any(s.turns_down_for_initiative for s in active)
        self.rerolls_for_initiative = any(skill.rerolls_for_initiative for skill in active)

        self.attacks = (self._attacks(odd=False), self._attacks(odd=True))  # Index by value & 1.
        self.immune_to = _union(skill.immune_to for skill in members)
        self.invites = _union(skill.invites for skill in members)
        self.needs_company = any(skill.needs_company for skill in members)
        self.needs_a_gang = any(skill.needs_a_gang for skill in members)
        self.lends = any(skill.lends for skill in active)
        self.keeps_value = any(skill.keeps_value for skill in members)
        self.picks_size = any(skill.picks_size for skill in members) and not self.keeps_value
        self.shows_size = any(skill.shows_size for skill in members)
        self.rerolls_when_idle = any(skill.rerolls_when_idle for skill in active)

        self._contributors = self._overriding(Skill.contributions)
        self.adds_plainly = not (self._contributors or self.needs_company)
        self.random_sizes = tuple(s.random_sizes for s in self._overriding(Skill.random_sizes))
        self.size_spans = tuple(skill.size_span for skill in self._overriding(Skill.size_span))
        self.steps = tuple(skill.step for skill in self._overriding(Skill.step))
        self.as_attacker = self._overriding(Skill.as_attacker)
        self.as_target = self._overriding(Skill.as_target)
        self.replacements = tuple(s.replacement for s in self._overriding(Skill.replacement))
        self.earns_turn = tuple(skill.earns_turn for skill in self._overriding(Skill.earns_turn))
        self.worths = tuple(skill.worth for skill in self._overriding(Skill.worth))
        self.scores_by_face = any(skill.scores_by_face for skill in members)
        self.transforms = any(skill.transforms for skill in members)
        self.changes_size = any(skill.reshapes for skill in members) or bool(
            self.picks_size or self.random_sizes or self.steps
        )
        self.acts_after_attacks = bool(
            self.as_attacker
            or self.as_target
            or self.replacements
            or self.earns_turn
            or self.picks_size
            or self.rerolls_when_idle
        )

    def _attacks(self, *, odd: bool) -> Attacks:
        acting = [skill.acts_as(odd=odd) for skill in self.members]
        innate = frozenset(kind for kind in EVERY_ATTACK if kind.innate)
        return (innate | _union(s.grants for s in acting)) - _union(s.bars for s in acting)

    def _overriding(self, hook: Callable[..., object]) -> tuple[Skill, ...]:
        return tuple(s for s in self.members if getattr(type(s), hook.__name__) is not hook)

    def contributions(self, die: Die) -> Sequence[int]:
        amounts: Sequence[int] = (die.value,)
        for skill in self._contributors:
            amounts = skill.contributions(die, amounts)
        return amounts

    def next_sizes(self, die: Die) -> Sequence[int]:
        """The sizes that the owner picks from when the die attacks. Empty if there is no pick."""
        return die.shape.picks if self.picks_size else ()

    def heir(self, captured: Die) -> Die | None:
        """The die, not yet rolled, that takes this one's place when it is captured."""
        return self.replacements[0](captured) if self.replacements else None

    def plus(self, code: str) -> "SkillSet":
        return skill_set(self.codes | {code})

    def minus(self, *codes: str) -> "SkillSet":
        return skill_set(self.codes.difference(codes))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SkillSet) and self.codes == other.codes

    def __hash__(self) -> int:
        return hash(self.codes)

    def __reduce__(self) -> tuple[Callable[..., "SkillSet"], tuple[frozenset[str]]]:
        return skill_set, (self.codes,)

    def __repr__(self) -> str:
        return f"<SkillSet {' '.join(skill.name for skill in self.members)}>"


@lru_cache(maxsize=4096)
def skill_set(codes: frozenset[str]) -> SkillSet:
    return SkillSet(codes)


def _union(groups: Iterable[Attacks]) -> Attacks:
    return frozenset(kind for group in groups for kind in group)
