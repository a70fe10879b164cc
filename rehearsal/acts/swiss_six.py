from itertools import combinations

from playwright.sync_api import expect

from rehearsal.audit import audit
from rehearsal.ledger import Bout
from rehearsal.props.api import Row
from rehearsal.props.attendees import FIGHTERS
from rehearsal.props.browser import see, submit
from rehearsal.props.desk import create_event, open_tab, sign_up, table_row, upload, write_csv
from rehearsal.props.players import confirm_on_phone, phone_of, play, report
from rehearsal.weekend import Weekend

PLAYERS = range(121, 128)  # Six matches each, so that every pick must differ.


def change_fighters(weekend: Weekend) -> None:
    """Seven play a Swiss-6 on the side, with secret picks and a repeat refused."""
    desk, six = weekend.desk, weekend.six
    create_event(weekend, weekend.convention, six, "swiss-6")
    sign_up(weekend, six, PLAYERS)
    open_tab(weekend, six, "rounds/")
    submit(desk, "Start play")
    weekend.look(desk, "swiss-6-desk")

    first, *others = (Bout(*pair, play(weekend.dice, 3)) for pair in combinations(PLAYERS, 2))
    _pick_on_phones(weekend, first)
    _try_a_repeat(weekend, others[0], _pick(first))
    rows = [
        (f"#{bout.player}", f"#{bout.opponent}", bout.result, _pick(bout), _pick(bout.mirrored))
        for bout in others
    ]
    headings = ("Player", "Opponent", "Result", "Player fighter", "Opponent fighter")
    upload(weekend, six, "matches/import/", write_csv(weekend, headings, rows))
    six.ledger.bouts += others
    audit(weekend, six)


def _pick(bout: Bout) -> str:
    """A different fighter against each opponent."""
    return FIGHTERS[PLAYERS.index(bout.opponent)]


def _match_of(weekend: Weekend, bout: Bout) -> Row:
    pair = {bout.player, bout.opponent}
    return next(match for match in weekend.six.api.matches() if set(match["badges"]) == pair)


def _pick_on_phones(weekend: Weekend, bout: Bout) -> None:
    box = f"#pick-{_match_of(weekend, bout)['id']}"
    for side in (bout, bout.mirrored):
        with phone_of(weekend, weekend.six, side.player) as phone:
            expect(phone.locator("#pairing")).not_to_contain_text(
                _pick(side.mirrored), use_inner_text=True
            )
            if not phone.locator(box).is_visible():
                phone.locator(f"details:has({box}) > summary").click()
            phone.locator(box).fill(_pick(side))
            submit(phone.locator(f"form:has({box})"), "Pick")
            weekend.look(phone, "pick")
            if side != bout:
                see(phone, f"Your {_pick(side)} against their {_pick(bout)}")
    report(weekend, weekend.six, bout)
    confirm_on_phone(weekend, weekend.six, bout)


def _try_a_repeat(weekend: Weekend, bout: Bout, used: str) -> None:
    match = _match_of(weekend, bout)
    open_tab(weekend, weekend.six, f"rounds/?round={match['round']}")
    row = table_row(weekend, match)
    for name in ("player_fighter", "opponent_fighter"):
        row.locator(f"[name={name}]").fill(used)
    row.locator("[name=result]").fill(bout.result)
    submit(row, "Enter")
    expect(weekend.desk.get_by_role("alert").first).to_contain_text(used)
    weekend.look(weekend.desk, "repeat-refused")
