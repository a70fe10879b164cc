"""Cards and public pages, in the states in which it is easy to say what is not so."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.test_floor import report, type_code
from tests.factories import FighterFactory
from tests.sweeps import slow
from tests.tournaments.hall import Hall, PairedHall
from tournaments.codes import in_groups
from tournaments.events.services import finish_event
from tournaments.players.services import roster
from tournaments.results.services import rulings
from tournaments.results.services.picking import pick_fighter
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.stages import add_stage

pytestmark = slow


@pytest.fixture
def phone(new_phone):
    return new_phone()


def main_of(page, address):
    page.goto(address)
    return page.get_by_role("main")


def after_a_cut():
    hall = PairedHall("swiss", rounds=1, self_join=True)
    hall.desk("Ada Bo WW")
    add_stage(event=hall.event, format="single-elimination", cut=2)
    pair_next(event=hall.event)
    return hall


def join_as(phone, hall, name):
    phone.goto(f"/events/{hall.event.slug}/join/")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Fighter", exact=True).fill("Avis")
    with phone.expect_navigation():
        phone.get_by_role("button", name="Join").click()


def test_a_voided_match_stays_on_the_card(phone):
    hall = Hall()
    rulings.void_match(match=hall.desk("Ada Bo WW"))
    expect(main_of(phone, hall["Ada"].card_path)).to_contain_text("The desk voided match 1")


def test_an_opponent_who_left_is_said_to_have_dropped(phone):
    hall = Hall()
    hall.desk("Ada Bo WW")
    roster.drop_player(entry=hall["Bo"])
    card = main_of(phone, hall["Ada"].card_path)
    expect(card).not_to_contain_text("No meetings left")
    expect(card).to_contain_text("Dropped")


def test_after_the_finish_a_receipt_promises_no_confirmation(phone):
    hall = Hall()
    phone.goto(hall["Ada"].card_path)
    report(phone, 2, "WW")
    expect(phone.locator("[data-receipt]")).to_contain_text("counts once")

    finish_event(event=hall.event)

    expect(phone.locator("[data-receipt]")).to_contain_text("finished before it was settled")


def test_a_name_that_shows_nothing_cannot_join(phone):
    hall = Hall(self_join=True)
    join_as(phone, hall, "\u2800")
    assert hall.event.entries.count() == 3
    expect(phone.get_by_role("alert")).to_contain_text("name")


def test_a_walk_in_reads_the_code_that_my_card_asks_for(phone, new_phone):
    hall, other = Hall(self_join=True), new_phone()
    join_as(phone, hall, "Di")
    di = hall.event.entries.get(name="Di")
    phone.get_by_text("Your link and your entry").click()
    expect(phone.get_by_text(in_groups(di.private_code)).first).to_be_visible()

    other.goto(f"/events/{hall.event.slug}/me/")
    type_code(other, di)

    expect(other).to_have_url(di.card_path)


def test_nobody_is_invited_to_join_after_the_cut(phone):
    after_a_cut()
    expect(main_of(phone, "/events/cup/join/")).to_contain_text("The cut has been made")


def test_nobody_is_invited_to_join_after_the_deadline(phone):
    Hall(slug="con", self_join=True, ends_at=timezone.now() - timedelta(hours=5))
    expect(main_of(phone, "/events/con/join/")).to_contain_text("too late to enter")


def test_a_full_bracket_sends_a_latecomer_to_the_desk(phone):
    join_as(phone, PairedHall("single-elimination", self_join=True), "Cy")
    expect(phone.get_by_role("main")).to_contain_text("is full. Ask at the desk")


def test_after_a_cut_a_record_covers_the_whole_event(phone):
    hall = after_a_cut()
    expect(main_of(phone, hall["Ada"].get_absolute_url())).to_contain_text("1.000")
    page = main_of(phone, "/events/cup/")
    expect(page).to_contain_text("Swiss, then Single elimination")
    expect(
        page.get_by_role("navigation").get_by_role("link", name="Matches", exact=True)
    ).to_be_visible()


def test_a_bye_is_among_a_players_results(phone):
    hall = PairedHall("swiss", ("Ada", "Bo", "Cy"))
    [idle] = hall.event.matches.get(status="bye").players
    expect(main_of(phone, idle.get_absolute_url())).to_contain_text("Counts as a win")


def test_a_result_with_no_pick_shows_no_fighter_until_the_card_names_it(phone):
    hall = PairedHall("swiss-6", confirmation="trust")
    FighterFactory(name="Kith")
    hall.phone("Ada Bo WW")
    expect(main_of(phone, "/events/cup/matches/1/")).not_to_contain_text("Avis")

    phone.goto(hall["Ada"].card_path)
    phone.get_by_label("Which fighter did you use against Bo?").fill("Kith")
    with phone.expect_navigation():
        phone.get_by_role("button", name="Name it").click()

    expect(main_of(phone, "/events/cup/matches/1/")).to_contain_text("Kith")


def test_both_picks_are_back_on_the_card_after_a_drop_is_taken_back(phone):
    hall = PairedHall("swiss-6")
    for name, fighter in [("Ada", "Kith"), ("Bo", "Hammer")]:
        FighterFactory(name=fighter)
        pick_fighter(match=hall.match(), player=hall[name], fighter=fighter, by=hall[name])
    roster.drop_player(entry=hall["Ada"])
    roster.reinstate_player(entry=hall["Ada"])

    phone.goto(hall["Bo"].card_path)

    for fighter in ("Kith", "Hammer"):
        expect(phone.locator("#pairing")).to_contain_text(fighter, use_inner_text=True)
    expect(phone.locator("[action$='/pick/']")).to_have_count(0)


def test_a_search_sets_accents_and_small_words_aside(phone):
    hall = Hall(("Zoë", "Ember the Dragon", "Binkey and Mittens"), slug="con")
    phone.goto("/events/con/")
    for typed, name in zip(("zoe", "Ember dragon", "binkey & mittens"), hall.entries, strict=True):
        phone.get_by_role("searchbox").fill(typed)
        expect(phone.locator("#standings tbody tr")).to_contain_text([name])
        expect(phone.locator("#standings tbody tr")).to_have_count(1)


def test_the_rules_lead_to_the_formats_and_to_a_practice_game(phone):
    FighterFactory()
    main_of(phone, "/rules/").get_by_role("link", name="Formats").first.click()
    expect(phone.get_by_role("heading", name="Double elimination")).to_be_visible()
    main_of(phone, "/rules/").get_by_role("link", name="Play a practice game").click()
    expect(phone.locator("[name=bot1]")).to_have_value("greedy")


def test_a_dispute_that_comes_too_late_for_the_bracket_is_sent_to_the_desk(phone):
    hall = PairedHall("double-elimination", confirmation="trust")
    hall.phone("Ada Bo WLW")
    phone.goto(hall["Bo"].card_path)
    report(phone, 1, "WLL")
    dispute = phone.get_by_role("button", name="Yes, dispute theirs")
    dispute.wait_for()
    hall.desk("Bo Ada WW")

    dispute.click()

    expect(phone.locator("#outbox")).to_contain_text("Match 1 is confirmed. Ask the desk")
