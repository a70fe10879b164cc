"""A club brings a tournament from Challonge, and gives its bot a token."""

from playwright.sync_api import expect

from tests.factories import OrganizerFactory
from tests.sweeps import slow
from tests.tournaments.transfer.challonge import Bracket
from tournaments.series.services.setup import create_series

pytestmark = slow


def test_a_tournament_is_imported_and_a_token_reads_it_until_revoked(
    laptop, sign_in, assert_accessible
):
    sign_in(laptop, owner := OrganizerFactory())
    create_series(slug="club", name="The club", owner=owner)
    made = Bracket("double", 6, played=7, state="underway", grand_finals_modifier="skip")
    made.matches[0]["scores_csv"] = "0-0"

    laptop.goto("/desk/")
    laptop.get_by_role("link", name="Import from Challonge").click()
    laptop.wait_for_url("**/challonge/")
    laptop.get_by_text("How to get the file").click()
    assert_accessible(laptop)
    file = {"name": "night.json", "mimeType": "application/json", "buffer": made.content()}
    laptop.get_by_label("The tournament's file").set_input_files(file)
    laptop.get_by_label("Series").select_option(label="The club")
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_text("Imported Club night. Players: 6. Results: 7.")).to_be_visible()

    laptop.goto("/desk/")
    laptop.get_by_role("link", name="Tokens for scripts").click()
    laptop.wait_for_url("**/tokens/")
    laptop.get_by_label("What is it for?").fill("Chat bot")
    laptop.get_by_role("button", name="Make a token").click()
    headers = {"Authorization": f"Bearer {laptop.locator('[data-token]').inner_text()}"}
    laptop.wait_for_load_state()
    assert_accessible(laptop)
    roster = "/api/v1/desk/events/club-night/players"
    assert len(laptop.request.get(roster, headers=headers).json()["players"]) == 6

    laptop.get_by_role("button", name="Revoke Chat bot").click()
    expect(laptop.get_by_text("The token is revoked")).to_be_visible()
    assert laptop.request.get(roster, headers=headers).status == 401
