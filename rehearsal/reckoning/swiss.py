from fractions import Fraction
from statistics import mean

from rehearsal.ledger import Bout, Ledger
from rehearsal.reckoning.common import Standings, batting_average, record, with_ranks

WINS_NEEDED = 3
LOWEST_RATE = Fraction(1, 3)  # As the create form has it.
ORDER = ("points", "opponents_match_win", "round_win", "opponents_round_win")
NOBODY = 0


def standings(ledger: Ledger) -> Standings:
    cards = {
        player: ledger.card_of(player)
        + [Bout(player, NOBODY, "W" * WINS_NEEDED)] * ledger.byes.count(player)
        for player in ledger.players
    }
    rows = {}
    for player, card in cards.items():
        met = [cards[bout.opponent] for bout in card if bout.opponent != NOBODY]
        rows[player] = record(card) | {
            "points": _points(card),
            "round_win": _round_win(card),
            "opponents_match_win": mean(map(_match_win, met)) if met else 0,
            "opponents_round_win": mean(map(_round_win, met)) if met else 0,
        }
    merits = {player: [row[key] for key in ORDER] for player, row in rows.items()}
    return with_ranks(rows, merits)


def _points(card: list[Bout]) -> int:
    return sum(3 * bout.won + bout.drawn for bout in card)


def _match_win(card: list[Bout]) -> Fraction:
    return max(Fraction(_points(card), 3 * len(card)), LOWEST_RATE)


def _round_win(card: list[Bout]) -> Fraction:
    return max(batting_average(card), LOWEST_RATE)
