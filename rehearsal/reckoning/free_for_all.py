from rehearsal.ledger import Ledger
from rehearsal.reckoning.common import Standings, batting_average, record, with_ranks

MIN_MATCHES = 4


def standings(ledger: Ledger) -> Standings:
    cards = {player: ledger.card_of(player) for player in ledger.players}
    rows = {player: record(card) for player, card in cards.items()}
    merits = {
        player: (batting_average(card), rows[player]["rounds_won"])
        for player, card in cards.items()
        if len(card) >= MIN_MATCHES
    }
    return with_ranks(rows, merits)
