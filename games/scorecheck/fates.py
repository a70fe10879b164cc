"""The ways in which one die can end a round, and what each adds to the two scores."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Die
from games.engine.attacks import POWER
from games.engine.sides import worth
from games.engine.skills.boom import Boom
from games.engine.skills.null import Null
from games.engine.skills.reserve import Reserve
from games.engine.skills.value import Value
from games.engine.skills.warrior import Warrior
from games.scorecheck.sizes import final_forms


class Fate(NamedTuple):
    """Points are counted in halves, so that they are whole numbers."""

    to_owner: int = 0
    to_rival: int = 0
    on_table: bool = False
    stalls: bool = False  # With this die on the table, both players may have to pass.

    def plus(self, other: "Fate") -> "Fate":
        """The fate of two dice of one side, taken together."""
        return Fate(
            self.to_owner + other.to_owner,
            self.to_rival + other.to_rival,
            self.on_table or other.on_table,
            self.stalls or other.stalls,
        )


Fates = frozenset[Fate]
OUT_OF_PLAY = Fate()
MARKING_SKILLS = frozenset({Null.code, Value.code})  # They change the worth of what they capture.


def fates_of(die: Die, rival_skills: frozenset[str]) -> list[Fates]:
    """The fates of a die, and then those of a Rage die that was captured before it came back."""
    captured = frozenset(_captured(die.losing(Reserve.code, Warrior.code), rival_skills))
    own = captured.union(_uncaptured(die), [OUT_OF_PLAY] if Boom.code in die.skills.codes else [])
    return [own, captured | {OUT_OF_PLAY}] if die.skills.heir(die) else [own]


def fates_with_no_attack(die: Die, rival_skills: frozenset[str]) -> list[Fates]:
    """The fates of a die when the round ends on its first two turns, both passed."""
    return [frozenset(fate._replace(stalls=True) for fate in _uncaptured(die))]


def _uncaptured(die: Die) -> Iterator[Fate]:
    if Reserve.code in die.skills.codes:
        yield OUT_OF_PLAY
    for kept in {die.losing(Reserve.code), die.losing(Reserve.code, Warrior.code)}:
        skills = kept.skills
        stalls = POWER in skills.immune_to or any(POWER not in each for each in skills.attacks)
        for form in _as_scored(kept):
            yield Fate(to_owner=worth(form).kept, on_table=True, stalls=stalls)


def _captured(die: Die, rival_skills: frozenset[str]) -> Iterator[Fate]:
    for taken in {die, *map(die.gaining, rival_skills & MARKING_SKILLS)}:
        for form in _as_scored(taken):
            yield Fate(to_rival=worth(form).captured)


def _as_scored(die: Die) -> frozenset[Die]:
    forms = final_forms(die)
    if not die.skills.scores_by_face:
        return forms
    faces = range(min(form.floor for form in forms), max(form.size for form in forms) + 1)
    return frozenset(map(die.showing, faces))
