import pytest
from playwright.sync_api import expect

from tests.browser.dice_table import catch_up, play_to_the_end, tap
from tests.browser.test_floor import report
from tests.factories import EntryFactory, EventFactory, FighterFactory
from tests.sweeps import slow
from tests.tournaments.dice_table.test_dice_table import play_out, rolled_game
from tournaments.dice_table.services import call_off_at_desk, challenge_at_table
from tournaments.models import Match


@slow
def test_a_duel_on_two_phones_reaches_the_standings(new_phone, assert_accessible):
    event = EventFactory(first__chosen_settings={"wins_needed": 1})
    ada, bo = (
        EntryFactory(event=event, name=name, fighter=FighterFactory(recipe=recipe))
        for name, recipe in [("Ada", "(4) (X)"), ("Bo", "(6) (Y)")]
    )
    adas, bos = new_phone(), new_phone()

    adas.goto(ada.card_path)
    adas.get_by_role("link", name="Play at the dice table").click()
    adas.get_by_label("Opponent").fill("Bo")
    assert_accessible(adas)
    adas.get_by_role("button", name="Sit down").click()
    expect(adas.get_by_role("heading", name="Waiting for Bo")).to_be_visible()
    expect(adas.get_by_text("Choosing")).to_have_count(0)
    expect(adas.get_by_role("link", name="Back to my card")).to_be_visible()
    bos.goto(bo.card_path)
    bos.get_by_role("button", name="Take your seat").click()
    expect(bos.get_by_role("heading", name="Bo, choose your sizes")).to_be_visible()
    expect(bos.get_by_role("button", name="Hint")).to_have_count(0)
    play_to_the_end(adas, bos)

    expect(bos.locator("#prompt")).to_contain_text("needs no confirming")
    match = Match.objects.get()
    winner = match.players[match.outcome.winner].name
    expect(bos.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()
    bos.get_by_role("link", name="See the standings").click()
    leader = bos.get_by_role("row").nth(1)
    expect(leader).to_contain_text(winner)
    expect(leader).to_contain_text("1.000")


@slow
def test_both_phones_are_told_when_the_desk_calls_their_game_off(new_phone):
    event = EventFactory()
    ada, bo = (EntryFactory(event=event, fighter=FighterFactory(recipe="(6)")) for _each in "ab")
    challenge_at_table(player=ada, opponent=bo)
    phones = {ada: new_phone(), bo: new_phone()}
    for player, phone in phones.items():
        phone.goto(player.card_path)
        phone.get_by_role("button", name="Take your seat").click()
    tap(phones[bo], phones[bo].get_by_role("button", name="Roll the dice"))
    catch_up(phones.values())

    call_off_at_desk(entry=ada)

    for player, phone in phones.items():
        expect(phone.get_by_role("heading", name="This game was called off.")).to_be_visible()
        expect(phone.get_by_text("To move")).to_have_count(0)
        phone.get_by_role("link", name="Back to my card").click()
        expect(phone).to_have_url(player.card_path)


@pytest.fixture
def game(transactional_db):
    """Ada and Bo have rolled, and neither may call it off. She wins whatever the dice say."""
    for name, recipe in [("Giant", "M(20)"), ("Mouse", "(4)")]:
        FighterFactory(name=name, recipe=recipe)
    return rolled_game("free-for-all")


@slow
def test_a_report_from_the_card_does_not_stop_the_game(game, new_phone):
    table, ada, bo = game
    phone = new_phone()
    phone.goto(bo.card_path)

    report(phone, ada.badge, "WW")

    expect(phone.locator("#outbox")).to_contain_text("must be played out")
    assert play_out(table).depth == "replay"


@slow
def test_a_finished_game_leads_to_the_card(game, new_phone):
    table, ada, _bo = game
    play_out(table)
    phone = new_phone()
    phone.goto(ada.card_path)
    phone.goto(table.url(token=table.now.seats[0].token))

    phone.get_by_role("link", name="Back to my card").click()

    expect(phone).to_have_url(ada.card_path)


@slow
def test_marking_a_finished_game_on_the_card_asks_whether_it_is_that_game(game, new_phone):
    table, ada, bo = game
    play_out(table)
    phone = new_phone()
    phone.goto(ada.card_path)

    report(phone, bo.badge, "WW")
    expect(phone.get_by_text("Your game against Bo at the dice table")).to_be_visible()
    phone.get_by_role("button", name="Yes, the same one").click()

    expect(phone.locator("[data-receipt]")).to_be_visible()
    assert Match.objects.count() == 1
