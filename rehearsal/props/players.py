"""What players do in more than one act: roll dice, and report them."""

from random import Random

from playwright.sync_api import Page

from rehearsal.ledger import Bout
from rehearsal.props.browser import press, see, send_marks
from rehearsal.weekend import Event, Weekend


def play(dice: Random, wins_needed: int) -> str:
    """A match as its first player saw it, now and then with a tied round."""
    marks = "T" if dice.random() < 0.05 else ""
    while max(marks.count("W"), marks.count("L")) < wins_needed:
        marks += dice.choice("WL")
    return marks


def phone_of(weekend: Weekend, event: Event, badge: int) -> Page:
    phone = weekend.devices.phone()
    phone.goto(weekend.card_of(event, badge))
    return phone


def choose(page: Page, bout: Bout) -> None:
    """A long list of opponents arrives after the card, and this waits for it."""
    page.get_by_label("Opponent", exact=True).select_option(f"#{bout.opponent}")


def choose_and_send(page: Page, bout: Bout) -> None:
    choose(page, bout)
    send_marks(page, bout.result)


def type_private_code(weekend: Weekend, page: Page, badge: int) -> None:
    page.get_by_label("Your private code").fill(weekend.passes[badge]["private_code"])
    with page.expect_navigation():
        page.keyboard.press("Enter")


def confirm_on_phone(weekend: Weekend, event: Event, bout: Bout) -> None:
    with phone_of(weekend, event, bout.opponent) as phone:
        weekend.look(phone, f"{event.slug}-confirm")
        press(phone, "Confirm")
        see(phone, "It counts.")
    event.ledger.bouts.append(bout)


def report_pairing_on_phones(weekend: Weekend, event: Event, bout: Bout) -> None:
    with phone_of(weekend, event, bout.player) as phone:
        weekend.look(phone, f"{event.slug}-card")
        send_marks(phone, bout.result)
        # A rematch that went like the first is asked about, in case it is a late copy.
        again = phone.get_by_role("button", name="No, we played again")
        again.or_(phone.get_by_text("It counts once they confirm it.")).wait_for()
        if again.is_visible():
            again.click()
        see(phone, "It counts once they confirm it.")
    confirm_on_phone(weekend, event, bout)


def report(weekend: Weekend, event: Event, bout: Bout, *, status: int = 201, key: str = "") -> int:
    """Sends one side's report through the API, and gives the match's number."""
    token, opponent = weekend.passes[bout.player]["token"], f"#{bout.opponent}"
    answer = event.api.post(
        token, "results", status=status, key=key, opponent=opponent, result=bout.result
    )
    return int(answer.get("id", 0))


def report_and_confirm(weekend: Weekend, event: Event, bout: Bout, *, key: str = "") -> None:
    number = report(weekend, event, bout, key=key)
    event.api.post(weekend.passes[bout.opponent]["token"], f"matches/{number}/confirm")
    event.ledger.bouts.append(bout)
