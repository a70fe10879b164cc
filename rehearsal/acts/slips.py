from playwright.sync_api import Page, expect

from rehearsal.audit import audit
from rehearsal.ledger import Bout
from rehearsal.props.browser import double_click, fill, press, see, submit, tap_marks
from rehearsal.props.desk import open_tab, type_result
from rehearsal.props.players import choose, choose_and_send, phone_of, report, type_private_code
from rehearsal.weekend import Weekend

WAITS = "It counts once they confirm it."


def slip_in_browsers(weekend: Weekend) -> None:
    """Each of the crowd's slips is made once more in a browser, with its scripts running."""
    for scene, bout in (
        (_click_twice, Bout(111, 112, "WW")),
        (_use_a_stale_tab, Bout(113, 111, "WLW")),
        (_tell_everybody, Bout(115, 116, "WLW")),
        (_misremember, Bout(117, 118, "LWW")),
        (_walk_away, Bout(116, 117, "LL")),
        (_take_it_back, Bout(118, 115, "WW")),
    ):
        scene(weekend, bout)
        weekend.brawl.ledger.bouts.append(bout)
    open_tab(weekend, weekend.brawl)
    double_click(weekend.desk, "Confirm all")
    see(weekend.desk, "Reports confirmed")
    audit(weekend, weekend.brawl)


def _click_twice(weekend: Weekend, bout: Bout) -> None:
    with phone_of(weekend, weekend.brawl, bout.player) as phone:
        _fill_in(phone, bout)
        double_click(phone, "Send")
        see(phone, WAITS)


def _use_a_stale_tab(weekend: Weekend, bout: Bout) -> None:
    """The report is half filled in when its owner confirms the opponent's on another phone."""
    report(weekend, weekend.brawl, bout.mirrored)
    with phone_of(weekend, weekend.brawl, bout.player) as stale:
        _fill_in(stale, bout)
        stale.context.set_offline(True)
        with phone_of(weekend, weekend.brawl, bout.player) as other:
            double_click(other, "Confirm")
            see(other, "It counts.")
        press(stale, "Send")
        stale.context.set_offline(False)
        press(stale, "Yes, the same one")
        see(stale, "It counts.")


def _tell_everybody(weekend: Weekend, bout: Bout) -> None:
    """The phone has no wifi, so its owner tells the desk, and then hands in their card."""
    desk = weekend.desk
    with phone_of(weekend, weekend.brawl, bout.player) as phone:
        _fill_in(phone, bout)
        phone.context.set_offline(True)
        press(phone, "Send")
        see(phone, "Waiting on this phone")
        open_tab(weekend, weekend.brawl)
        type_result(desk, bout)
        double_click(desk, "Enter")
        see(desk, f": {bout.result}.")
        open_tab(weekend, weekend.brawl, f"cards/{bout.player}/")
        fill(desk, line=f"{bout.opponent}{bout.result}")
        double_click(desk, "Add the line")
        see(desk, "Remove")
        phone.context.set_offline(False)
        see(phone, "Is yours the same match?")
        weekend.look(phone, "told-three-times")
        press(phone, "Yes, the same one")
        see(phone, "It counts.")


def _misremember(weekend: Weekend, bout: Bout) -> None:
    report(weekend, weekend.brawl, bout)
    with phone_of(weekend, weekend.brawl, bout.opponent) as phone:
        choose_and_send(phone, Bout(bout.opponent, bout.player, "LWL"))
        press(phone, "Yes, dispute theirs")
        see(phone, "the desk will settle it")
    open_tab(weekend, weekend.brawl)
    submit(weekend.desk, "Settle them all as counts")


def _walk_away(weekend: Weekend, bout: Bout) -> None:
    """One leaves a wrong result on the screen. It clears itself before the other comes."""
    with weekend.devices.laptop() as kiosk:
        kiosk.clock.install()
        kiosk.goto(f"/series/{weekend.convention.slug}/kiosk/")
        type_private_code(weekend, kiosk, bout.player)
        _fill_in(kiosk, bout.backwards)
        with kiosk.expect_navigation():
            kiosk.clock.fast_forward("01:05")
        expect(kiosk.locator("body")).not_to_contain_text(weekend.attendees[bout.player].name)
        type_private_code(weekend, kiosk, bout.opponent)
        _fill_in(kiosk, bout.mirrored)
        double_click(kiosk, "Send")
        see(kiosk, WAITS)


def _take_it_back(weekend: Weekend, bout: Bout) -> None:
    """A report goes in backwards, and the right one is disputed by a slip of the thumb."""
    with phone_of(weekend, weekend.brawl, bout.player) as phone:
        choose_and_send(phone, bout.backwards)
        see(phone, WAITS)
        press(phone, "Withdraw")
        see(phone, "That is withdrawn.")
        choose_and_send(phone, bout)
        see(phone, WAITS)
    with phone_of(weekend, weekend.brawl, bout.opponent) as phone:
        press(phone, "Dispute")
        press(phone, "Withdraw my dispute")
        see(phone, "says you lost")


def _fill_in(page: Page, bout: Bout) -> None:
    choose(page, bout)
    tap_marks(page, bout.result)
