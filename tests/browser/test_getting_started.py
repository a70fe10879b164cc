from playwright.sync_api import expect

from brawlboard.accounts import issue_setup_token
from tests.factories import EntryFactory, EventFactory, MembershipFactory, OrganizerFactory
from tests.sweeps import slow
from tournaments.models import Event, Match

PASSWORD = "four dice and a swing"
IN_1_0 = {"clicks": 9, "fields": 11}


class Hands:
    """Counts what it takes. Every click here loads a page."""

    def __init__(self, page):
        self.page, self.count = page, {"clicks": 0, "fields": 0}

    def type(self, **fields):
        for name, text in fields.items():
            self.page.locator(f"input[name={name}]").fill(text)
        self.count["fields"] += len(fields)

    def click(self, name, role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name, exact=True).click()
        self.count["clicks"] += 1


@slow
def test_a_first_result_takes_fewer_steps_than_in_1_0(catalogue, laptop):
    laptop.goto(f"/setup/{issue_setup_token()}/")
    hands = Hands(laptop)
    laptop.set_default_timeout(120_000)  # It makes the demo events, as it does unless told not to.
    hands.type(username="ada", password1=PASSWORD, password2=PASSWORD)
    hands.click("Create my account")
    hands.click("Start a free-for-all", "link")
    hands.click("Create the event")
    for name, fighter in (("Ada", "Avis"), ("Bo", "Hammer")):
        hands.type(name=name, fighter=fighter)
        hands.click("Add")
    hands.type(player="Ada", opponent="Bo", result="WLW")
    hands.click("Enter")

    assert Match.objects.get(event__is_demo=False).status == "confirmed"
    assert hands.count == {"clicks": 6, "fields": 10}
    assert all(hands.count[kind] < IN_1_0[kind] for kind in IN_1_0)
    expect(laptop.get_by_role("heading", name="Add a player")).to_be_hidden()


@slow
def test_a_preset_is_worked_out_and_created_without_scripts(new_page, sign_in):
    page = new_page(java_script_enabled=False)
    sign_in(page, OrganizerFactory())
    page.goto("/desk/new/")
    hands = Hands(page)
    hands.type(players="12", hours="2")
    hands.click("Work it out")
    expect(page.get_by_role("listitem").filter(has_text="Groups into")).to_contain_text(
        "19 matches"
    )
    hands.type(players="24")
    hands.click("Choose Groups into a bracket")
    expect(page.get_by_text("For 24 players")).to_be_visible()
    expect(page.get_by_label("Rounds to win a match")).to_be_hidden()
    hands.click("Create the event")
    groups, bracket = Event.objects.get().stages.all()
    assert (groups.settings["groups"], bracket.cut) == (8, 16)


@slow
def test_the_presets_follow_the_numbers_as_they_are_typed(new_phone, sign_in, assert_accessible):
    phone = new_phone()
    sign_in(phone, OrganizerFactory())
    phone.goto("/desk/new/")
    phone.get_by_label("How many players?").fill("6")
    expect(phone.get_by_text("5 Swiss rounds, best of three.")).to_be_visible()
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    Hands(phone).click("Choose Club night")
    expect(phone.get_by_text("15 matches, about 1 h 15 min")).to_be_visible()
    assert_accessible(phone)


@slow
def test_a_bracket_is_previewed_reseeded_and_published(laptop, sign_in, assert_accessible):
    event = EventFactory(slug="cup", first__format="single-elimination")
    for seed, name in enumerate(["Ada", "Bo", "Cy", "Di"], 1):
        EntryFactory(event=event, name=name, seed=seed)
    sign_in(laptop, MembershipFactory(event=event).user)
    laptop.goto("/desk/events/cup/rounds/")
    hands = Hands(laptop)
    hands.click("Preview, and change seeds")
    laptop.get_by_label("Move").select_option(label="Cy")
    hands.type(seed="1")
    hands.click("Change the seed")
    expect(laptop.get_by_text("Cy (1) v Di (4)")).to_be_visible()
    assert_accessible(laptop)

    EntryFactory(event=event, name="Ed")
    hands.click("Publish")
    expect(laptop.get_by_text("Now playing: Ed. Pair it again.")).to_be_visible()
    hands.click("Pair again")
    expect(laptop.get_by_text("Ada (2) v Bo (3)")).to_be_visible()
    assert not Match.objects.exists()
    hands.click("Publish")
    expect(laptop.get_by_text("2 tables still out")).to_be_visible()
