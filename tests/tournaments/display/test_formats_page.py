import re
from html import escape

from tests.factories import FighterFactory
from tournaments.formats import FORMATS


def test_the_rules_lead_to_a_guide_to_every_format(client, db):
    assert 'href="/rules/formats/"' in client.get("/rules/").text
    page = client.get("/rules/formats/").text
    assert all(each.guide and escape(each.guide) in page for each in FORMATS.values())


def test_the_rules_lead_to_a_game_against_the_computer(client, db):
    FighterFactory()
    address = re.search(r'href="([^"]+)">Play a practice game', client.get("/rules/").text)[1]
    assert client.get(address).context["form"]["bot1"].value() == "greedy"
