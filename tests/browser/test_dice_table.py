import io
import json
import re
import time
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from games.bots.play import play_game
from games.engine import referee_game
from games.scorecheck import format_score
from games.services.seats import accept_invitation
from tests.browser.dice_table import decide, play_to_the_end, tap
from tests.games.dice_table.tables import ANN, BO, Table
from tests.sweeps import slow

pytestmark = slow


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
    assert referee_game(json.loads(Path(download.value.path()).read_text("utf-8"))).valid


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


def test_the_page_stays_where_it_was_scrolled_through_a_whole_turn(new_phone):
    recipe = "(4) (6) (10) (12) (X)"
    table = Table.lay(recipe, recipe, wins_needed=3)
    phone = new_phone()
    phone.goto(table.url())
    phone.evaluate("scrollTo(0, 200)")
    start = phone.evaluate("scrollY")
    assert start > 0

    def holds_after(change):
        version = phone.locator("#table").get_attribute("data-version")
        change()
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(phone.locator("#table")).not_to_have_attribute("data-version", version)
        phone.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert phone.evaluate("scrollY") == start

    def press(control):  # Playwright's own click would scroll.
        control.evaluate("control => { control.focus({preventScroll: true}); control.click(); }")

    def attack():
        for pick in json.loads(phone.locator("#offers").text_content())[0]["picks"]:
            press(phone.locator(f"#die-{pick}"))
        press(phone.locator("#prompt").get_by_role("button").first)

    def answer():
        now = table.now
        table.decide(1, now.kind.bot_decision(now.state, 1, "greedy"))

    press(phone.get_by_role("radio").last)
    holds_after(lambda: press(phone.get_by_role("button", name="Lock in")))
    holds_after(answer)
    holds_after(lambda: press(phone.get_by_role("button", name="Roll the dice")))
    for _move in range(2):
        holds_after(attack if 0 in table.now.awaiting else answer)


def test_a_double_tap_on_the_keypad_answers_for_one_die(new_phone):
    table = Table.lay("(6) (6) (6)", "(6)", holders=(ANN, ANN), real_dice=True)
    table.decide(0, {"type": "roll"})
    phone = new_phone()
    phone.goto(table.url())
    phone.clock.install()
    phone.clock.pause_at(time.time() + 1)  # So the second tap is prompt, however slow the server.
    key = phone.get_by_role("button", name="3", exact=True)

    tap(phone, key)
    key.tap(force=True)
    phone.clock.resume()
    tap(phone, phone.get_by_role("button", name="5", exact=True))

    assert table.now.game.draft["numbers"] == [3, 5]


def test_another_number_of_players_keeps_the_form(new_phone):
    phone = new_phone()
    phone.goto("/play/")
    phone.get_by_role("link", name="Predator-prey", exact=True).click()
    phone.get_by_label("Name (optional)").nth(1).fill("Bo & Co")
    phone.get_by_label("A phone each").check()
    phone.get_by_label("Pickpocketing").check()

    phone.get_by_role("link", name="4", exact=True).click()

    expect(phone.get_by_label("Name (optional)")).to_have_count(4)
    expect(phone.get_by_label("Name (optional)").nth(1)).to_have_value("Bo & Co")
    expect(phone.get_by_label("A phone each")).to_be_checked()
    expect(phone.get_by_label("Pickpocketing")).to_be_checked()


def test_rotating_prey_shows_its_totals_and_its_replay_goes_back_a_round(new_phone):
    table = Table.lay("(4) (8)", "(6) (8)", "(12)", variant="rotating-prey-first-out")
    phone = new_phone(viewport={"width": 320, "height": 640})
    while not (now := table.now).game.finished:
        table.decide(now.awaiting[0], now.kind.bot_decision(now.state, now.awaiting[0], "greedy"))

    phone.goto(table.url())
    points = sum(result.scores[2] for result in now.state.game.results)
    cys = phone.get_by_role("row", name="Cy").get_by_role("cell")
    expect(cys.last).to_have_text(format_score(points))
    phone.goto(table.url("replay", None) + "?round=2")
    phone.get_by_role("button", name="Back").click()
    expect(phone.locator("replay-viewer:defined .replay-step:visible")).to_contain_text(
        re.compile("[Rr]ound 1.*:")
    )


def test_the_replay_of_a_game_in_progress_is_not_a_refusal(new_phone):
    table, phone = Table.lay("(4) (8)", "(6) (8)"), new_phone()
    table.decide(0, {"type": "roll"})
    phone.goto(table.url("replay", None))
    expect(phone.locator("#replay .notice").first).to_contain_text("Still being played")


def test_a_pasted_record_opens_on_its_illegal_move_and_goes_back_a_round(laptop):
    record = play_game([("Ann", "(4) (8) (12)"), ("Bo", "(6) (10) (12)")], seed=1, wins_needed=2)
    record["rounds"][1]["moves"][0]["player"] ^= 1
    laptop.goto("/referee/replay/")
    laptop.get_by_label("Paste a game record").fill(json.dumps(record))
    laptop.get_by_role("button", name="Replay it").click()
    step = laptop.locator("replay-viewer:defined .replay-step:visible")

    expect(step).to_contain_text("moved, but it was")
    for _step in range(2):
        laptop.get_by_role("button", name="Back").click()
    expect(step).to_contain_text("wins round 1")


def test_scoring_a_round_waits_for_each_swing_size(new_phone, catalogue):
    phone = new_phone()
    phone.goto("/referee/score/?first=Sudsy&second=Avis")
    result = phone.locator("[data-score-result]")
    phone.get_by_label("Size of X").first.select_option("20")
    expect(result).to_have_text("Choose the size of X for Avis.")

    phone.get_by_label("Size of X").last.select_option("4")

    expect(result.locator("dd")).to_have_text(["31", "17"])


def test_a_number_is_taken_back_on_the_phone_that_typed_it(new_phone):
    table = Table.lay("(4)", "(6) (8)", real_dice=True)
    table.decide(0, {"type": "roll"})
    table.type(1)
    phone = new_phone()
    phone.goto(table.url(token=BO))
    tap(phone, phone.get_by_role("button", name="3", exact=True))

    tap(phone, phone.get_by_role("button", name="Take back the last entry"))

    assert table.now.game.draft["numbers"] == [1]


def test_two_seats_are_not_shown_under_one_name(new_phone):
    table = Table.lay("(4)", "(6)", holders=(ANN, ""))
    invitation = table.now.seats[1].invitation
    accept_invitation(code=table.code, invitation=invitation, token=BO, name="Ann")
    phone = new_phone()

    phone.goto(table.url())

    expect(phone.locator("#table")).to_contain_text("Ann 2")
