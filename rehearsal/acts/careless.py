from rehearsal.audit import audit
from rehearsal.crowd.sessions import play_carelessly
from rehearsal.ledger import Bout
from rehearsal.props.browser import submit
from rehearsal.props.desk import open_tab, type_result
from rehearsal.props.players import play
from rehearsal.weekend import Weekend

SESSIONS = 3  # As many as two players may have meetings.


def brawl_carelessly(weekend: Weekend) -> None:
    """The crowd tells of each match by phone, kiosk, paper and desk, with every kind of slip."""
    bouts: list[Bout] = []
    for _ in range(SESSIONS):
        bouts = _next_session(weekend, bouts, count=10 + weekend.scaled(30))
        play_carelessly(weekend, weekend.brawl, bouts)
        if weekend.plants_a_double_count:
            _count_again(weekend, bouts[0])


def _next_session(weekend: Weekend, last: list[Bout], count: int) -> list[Bout]:
    """Half play again. Half of those get the same result, which looks just like a copy."""
    dice = weekend.dice
    bouts = [
        bout if dice.random() < 0.5 else Bout(bout.player, bout.opponent, play(dice, 2))
        for bout in dice.sample(last, len(last) // 2)
    ]
    free = [badge for badge in weekend.crowd if not any(badge in bout.pair for bout in bouts)]
    others = dice.sample(free, 2 * (count - len(bouts)))
    pairs = zip(others[::2], others[1::2], strict=True)
    return bouts + [Bout(*pair, play(dice, 2)) for pair in pairs]


def _count_again(weekend: Weekend, bout: Bout) -> None:
    """The desk tells the one lie of the weekend, and the ledger never hears of it."""
    open_tab(weekend, weekend.brawl)
    type_result(weekend.desk, bout)
    submit(weekend.desk, "Enter")
    submit(weekend.desk, "No, this is another match")
    audit(weekend, weekend.brawl)
