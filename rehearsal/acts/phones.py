from playwright.sync_api import expect

from rehearsal.audit import audit
from rehearsal.ledger import Bout
from rehearsal.props.attendees import NAMESAKES
from rehearsal.props.browser import press, see, send_marks, submit
from rehearsal.props.desk import open_tab
from rehearsal.props.players import (
    choose,
    choose_and_send,
    confirm_on_phone,
    phone_of,
    play,
    report,
    report_and_confirm,
    type_private_code,
)
from rehearsal.weekend import Weekend


def brawl_on_phones(weekend: Weekend) -> None:
    """Players scan badges, report, confirm, disagree, lose the wifi and use the kiosk."""
    _scan_a_badge(weekend, Bout(103, 104, "WLW"))
    _disagree(weekend, Bout(*NAMESAKES, "LWW"))
    _lose_the_wifi(weekend, Bout(105, 114, "LL"))
    _use_the_kiosk(weekend, Bout(107, 108, "WW"))
    _meet_too_often(weekend, Bout(109, 110, "WLW"))
    for bout in fresh_bouts(weekend, 30 + weekend.scaled(70)):
        if bout.player % 2:
            report_and_confirm(weekend, weekend.brawl, bout)
        else:
            report(weekend, weekend.brawl, bout)
            report(weekend, weekend.brawl, bout.mirrored, status=200)
            weekend.brawl.ledger.bouts.append(bout)
    audit(weekend, weekend.brawl)


def fresh_bouts(weekend: Weekend, count: int) -> list[Bout]:
    """Matches between players who have not met, so that none runs into the limit on meetings."""
    bouts: dict[frozenset[int], Bout] = {}
    while len(bouts) < count:
        one, other = weekend.dice.sample(weekend.crowd, 2)
        if not weekend.brawl.ledger.have_met(one, other):
            bouts[frozenset((one, other))] = Bout(one, other, play(weekend.dice, 2))
    return list(bouts.values())


def _scan_a_badge(weekend: Weekend, bout: Bout) -> None:
    with weekend.devices.phone() as phone:
        phone.goto(weekend.passes[bout.opponent]["challenge_url"])
        weekend.look(phone, "scanned-by-a-stranger")
        type_private_code(weekend, phone, bout.player)
        weekend.look(phone, "challenge")
        send_marks(phone, bout.result)
        see(phone, "It counts once they confirm it.")
    confirm_on_phone(weekend, weekend.brawl, bout)


def _disagree(weekend: Weekend, bout: Bout) -> None:
    """Between the two namesakes, who both claim the win."""
    with phone_of(weekend, weekend.brawl, bout.player) as phone:
        choose_and_send(phone, bout)
        see(phone, "It counts once they confirm it.")
    with phone_of(weekend, weekend.brawl, bout.opponent) as phone:
        choose_and_send(phone, Bout(bout.opponent, bout.player, "WW"))
        see(phone, "Is yours the same match?")
        weekend.look(phone, "same-match")
        press(phone, "Yes, dispute theirs")
        see(phone, "the desk will settle it")
    open_tab(weekend, weekend.brawl)
    weekend.look(weekend.desk, "dispute")
    submit(weekend.desk, f"Settle as {bout.result}")
    weekend.brawl.ledger.bouts.append(bout)


def _lose_the_wifi(weekend: Weekend, bout: Bout) -> None:
    with phone_of(weekend, weekend.brawl, bout.player) as phone:
        choose(phone, bout)
        phone.context.set_offline(True)
        choose_and_send(phone, bout)
        see(phone, "Waiting on this phone")
        weekend.look(phone, "offline")
        phone.context.set_offline(False)
        see(phone, "It counts once they confirm it.")
    confirm_on_phone(weekend, weekend.brawl, bout)


def _use_the_kiosk(weekend: Weekend, bout: Bout) -> None:
    with weekend.devices.laptop() as kiosk:
        kiosk.goto(f"/series/{weekend.convention.slug}/kiosk/")
        type_private_code(weekend, kiosk, bout.player)
        choose_and_send(kiosk, bout)
        see(kiosk, "It counts once they confirm it.")
        type_private_code(weekend, kiosk, bout.opponent)
        weekend.look(kiosk, "kiosk")
        press(kiosk, "Confirm")
        expect(kiosk.locator("[data-receipt]")).to_contain_text("It counts.")
    weekend.brawl.ledger.bouts.append(bout)


def _meet_too_often(weekend: Weekend, bout: Bout) -> None:
    for _ in range(3):
        report_and_confirm(weekend, weekend.brawl, bout)
    report(weekend, weekend.brawl, bout, status=409)
