from rehearsal.ledger import Ledger
from rehearsal.reckoning.common import Standings, batting_average, record, with_ranks


def standings(ledger: Ledger) -> Standings:
    cards = {player: ledger.card_of(player) for player in ledger.players}
    wins = {player: sum(bout.won for bout in card) for player, card in cards.items()}
    merits = {
        player: (
            wins[player],
            sum(bout.won for bout in card if wins[bout.opponent] == wins[player]),
            batting_average(card),
        )
        for player, card in cards.items()
    }
    return with_ranks({player: record(card) for player, card in cards.items()}, merits)
