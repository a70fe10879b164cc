"""The legal options of a seat whose decision is awaited, as JSON for a page or an API."""

from collections.abc import Mapping, Sequence
from itertools import islice

from games.engine.choices import attack_choices
from games.engine.limits import MAX_ATTACKS
from games.engine.lineups import RESERVE, read_sizes
from games.engine.match import Match, Phase
from games.engine.moves import Move
from games.engine.reading import Json
from games.engine.rounds import Round


def legal_options(match: Match, seat: int) -> Json | None:
    """What `seat` may decide now, or None if it is not awaited. It gives away no secret."""
    if seat not in match.awaiting:
        return None
    game, lineup = match.game, match.game.lineups[seat]
    options: Json = {"phase": match.phase.value}
    if match.phase is Phase.AUXILIARY:
        options["dice"] = [die.printed for die in game.auxiliary_offer(seat)]
        options["may_accept"] = game.may_accept_auxiliary(seat)
    elif match.phase is Phase.RESERVE:
        options["dice"] = {str(i): die.printed for i, die in lineup.waiting(RESERVE).items()}
    elif match.phase is Phase.SIZES:
        options["swing"] = {letter: list(sizes) for letter, sizes in lineup.swing_choices.items()}
        options["option"] = [list(sizes) for sizes in lineup.option_choices]
        options["previous"] = _last_sizes(match, seat)
    elif match.phase is Phase.REACTION and match.contest:
        options["focus"] = _by_index(match.contest.focus_dice(seat))
        options["chance"] = list(match.contest.chance_dice(seat))
    elif match.phase is Phase.MOVE and match.round:
        options |= _move_options(match.round)
    return options


def _last_sizes(match: Match, seat: int) -> Json:
    for step in reversed(match.steps):
        if step.phase is Phase.SIZES and step.seat == seat:
            return read_sizes(step.decision).as_json()
    return {}


def _move_options(state: Round) -> Json:
    can_pass = state.can_pass
    may_reroll = can_pass and state.pass_may_reroll
    return {
        "attacks": [_attack(state, move) for move in sorted(islice(state.attacks(), MAX_ATTACKS))],
        "pickpockets": [move.as_json() for move in state.pickpockets()],
        "can_pass": can_pass,
        "reroll": list(range(len(state.sides[state.mover].dice))) if may_reroll else [],
        "can_surrender": state.can_surrender,
    }


def _attack(state: Round, move: Move) -> Json:
    choices = attack_choices(move, state.sides[state.mover], state.sides[move.defender])
    written = move.as_json()
    if choices.fire_totals:
        written["fire_totals"] = list(choices.fire_totals)
        written["fire_values"] = _by_index(choices.fire)
    if choices.turbo:
        written["turbo_sizes"] = _by_index(choices.turbo)
    return written


def _by_index(numbers: Mapping[int, Sequence[int]]) -> dict[str, list[int]]:
    return {str(index): list(choices) for index, choices in numbers.items()}
