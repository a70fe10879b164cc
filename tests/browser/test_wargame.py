"""Maximum dice always show their size, which makes these games run the same way each time."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from games.engine import referee_game
from games.models import PlayedGame
from tests.sweeps import slow

ON_SCREEN = """(map, [x, y]) => {
  const point = new DOMPoint(x * 1000, y * 1000).matrixTransform(map.getScreenCTM());
  const box = map.getBoundingClientRect();
  return { x: point.x - box.x, y: point.y - box.y };
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def asked(page, words):
    expect(page.locator("#prompt-title")).to_contain_text(words)


def on_map(page, x, y):
    return page.locator("#map").evaluate(ON_SCREEN, [x, y])


def tap_map(page, x, y, verdict):
    page.locator("#map").tap(position=on_map(page, x, y))
    expect(page.locator("#survey")).to_contain_text(verdict)


def attack(page, mine, theirs, button="Power attack"):
    page.locator(f"#die-{mine}").check()
    page.locator(f"#die-{theirs}").check()
    press(page, button)


def pick(page, name, recipe):
    asked(page, f"{name}, pick fighter 1 of 1")
    page.get_by_label("Any fighter, or a recipe").fill(recipe)
    page.get_by_role("button", name="Pick", exact=True).click()


def set_up(page, *, vetoes=0):
    page.goto(f"{reverse('wargame:new')}?squad_size=1&vetoes={vetoes}&name0=Ann&name1=Bo")


@slow
def test_two_phones_play_from_draft_to_score(new_phone, catalogue, assert_accessible):
    ann, bo = new_phone(), new_phone()
    set_up(ann, vetoes=1)
    ann.get_by_label("A phone each").check()
    assert_accessible(ann)
    press(ann, "Start the draft")
    bo.goto(ann.get_by_label("Link to the seat of Bo").input_value())
    press(bo, "Sit down")

    pick(ann, "Ann", "Hammer")
    press(bo, "Bo vetoes")
    pick(ann, "Ann", "M(1) M(10) M(10)")
    pick(bo, "Bo", "M(2) M(3) M(4) M(X)")
    press(ann, "Allow it")
    bo.get_by_role("radio", name="5", exact=True).check()
    assert_accessible(bo)
    press(bo, "Lock in")
    press(bo, "Roll the dice")

    asked(bo, "Bo, place")
    tap_map(bo, 9, 20, "Terrain is in the way")
    tap_map(bo, 18, 18, "There is room here")
    press(bo, "Place here")
    asked(ann, "Ann, place")
    tap_map(ann, 23, 18, "There is room here")
    press(ann, "Place here")

    asked(ann, "your turn")
    tap_map(ann, 18, 18, "with the initiative")
    expect(ann.locator("#peek")).to_contain_text("B1")
    press(ann, "Move here")
    asked(ann, "attacks at once")
    assert_accessible(ann)
    attack(ann, "0-1", "1-3")
    attack(bo, "1-0", "0-0")
    ann.get_by_role("button", name="Stay").first.click()

    asked(bo, "your turn")
    tap_map(bo, 14, 18, "Parting shots first")
    press(bo, "Move here")
    asked(ann, "a parting shot")
    attack(ann, "0-0", "1-2")
    expect(ann.locator("#prompt")).to_contain_text("stops after 2.0 inches")

    ann.reload()
    press(ann, re.compile("^Engage"))
    press(bo, "Pass")
    attack(ann, "0-0", "1-1")
    press(bo, "Stay")
    attack(ann, "0-0", "1-0")
    asked(bo, "Ann wins!")
    assert_accessible(bo)
    scores = (2 + 3 + 4 + 5 + (10 + 10) / 2, 1)
    expect(bo.locator("#prompt td.num")).to_have_text([f"{score:g}" for score in scores])
    assert referee_game(PlayedGame.objects.get().record).rounds[0].scores == scores


@slow
def test_the_calculator_the_keyboard_and_the_mouse_against_a_bot(laptop, catalogue):
    laptop.goto(reverse("wargame:new"))
    laptop.get_by_label("Players", exact=True).select_option("5")
    expect(laptop.locator("#plan dd")).to_have_text(["6", "3"])
    expect(laptop.locator("#seats fieldset")).to_have_count(5)

    set_up(laptop)
    laptop.get_by_label("Played by").last.select_option("random")
    press(laptop, "Start the draft")
    pick(laptop, "Ann", "Giant")  # Always placed first.
    press(laptop, "Roll the dice")
    asked(laptop, "Ann, place")
    laptop.locator("#map").click(position=on_map(laptop, 9, 20))
    expect(laptop.locator("#marker")).to_have_class(re.compile("is-blocked"))
    laptop.get_by_label("Across").fill("18")
    laptop.get_by_label("Down").fill("18")
    for key in ("Shift+ArrowLeft", "ArrowUp", "Enter"):
        laptop.locator("#map").press(key)
    expect(laptop.locator('.disc[data-mark="A1"]')).to_have_attribute(
        "transform", "translate(17000 17750)"
    )
    expect(laptop.locator('.disc[data-mark="B1"]')).to_be_visible()


@slow
def test_one_screen_plays_without_javascript(new_phone, catalogue):
    page = new_phone(java_script_enabled=False)
    set_up(page)
    press(page, "Start the draft")
    pick(page, "Ann", "M(1) M(10)")
    pick(page, "Bo", "M(6)")
    press(page, "Roll the dice")
    press(page, "Open ground")
    press(page, re.compile("^Engage"))
    attack(page, "0-1", "1-0", button="Attack")
    asked(page, "Ann wins!")
