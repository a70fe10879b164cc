"""Games at the dice table, and their replays."""

import pytest

from tests.games.dice_table.tables import ANN, Table
from tests.games.wargame.test_pages import Room


def test_a_duel_with_real_dice_is_played_and_replayed(phone):
    table = Table.lay("(X)", "(6)", holders=(ANN, ANN), real_dice=True)
    phone.open(table.url())
    phone.tap("#prompt summary")
    assert phone.looks_different_once_tapped(".key [value='4']")
    phone.press("Lock in")
    phone.press("Type the opening roll")
    phone.tap(".keypad [value='3']")
    phone.sees("Typed so far: 3")
    phone.tap(".keypad [value='2']")
    phone.press("Pass")
    assert phone.looks_different_once_tapped("#die-0-0")
    phone.tap("#die-1-0")
    phone.press("Power attack")
    phone.tap(".keypad [value='4']")
    phone.sees("wins!")
    assert [step.numbers for step in table.now.steps if step.numbers] == [[3, 2], [4]]

    phone.tap("a", "Watch the replay")
    phone.press("Next")
    phone.sees("", ".replay-step[hidden] + .replay-step")


def test_a_wargame_with_real_dice_is_played_on_its_map_and_replayed(phone, client):
    room = Room(client, holders=(ANN, ANN), real_dice=True).draft("(4)", "(6)")
    phone.open(Table(room.code).url())
    phone.press("Type the opening roll")
    phone.tap(".keypad [value='3']")
    phone.sees("fighter 2 of 2")
    phone.tap(".keypad [value='2']")
    phone.tap(".map-frame")  # In its middle. WebKit's driver cannot aim at a drawing.
    phone.sees("There is room here")
    phone.press("Place here")
    phone.sees("Player 2, place")
    assert room.now.state.battle.field.fighters[0].at == pytest.approx((18_000, 18_000), abs=300)
    phone.type("#spot-x", "10")
    phone.type("#spot-y", "10")
    phone.press("Place here")
    phone.tap("summary", "End the battle early")
    phone.press("Propose an end")
    phone.tap("#prompt [value=agree]")

    phone.tap("a", "Watch the replay")
    phone.press("Next")
    phone.sees("takes the field", ".replay-step")
