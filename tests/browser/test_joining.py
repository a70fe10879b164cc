"""A beginner chooses a fighter, and shows a badge that was never printed."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from fighters.catalogue import read_catalogue
from fighters.models import Fighter
from tests.factories import FighterFactory
from tests.sweeps import slow
from tests.tournaments.hall import Hall
from tournaments.events.services import edit_event

pytestmark = slow

REGULARS = [each for each in read_catalogue() if each.set_name == "Badge Brawlers"]
EMBER, SUDSY = "Ember the Dragon", "Sudsy the Mug Monster"


@pytest.fixture
def hall(transactional_db):
    for each in REGULARS:
        FighterFactory(name=each.name, recipe=each.recipe, origin=Fighter.Origin.HOUSE)
    for name in ("Hammer", "Hamlet", "Graham"):
        FighterFactory(name=name)
    return Hall(slug="con", self_join=True)


def begin(page, name="Di"):
    page.goto("/events/con/join/")
    page.get_by_label("Your name").fill(name)


def join(page, hall, name="Di"):
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**/card/**")
    return hall.event.entries.get(name=name).fighter_name


def offered(page):
    return [tile.get_attribute("value") for tile in page.locator("#fighter-tiles input").all()]


def test_a_tile_joins_and_a_search_changes_the_fighter(hall, new_phone, assert_accessible):
    page = new_phone()
    begin(page)
    assert len(offered(page)) == 6
    expect(page.locator(".fighter-tile .die")).to_have_count(30)
    page.get_by_role("radio", name=EMBER).tap()
    expect(page.get_by_label("Fighter")).to_have_value(EMBER)
    assert_accessible(page)
    assert join(page, hall) == EMBER

    edit_event(event=hall.event, settings={"ban": "Hamlet"})
    page.goto(f"{hall.event.entries.get(name='Di').card_path}fighter/")
    expect(page.get_by_role("radio", name=EMBER)).to_be_checked()
    page.get_by_label("Fighter").fill("ham")
    expect(page.get_by_role("radio")).to_have_count(2)
    assert offered(page) == ["Hammer", "Graham"]
    page.get_by_role("radio", name="Hammer").tap()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".scorecard")).to_contain_text("Hammer")


def test_choose_for_me_keeps_to_the_lists_and_typing_overrules_it(hall, new_phone):
    banned = [each.name for each in REGULARS if each.name not in (EMBER, SUDSY)]
    edit_event(event=hall.event, settings={"ban": ",".join(banned)})
    page = new_phone()
    begin(page)
    box, chosen = page.get_by_label("Fighter"), set()
    box.fill("nobody at all")
    expect(page.get_by_text("allows nobody by that name")).to_be_visible()
    for _tap in range(2):
        page.get_by_role("button", name="Choose for me").tap()
        chosen.add(box.input_value())
    assert chosen == set(offered(page)) == {EMBER, SUDSY}

    box.fill("Hammer")
    box.press("Enter")
    expect(page.locator(".scorecard")).to_contain_text("Hammer")


def test_every_way_of_choosing_works_without_javascript(hall, new_phone):
    page = new_phone(java_script_enabled=False)
    begin(page)
    page.get_by_role("radio", name="Choose for me").check()
    assert join(page, hall) in [each.name for each in REGULARS]

    entry = hall.event.entries.get(name="Di")
    for typed, expected in [("Hammer", "Hammer"), (None, SUDSY)]:
        page.goto(f"{entry.card_path}fighter/")
        page.get_by_role("radio", name=SUDSY).check()
        if typed:
            page.get_by_label("Fighter").fill(typed)
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".scorecard__fighter")).to_contain_text(expected)


def test_with_no_regular_admitted_the_plainest_others_are_offered(hall, client):
    Fighter.objects.update(tournament_legal=False)
    FighterFactory(name="Adder", recipe="p(4) p(6) (8) (10) (X)")
    edit_event(event=hall.event, settings={"legal_only": True, "allow": "Hammer"})
    tiles = client.get("/events/con/join/").context["form"].offers.starters
    assert [each.name for each in tiles] == ["Hammer", "Adder"]


def test_the_badge_fills_the_screen_and_holds_nothing_private(
    hall, new_phone, live_server, assert_accessible
):
    ada, page = hall["Ada"], new_phone()
    page.goto(ada.card_path)
    page.get_by_role("link", name="Show my badge").click()
    for text in ("Ada", "Badge #1", "Avis", ada.challenge_code):
        expect(page.get_by_text(text, exact=True)).to_be_in_viewport(ratio=1)
    codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert [code.text for code in codes] == [live_server.url + ada.challenge_path]
    shown = page.url + page.content()
    assert ada.token not in shown
    assert ada.private_code[:4] not in shown
    assert_accessible(page)

    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator(".qr-code")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Back to my card").click()
    expect(page).to_have_url(ada.card_path)
