"""What the pages say of a player's whole event."""

import re

import pytest
from django.utils.html import strip_tags


def text_of(client, address):
    return " ".join(strip_tags(client.get(address).text.replace("><", "> <")).split())


@pytest.fixture
def swiss(new_desk):
    """A wins twice, and D loses twice."""
    desk = new_desk("swiss", "ABCD", rounds=2)
    desk.play_open()
    desk.run("pair")
    desk.play_open()
    desk.run("add-stage", "--format=single-elimination", "--cut=4", "--set=wins_needed=2")
    return desk


def test_a_record_covers_every_stage(swiss, client):
    swiss.run("pair")
    swiss.results("D,A,WW")

    card = text_of(client, f"/events/cup/players/{swiss.entry('A').badge}/")
    assert "Average .667" in card
    assert "Matches 2–1" in card
    standings = text_of(client, "/events/cup/")
    assert "2–1 4–2 .667" in standings
    row = swiss.standings["A"]
    assert (row["matches_won"], row["event_matches_won"], row["event_average"]) == (0, 2, ".667")
    assert "0–1 0–2 .000" in text_of(client, "/events/cup/stages/?stage=2")


def test_the_event_keeps_its_format_and_its_matches_tab(swiss, client):
    swiss.run("pair")
    for address in ("/", "/events/cup/"):
        assert "Swiss, then Single elimination" in text_of(client, address)
    assert 'href="/events/cup/matches/"' in client.get("/events/cup/").text


def test_the_cut_shows_draws_points_and_tiebreaks(new_desk, client, desk_of):
    desk = new_desk("swiss", "AB", rounds=1)
    desk.results("A,B,WL time")
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    page = text_of(client, f"{desk_of(desk.event)}/rounds/stages/")
    assert "Points 1 · Opponents&#x27; match wins 33.3% · Round wins 50.0%" in page
    assert "0–0–1 Seed" in page


@pytest.mark.parametrize(
    ("format", "meaning"), [("swiss", "Counts as a win"), ("single-elimination", "Went through")]
)
def test_a_bye_is_among_a_players_results(new_desk, client, format, meaning):
    desk = new_desk(format, "ABC")
    entry = desk.entry(desk.matches("bye")[0]["players"][0])
    for address in (entry.get_absolute_url(), entry.card_path):
        page = text_of(client, address)
        assert re.search(f"Bye [^.]*, round 1 {meaning}", page)
        assert "No results on this card" not in page
