"""A full double-elimination bracket, and the places of an event that ends in one."""

from collections.abc import Callable, Sequence
from itertools import cycle

from rehearsal.ledger import Ledger
from rehearsal.reckoning.common import Standings, record, with_ranks

Pairs = list[tuple[int, int]]
PlayRound = Callable[[str, Pairs], list[int]]  # Takes the bracket's name, and gives the winners.
DROP_IN_ORDERS: list[Callable[[list[int], int], list[int]]] = [
    lambda players, half: players[::-1],
    lambda players, half: players[:half][::-1] + players[half:][::-1],
    lambda players, half: players[half:] + players[:half],
    lambda players, half: players,
]


def seeding(size: int) -> list[int]:
    if size == 2:
        return [1, 2]
    return [each for seed in seeding(size // 2) for each in (seed, size + 1 - seed)]


def play_through(line_up: list[int], play_round: PlayRound) -> list[list[int]]:
    """Has every round played. Gives who went out together, earliest first, then the champion."""

    def split(bracket: str, pairs: Pairs) -> tuple[list[int], list[int]]:
        winners = play_round(bracket, pairs)
        return winners, [player for pair in pairs for player in pair if player not in winners]

    exits = []
    unbeaten, beaten = split("winners", _neighbours(line_up))
    for order in cycle(DROP_IN_ORDERS):
        if len(unbeaten) == 1:
            break
        beaten, out = split("losers", _neighbours(beaten))
        exits.append(out)
        unbeaten, dropping = split("winners", _neighbours(unbeaten))
        dropping = order(dropping, len(dropping) // 2)
        beaten, out = split("losers", list(zip(beaten, dropping, strict=True)))
        exits.append(out)
    final = [(unbeaten[0], beaten[0])]
    champion, second = split("final", final)
    if champion == beaten:
        champion, second = split("final", final)
    return [*exits, second, champion]


def final_standings(earlier: Standings, ledger: Ledger, exits: Sequence[list[int]]) -> Standings:
    rows = earlier | {player: record(ledger.card_of(player)) for player in ledger.players}
    merits = {player: (1, -row["rank"]) for player, row in earlier.items() if row["rank"]}
    merits |= {player: (2, lasted) for lasted, out in enumerate(exits) for player in out}
    return with_ranks(rows, merits)


def _neighbours(players: list[int]) -> Pairs:
    return list(zip(players[::2], players[1::2], strict=True))
