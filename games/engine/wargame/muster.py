"""Between the draft and the opening roll: whom to copy, and the secret sizes."""

from typing import NamedTuple

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.lineups import Lineup, Sizes
from games.engine.specials import Rival
from games.engine.wargame.draft import Pick


class Recruit(NamedTuple):
    seat: int
    printed: Rival
    lineup: Lineup | None  # None until a copier has named its model. Its sizes are secret.
    copies: int | None = None


class Muster(NamedTuple):
    recruits: tuple[Recruit, ...]

    @staticmethod
    def of(fighters: tuple[Pick, ...]) -> "Muster":
        printed = [(pick.seat, pick.printed) for pick in fighters]
        recruits = []
        for seat, own in printed:
            rivals = [rival for other, rival in printed if other != seat]
            lineup = None if own.special.copies_recipe else _lineup(own, rivals)
            recruits.append(Recruit(seat, own, lineup))
        return Muster(tuple(recruits))

    @property
    def copiers(self) -> list[int]:
        """The fighters that have yet to name an opponent to copy."""
        return [index for index, recruit in enumerate(self.recruits) if recruit.lineup is None]

    @property
    def unsized(self) -> dict[int, Lineup]:
        """The fighters whose sizes have yet to be set."""
        lineups = enumerate(recruit.lineup for recruit in self.recruits)
        return {index: lineup for index, lineup in lineups if lineup and lineup.sizes is None}

    def copying(self, fighter: int, model: int) -> "Muster":
        if fighter not in self.copiers:
            raise Conflict(_("That fighter has nobody to name: only Echo and Zero copy, once."))
        recruit = self.recruits[fighter]
        if model >= len(self.recruits) or self.recruits[model].seat == recruit.seat:
            message = _("%(name)s must name an opposing fighter to copy.")
            raise Illegal(message % {"name": recruit.printed.name})
        lineup = _lineup(recruit.printed, [self.recruits[model].printed])
        return self._with(fighter, recruit._replace(lineup=lineup, copies=model))

    def sizing(self, fighter: int, sizes: Sizes) -> "Muster":
        lineup = self.unsized.get(fighter)
        if lineup is None:
            raise Conflict(_("That fighter has no sizes left to set."))
        try:
            sized = lineup.sized(sizes)
        except Illegal as fault:
            message = _("%(name)s: %(cause)s")
            raise Illegal(message % {"name": lineup.name, "cause": fault}) from None
        return self._with(fighter, self.recruits[fighter]._replace(lineup=sized))

    def _with(self, fighter: int, recruit: Recruit) -> "Muster":
        return Muster((*self.recruits[:fighter], recruit, *self.recruits[fighter + 1 :]))


def _lineup(own: Rival, rivals: list[Rival]) -> Lineup:
    lineup = Lineup(own.name, own.special, own.special.dice(own.dice, rivals))
    return lineup if lineup.swing_choices or lineup.option_choices else lineup.sized(Sizes({}))
