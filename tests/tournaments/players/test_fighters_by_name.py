"""Tournament-legal fighters whose rules the engine lacks."""

import pytest
from django.core.management import CommandError
from django.urls import reverse

from brawlboard.core.errors import Refused
from games.bots.simulation import fighter_from
from games.lab.roster import gather
from tests.factories import MembershipFactory
from tournaments.shared.queries.events import find_event

pytestmark = pytest.mark.usefixtures("catalogue")


def test_they_enter_a_legal_only_event_and_are_printed_by_name(new_desk, client):
    desk = new_desk("swiss", [], pair=False, legal_only=True)
    desk.load("import-players", "name,fighter", ["Ada,space kubla", "Bo,1337 h4Xx0r"])
    tiles = client.get(
        reverse("events:fighters", args=["cup"]),
        {"fighter": "space kubla"},
        headers={"HX-Request": "true"},
    )
    assert "Checked only by W and L" in tiles.text
    user = MembershipFactory(event=find_event("cup"), role="organizer").user
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    assert "Zal (checked only by W and L)" in client.get("/desk/events/cup/players/").text
    for sheet in ("badges", "buttons", "scorecards"):
        assert "Space Kubla" in client.get(f"/desk/events/cup/print/{sheet}/").text


def test_they_can_be_picked_in_swiss_6_and_banned(new_desk):
    desk = new_desk("swiss-6", "ABCD")
    first, second, *_others = (",".join(match["players"]) for match in desk.matches())
    desk.results(f"{first},WW,Delt,Avis")
    assert find_event("cup").matches.get(number=1).seats.filter(fighter_name="Delt").exists()
    desk.run("settings", "--set", "ban=Rold")
    with pytest.raises(CommandError, match="Rold is banned"):
        desk.results(f"{second},WW,Rold,Avis")


def test_their_pages_say_what_is_checked(client):
    assert client.get("/fighters/", {"set": "Fightball"}).text.count("only by W and L") == 12
    page = client.get("/fighters/socrates/").text
    assert "does not know its rules" in page
    assert "Work out the odds" not in page


def test_the_lab_and_the_dice_say_that_they_cannot_play_them(client):
    with pytest.raises(Refused, match="Delt has no recipe"):
        fighter_from("delt")
    with pytest.raises(Refused, match="No fighter in Fightball has a recipe"):
        gather(sets=["Fightball"])
    assert "Fightball" not in client.get(reverse("lab:matchups")).text
    asked = client.post(reverse("lab:odds"), {"first": "Gordo (Fightball)", "second": "Avis"})
    assert "Gordo (Fightball) has no recipe" in asked.text
    names = {"my-name": "Echo", "their-name": "Delt"}
    assert "count this round by hand" in client.get(reverse("referee:score_panel"), names).text
