"""A game between rounds: who fights with what, and the results so far."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from brawlboard.core.i18n import gettext as _
from games.engine.dice import Row
from games.engine.errors import Illegal
from games.engine.limits import MAX_ROUNDS
from games.engine.lineups import AUXILIARY, RESERVE, Lineup, Sizes, line_up
from games.engine.results import RoundResult
from games.engine.rolling import Decks
from games.engine.rounds import Round
from games.engine.rules import Rules, agree_rules

Winner = int | list[int] | None  # A seat, the seats that share the match, or nobody.


class Game(NamedTuple):
    rules: Rules
    lineups: tuple[Lineup, ...]
    decks: Decks
    results: tuple[RoundResult, ...] = ()
    champions: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.champions) or len(self.results) >= MAX_ROUNDS

    @property
    def winner(self) -> Winner:
        """As a record writes it. None until the end, and for a cancelled game."""
        return self.champions[0] if len(self.champions) == 1 else list(self.champions) or None

    @property
    def wins(self) -> tuple[int, ...]:
        winners = [result.winner for result in self.results]
        return tuple(winners.count(seat) for seat in range(len(self.lineups)))

    def lost_last_round(self, seat: int) -> bool:
        return bool(self.results) and self.results[-1].winner not in (None, seat)

    def auxiliary_offer(self, seat: int) -> Row:
        """The seat's own Auxiliary die, or else a copy of the opponent's."""
        if not self.rules.variant.head_to_head:
            return ()
        own, other = self.lineups[seat], self.lineups[1 - seat]
        return tuple((own.waiting(AUXILIARY) or other.waiting(AUXILIARY)).values())

    def may_accept_auxiliary(self, seat: int) -> bool:
        offer = self.auxiliary_offer(seat)
        return bool(offer) and not any(map(self.lineups[seat].special.refuses, offer))

    def with_auxiliary(self) -> "Game":
        """The game once both players have accepted."""
        lineups = []
        for seat, lineup in enumerate(self.lineups):
            if not self.auxiliary_offer(seat):
                raise Illegal(_("No Auxiliary die is on offer in this game."))
            if not self.may_accept_auxiliary(seat):
                raise Illegal(lineup.special.text)
            if not lineup.waiting(AUXILIARY):
                lineup = lineup._replace(recipe=lineup.recipe + self.auxiliary_offer(seat))
            for index in lineup.waiting(AUXILIARY):
                lineup = lineup.admitting(index, AUXILIARY)
            lineups.append(lineup)
        return self._replace(lineups=tuple(lineups))

    def with_reserve(self, seat: int, index: int) -> "Game":
        if not self.lost_last_round(seat):
            raise Illegal(_("Only a player who lost the last round may bring in a Reserve die."))
        return self._with_lineup(seat, self.lineups[seat].admitting(index, RESERVE))

    def with_sizes(self, seat: int, sizes: Sizes) -> "Game":
        lineup = self.lineups[seat]
        if sizes == lineup.sizes:
            return self
        if self.results and not self.lost_last_round(seat):
            raise Illegal(_("Only a player who lost the last round may change sizes."))
        return self._with_lineup(seat, lineup.sized(sizes))

    def _with_lineup(self, seat: int, lineup: Lineup) -> "Game":
        lineups = (*self.lineups[:seat], lineup, *self.lineups[seat + 1 :])
        return Game(self.rules, lineups, self.decks, self.results, self.champions)

    def after(self, finished: Round) -> "Game":
        results = (*self.results, finished.result())
        champions = self.rules.variant.champions(results, self.rules.wins_needed)
        return Game(self.rules, self.lineups, finished.decks, results, champions)


def new_game(
    fighters: Sequence[tuple[str, str]],
    *,
    variant: str = "duel",
    wins_needed: int = 3,
    options: Iterable[str] = (),
) -> Game:
    return Game(agree_rules(variant, len(fighters), options, wins_needed), line_up(fighters), {})
