"""Second clicks, half-typed pages, and changes that reach further than they look."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from playwright.sync_api import expect

from fighters.models import Fighter
from tests.factories import EventFactory, FighterFactory, MembershipFactory, OrganizerFactory
from tests.hall import event_of, play
from tests.sweeps import slow
from tournaments.models import Event
from tournaments.results.services.picking import pick_fighter

pytestmark = slow


@pytest.fixture
def desk_at(laptop, sign_in):
    def desk_at(event, path):
        user = OrganizerFactory(is_superuser=True)
        sign_in(laptop, MembershipFactory(event=event, user=user).user)
        laptop.goto(path if path.startswith("/") else f"/desk/events/{event.slug}/{path}")
        return laptop

    return desk_at


def send_twice(page, button, **fields):
    """The first click always arrives, as it does when the server is slow to answer it."""
    for name, value in fields.items():
        page.locator(f"form[method=post] [name={name}]").fill(value)
    button = page.get_by_role("button", name=button, exact=True)
    button.evaluate(
        "({form}) => fetch(form.action, {method: 'POST', body: new FormData(form)}).then(() => {})"
    )
    with page.expect_navigation():
        button.click()
    expect(page.locator(".notice--bad")).to_have_count(0)


def test_a_second_click_adds_nothing_on_any_form(desk_at, new_phone):
    FighterFactory(name="Avis")
    event = EventFactory(slug="con", self_join=True)
    desk = desk_at(event, "players/")
    if not desk.get_by_label("Display name").is_visible():
        desk.get_by_text("Add a player").first.click()
    send_twice(desk, "Add", name="Ada", fighter="Avis")
    desk.goto("/desk/events/con/rounds/stages/?format=swiss")
    send_twice(desk, "Add this stage")
    desk.goto("/desk/events/con/screen/")
    send_twice(desk, "Announce", text="Lunch")
    desk.goto("/desk/events/con/staff/")
    send_twice(desk, "Make a link")
    expect(desk.get_by_text("/invite/").or_(desk.locator("[value*='/invite/']"))).to_be_visible()
    desk.goto("/fighters/add/")
    send_twice(desk, "Save", name="Pie", recipe="(4) (6) (8) (10) (X)")
    desk.goto("/server/")
    desk.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    password = "a long walk to the pie shop"
    send_twice(desk, "Add", username="olive", password1=password, password2=password)
    phone = new_phone()
    phone.goto("/events/con/join/")
    send_twice(phone, "Join", name="Bo", fighter="Avis")

    assert [entry.name for entry in event.entries.all()] == ["Ada", "Bo"]
    assert (event.stages.count(), event.announcements.count(), event.invitations.count()) == (
        2,
        1,
        1,
    )
    assert (
        Fighter.objects.filter(name="Pie").count()
        == User.objects.filter(username="olive").count()
        == 1
    )


def test_results_typed_in_other_rows_outlast_entering_one(desk_at):
    event = event_of(6, "swiss")
    desk = desk_at(event, "rounds/")
    boxes = desk.locator(".table-row").get_by_role("textbox")
    for row, result in enumerate(["WW", "WXW", "LL"]):
        boxes.nth(row).fill(result)
    boxes.first.press("Enter")
    expect(boxes).to_have_count(2)
    expect(boxes.first).to_have_value("WXW")
    expect(boxes.first).to_be_focused()

    boxes.first.press("Enter")
    expect(desk.locator(".notice--bad")).to_be_visible()
    expect(boxes.last).to_have_value("LL")


def test_a_player_reads_what_leaving_a_round_robin_does(new_phone):
    event = event_of(["Ada", "Bo", "Cy", "Di"], "round-robin")
    play(event, "Bo", "Ada", "WW")
    phone = new_phone()
    phone.goto(event.entries.get(name="Ada").card_path)
    phone.get_by_text("Your link and your entry").click()
    expect(phone.get_by_text("strikes off all of Ada’s matches")).to_be_visible()
    phone.get_by_label("My results are struck off").check()
    with phone.expect_navigation():
        phone.get_by_role("button", name="Leave the event").click()
    phone.goto(event.entries.get(name="Bo").card_path)
    expect(phone.get_by_text("Struck off", exact=True)).to_be_visible()


def test_a_ban_names_its_players_before_it_is_saved(desk_at, assert_accessible):
    event = event_of(["Ada", "Bo"])
    fighter = event.entries.first().fighter_name
    desk = desk_at(event, "settings/")
    desk.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    desk.locator("[name=ban]").fill(fighter)
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_role("alert")).to_contain_text("in use by Ada, Bo")
    assert not event.fighter_rules.exists()
    assert_accessible(desk)

    desk.get_by_label("Go ahead").check()
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_text("The settings are saved.")).to_be_visible()
    assert event.fighter_rules.get().fighter.name == fighter


def test_joining_under_a_name_on_the_roster_asks_if_that_is_you(new_phone):
    event, phone = event_of(["Ada"], slug="con", self_join=True), new_phone()
    phone.goto("/events/con/join/")
    phone.get_by_label("Your name").fill("ada")
    phone.get_by_label("Fighter").fill(event.entries.get().fighter_name)
    phone.get_by_role("button", name="Join").click()
    expect(phone.get_by_text("Is that you?")).to_be_visible()
    expect(phone.get_by_role("link", name="That is me")).to_have_attribute(
        "href", "/events/con/me/"
    )
    assert event.entries.count() == 1

    phone.get_by_label("I am somebody else").check()
    with phone.expect_navigation():
        phone.get_by_role("button", name="Join").click()
    assert event.entries.count() == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_an_event_that_starts_now_does_so_in_any_zone(new_page, sign_in, scripts):
    page = new_page(java_script_enabled=scripts)
    sign_in(page, OrganizerFactory())
    page.goto("/desk/new/?format=free-for-all")
    page.get_by_label("Name", exact=True).fill("Spring")
    page.get_by_label("Time zone").select_option("Pacific/Marquesas")
    with page.expect_navigation():
        page.get_by_role("button", name="Create the event").click()
    event = Event.objects.get()
    assert timedelta() <= timezone.now() - event.starts_at < timedelta(minutes=2)
    assert event.hours_long == 24


def test_swiss_6_fighters_are_typed_over_a_pick_and_then_corrected(desk_at):
    for name in ("Kith", "Hammer"):
        FighterFactory(name=name)
    event = event_of(["Ada", "Bo"], "swiss-6")
    ada = event.entries.get(name="Ada")
    pick_fighter(match=event.matches.get(), player=ada, fighter="Kith", by=ada)
    desk = desk_at(event, "rounds/")
    desk.get_by_label("Fighter of Ada").fill("Hammer")
    desk.get_by_label("Fighter of Bo").fill("Kith")
    desk.get_by_label("Result of Ada").fill("WW")
    desk.get_by_role("button", name="Enter").click()
    expect(desk.get_by_role("alert")).to_contain_text("that Ada picked in secret")
    desk.get_by_label("Go ahead").check()
    desk.get_by_role("button", name="Enter").click()
    expect(desk.get_by_text("Ada v Bo: WW.")).to_be_visible()

    desk.goto(f"/desk/events/{event.slug}/matches/1/")
    desk.get_by_label("Fighter of Ada").fill("Kith")
    desk.get_by_label("Fighter of Bo").fill("Hammer")
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_text("Kith v Hammer")).to_be_visible()
    expect(desk.get_by_text("Hammer v Kith")).to_be_visible()
