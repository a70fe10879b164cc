"""Picking squads, with vetoes."""

from typing import NamedTuple

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from fighters.names import name_key
from fighters.recipes import parse_recipe
from games.engine.errors import Illegal, Unreadable
from games.engine.notation import blank_die
from games.engine.reading import Json, as_text
from games.engine.specials import Rival, special_for
from games.engine.wargame.terms import Terms

LONGEST_NAME = 400  # A nameless fighter goes by its recipe.


class Pick(NamedTuple):
    seat: int
    name: str
    recipe: str
    vetoed_by: int | None = None

    @property
    def printed(self) -> Rival:
        dice = tuple(map(blank_die, parse_recipe(self.recipe).dice))
        return Rival(self.name, dice, special_for(self.name))

    def as_json(self) -> Json:
        veto = {} if self.vetoed_by is None else {"vetoed_by": self.vetoed_by}
        return {"player": self.seat, "fighter": self.name, "recipe": self.recipe, **veto}


def read_pick(seat: int, written: Json) -> Pick:
    name = as_text(written.get("fighter"), "fighter")
    if not name.strip() or len(name) > LONGEST_NAME:
        message = _("A fighter's name must have 1 to %(most)d characters.")
        raise Unreadable(message % {"most": LONGEST_NAME})
    return Pick(seat, name, as_text(written.get("recipe"), "recipe"))


class Draft(NamedTuple):
    terms: Terms
    picks: tuple[Pick, ...] = ()  # Those that were vetoed too.
    may_veto: tuple[int, ...] = ()  # The seats that have yet to answer the last pick.

    @property
    def fighters(self) -> tuple[Pick, ...]:
        """The picks that stand. A fighter is known by its index here from now on."""
        settled = self.picks[:-1] if self.may_veto else self.picks
        return tuple(pick for pick in settled if pick.vetoed_by is None)

    @property
    def picker(self) -> int:
        return len(self.fighters) % self.terms.players

    @property
    def complete(self) -> bool:
        return len(self.fighters) == self.terms.players * self.terms.squad_size

    def vetoes_left(self, seat: int) -> int:
        return self.terms.vetoes - sum(pick.vetoed_by == seat for pick in self.picks)

    def barred(self, seat: int) -> dict[str, Pick]:
        """The fighters that this seat cannot pick any more, by `name_key`."""
        return {name_key(pick.name): pick for pick in self.picks if pick.seat == seat}

    def picking(self, pick: Pick) -> "Draft":
        if self.complete:
            raise Conflict(_("The draft is already complete."))
        if self.may_veto:
            raise Conflict(_("The last pick may still be vetoed."))
        if pick.seat != self.picker:
            message = _(
                "This pick belongs to seat %(number)d, which a record calls player %(index)d."
            )
            raise Conflict(message % {"number": self.picker + 1, "index": self.picker})
        self._check_fighter(pick)
        rivals = (seat for seat in range(self.terms.players) if seat != pick.seat)
        return Draft(self.terms, (*self.picks, pick), tuple(filter(self.vetoes_left, rivals)))

    def _check_fighter(self, pick: Pick) -> None:
        if earlier := self.barred(pick.seat).get(name_key(pick.name)):
            message = (
                _("%(name)s is in this squad already. A squad's fighters must all be different.")
                if earlier.vetoed_by is None
                else _("%(name)s was vetoed, so this player cannot pick that fighter again.")
            )
            raise Illegal(message % {"name": earlier.name})
        _name, dice, special = pick.printed
        if not special.copies_recipe and all(die.skills.entrances for die in dice):
            raise Illegal(_("%(name)s has no die to start with.") % {"name": pick.name})

    def vetoing(self, seat: int) -> "Draft":
        self._check_may_answer(seat)
        return Draft(self.terms, (*self.picks[:-1], self.picks[-1]._replace(vetoed_by=seat)))

    def allowing(self, seat: int) -> "Draft":
        self._check_may_answer(seat)
        return self._replace(may_veto=tuple(other for other in self.may_veto if other != seat))

    def _check_may_answer(self, seat: int) -> None:
        if seat not in self.may_veto:
            raise Conflict(_("Only an opponent with a veto left may answer a pick, as it is made."))
