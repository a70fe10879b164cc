import io
import json
import re
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from games.engine import referee_game
from games.services.seats import accept_invitation
from tests.browser.dice_table import decide, play_to_the_end, tap
from tests.games.dice_table.tables import ANN, BO, Table


def scan(image):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(image.screenshot()))).text


def ringed(page):
    return sorted(box.get_attribute("value") for box in page.locator(".is-usable input").all())


def test_three_play_predator_prey_on_two_phones(new_phone, laptop, assert_accessible):
    host, guest = new_phone(), new_phone()
    host.goto("/play/")
    assert_accessible(host)
    host.get_by_role("link", name="Predator-prey", exact=True).click()
    for seat, (name, recipe) in enumerate([("Ann", "(4) (X)"), ("", "(6) (8)"), ("Cy", "p(12)")]):
        host.get_by_label("Name (optional)").nth(seat).fill(name)
        host.get_by_label("Fighter or recipe").nth(seat).fill(recipe)
    host.get_by_label("A phone each").check()
    host.get_by_label("Rounds needed to win").fill("1")
    assert_accessible(host)
    host.get_by_role("button", name="Start the game").click()

    guest.goto(scan(host.get_by_role("img", name="QR code for the seat of Player 2")))
    assert_accessible(host)
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_role("button", name="Sit down").click()
    expect(host.get_by_role("heading", name="Bo", exact=True)).to_be_visible()
    tap(host, host.get_by_role("button", name="Fill the seat"))
    decide(host)
    decide(host)

    laptop.goto(host.locator("#watch-url").input_value())
    expect(laptop.get_by_role("region", name="Cy", exact=True)).to_contain_text("hunts Ann")
    guest.reload()
    play_to_the_end(host, guest)

    expect(laptop.locator(".prompt__winner")).to_have_text(re.compile("(Ann|Bo|Cy) wins!"))
    assert_accessible(laptop)
    laptop.get_by_text("Spectators and the record").click()
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download the record").click()
    assert referee_game(json.loads(Path(download.value.path()).read_text())).valid


def test_tapping_a_die_rings_what_goes_with_it_and_a_bot_answers(new_phone, assert_accessible):
    table = Table.lay("(4) (20)", "(6) (8)", holders=(ANN, "greedy")).rolled(1, 7, 3, 8)
    phone = new_phone()
    phone.goto(table.url())
    assert ringed(phone) == ["0-0", "0-1", "1-0", "1-1"]

    phone.get_by_role("checkbox", name="d6 showing 3").tap()
    assert ringed(phone) == ["0-1", "1-0"]
    phone.get_by_role("checkbox", name="d20 showing 7").focus()
    phone.keyboard.press("Space")
    assert_accessible(phone)
    phone.get_by_role("button", name="Power attack").tap()

    expect(phone.locator(".log")).to_contain_text("Bo captures Ann's")


def test_news_from_another_phone_keeps_a_half_made_choice(new_phone):
    table, phone = Table.lay("(X)", "(X)"), new_phone()
    phone.goto(table.url(token=BO))
    phone.get_by_label("17").check()

    table.decide(0, {"type": "sizes", "swing": {"X": 4}})

    expect(phone.locator("#table")).to_have_attribute("data-version", "2")
    expect(phone.get_by_label("17")).to_be_checked()


def test_somebody_sitting_down_keeps_what_is_half_typed(new_phone):
    table, phone = Table.lay("(50)", "(6)", holders=(ANN, ""), real_dice=True), new_phone()
    table.decide(0, {"type": "roll"})
    phone.goto(table.url())
    phone.get_by_role("spinbutton").fill("42")

    accept_invitation(code=table.code, invitation=table.now.seats[1].invitation, token=BO)

    expect(phone.locator("#table")).to_have_attribute("data-version", "3")
    expect(phone.get_by_role("spinbutton")).to_have_value("42")


def test_a_move_sent_with_no_signal_can_be_sent_again(new_phone):
    table, phone = Table.lay("(4)", "(6)"), new_phone()
    phone.goto(table.url())
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Roll the dice").click()
    expect(phone.locator("#table-trouble")).to_be_visible()

    phone.context.set_offline(False)
    tap(phone, phone.get_by_role("button", name="Roll the dice"))

    expect(phone.locator("#table-trouble")).to_be_hidden()
    assert len(table.now.steps) == 1


def test_real_dice_are_refereed_without_javascript(new_phone):
    table = Table.lay("(4)", "(6)", holders=(ANN, ANN), real_dice=True)
    phone = new_phone(java_script_enabled=False)
    phone.goto(table.url())

    for label in ("Type the opening roll", "3", "Take back the last entry", "4", "5", "Pass"):
        phone.get_by_role("button", name=label, exact=True).click()
    phone.get_by_role("checkbox", name="d6 showing 5").check()
    phone.get_by_role("checkbox", name="d4 showing 4").check()
    for label in ("Attack", "2"):
        phone.get_by_role("button", name=label, exact=True).click()

    expect(phone.get_by_role("heading", name="Bo wins!")).to_be_visible()
