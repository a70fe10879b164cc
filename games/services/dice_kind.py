"""Duels and the multiplayer variants, as a kind of stored game."""

from collections.abc import Iterable, Sequence

from games.bots.registry import find_bot
from games.bots.strong import sparring
from games.engine import DiceSource, Match, Phase, load_match, match_record, save_match
from games.engine.reading import Json
from games.services.kinds import GameKind

DICE = "dice"
SECRET_PHASES = (Phase.AUXILIARY, Phase.SIZES)


def dice_setup(
    fighters: Sequence[tuple[str, str]],
    *,
    variant: str = "duel",
    wins_needed: int = 3,
    options: Iterable[str] = (),
) -> Json:
    """The heading of a game record, for fighters given by name and recipe."""
    saved = save_match(
        Match.start(fighters, variant=variant, wins_needed=wins_needed, options=options)
    )
    return {key: value for key, value in saved.items() if key != "steps"}


class DiceKind(GameKind[Match]):
    def start(self, setup: Json, notation: int) -> Match:
        return load_match({**setup, "steps": []})

    def apply(self, state: Match, seat: int, decision: Json, dice: DiceSource) -> Match:
        return state.apply(seat, decision, dice)

    def awaiting(self, state: Match) -> Sequence[int]:
        return state.awaiting

    def record(self, state: Match) -> Json:
        return match_record(state)

    def check_bot(self, bot: str) -> None:
        find_bot(bot)

    def bot_decision(self, state: Match, seat: int, bot: str) -> Json:
        return sparring.decide(state, seat, bot)

    def left_to_people(self, state: Match) -> bool:
        # The opening roll clears the table, which people want to look at first.
        return state.phase is Phase.ROLL

    def may_take_back(self, state: Match) -> bool:
        last = state.steps[-1].phase
        return last not in SECRET_PHASES or state.phase is last
