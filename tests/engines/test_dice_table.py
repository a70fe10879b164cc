"""Games at the dice table, and their replays."""

from tests.games.dice_table.tables import ANN, Table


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
