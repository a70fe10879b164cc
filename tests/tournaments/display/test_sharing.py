import io
import re
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from tests.hall import event_of
from tests.lived_in import play_open_matches
from tests.published import Page
from tests.sweeps import slow
from tests.tournaments.doings import command, enter
from tournaments.display import pictures
from tournaments.display.chat import chat_text, inert
from tournaments.display.pictures import event_picture, font_warning, podium
from tournaments.display.queries.top_places import TopPlace, TopPlaces, top_of_event
from tournaments.events.services import finish_event
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import find_event

NAMES = ["<b>Ada</b> & co", "林美玲", "نور", "@everyone"]


@pytest.fixture
def cup(db, monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.event.prepare_database", lambda: None)
    return event_of(NAMES, "single-elimination", name="The *Cup*", slug="cup")


def play_out(event):
    while match := event.matches.filter(status="open").first():
        enter(*sorted(match.players, key=lambda entry: entry.badge), "WW")
    finish_event(event=event)
    return find_event(event.slug)


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def top(*ranks, name="Player {}"):
    places = [TopPlace(rank, name.format(n), "1–0") for n, rank in enumerate(ranks, 1)]
    return TopPlaces("Cup", "Final results", "Swiss", places)


@pytest.mark.parametrize("what", ["podium", "bracket"])
def test_an_svg_has_the_names_as_text_and_needs_nothing_else(cup, client, what):
    play_out(cup)
    response = client.get(f"/events/cup/pictures/{what}.svg")
    assert set(NAMES) <= set(words_in(response.content))
    assert not re.search(r"var\(|href|<script", response.text)
    assert "style-src 'unsafe-inline'" in response["Content-Security-Policy"]


def test_a_png_shows_the_names():
    one, other = (podium(top(1, name=name), "png") for name in ("林美玲", "山田太"))
    assert Image.open(io.BytesIO(one)).size == (1200, 630)
    assert one != other or font_warning(["林美玲"])


def test_a_name_that_no_font_has_is_warned_of():
    warning = font_warning(["Zoë Çağrı", "Иван", "Seal \U00018b00"])
    assert "letters of Seal \U00018b00, so" in warning


def test_a_crowded_step_says_how_many_more_and_long_names_are_told_apart():
    assert words_in(podium(top(*[1] * 6), "svg"))[-5:-1] == [
        *("Player 1", "Player 2", "Player 3", "and 3 more")
    ]
    long = words_in(podium(top(1, 1, name="W" * 50 + "\uffff{}"), "svg"))[-3:-1]
    assert len(set(long)) == 2
    assert all(len(name) < 20 for name in long)


def test_a_long_name_takes_two_lines():
    words = words_in(podium(top(1, name="Maria del Carmen Fernandez-Villaverde"), "svg"))
    assert words[3:5] == ["Maria del Carmen", "Fernandez-Villaverde"]


def test_an_unfinished_bracket_crowns_nobody(cup):
    play_open_matches(cup)
    cup = find_event("cup")
    assert set(NAMES).isdisjoint(words_in(event_picture(cup, "podium", "svg")))
    first, _about, last = chat_text(top_of_event(cup)).splitlines()
    assert first.startswith("Results so far")
    assert last.startswith("Still in: ")


@slow
def test_a_png_of_a_huge_bracket_keeps_its_size_and_shows_the_last_rounds(db, monkeypatch):
    event = event_of(64, "single-elimination")
    monkeypatch.setattr(pictures, "MOST_PIXELS", 3_000_000)
    monkeypatch.setattr(pictures, "as_png", lambda svg, zoom: (words_in(svg), zoom))
    words, zoom = event_picture(event, "bracket", "png")
    assert "Bracket, last rounds" in words
    assert zoom >= 1
    assert "Player 064" in words_in(event_picture(event, "bracket", "svg"))


def test_the_commands_write_pictures_and_refuse_what_there_is_not(cup, client, tmp_path):
    command("picture", "cup", "bracket", tmp_path / "b.PNG")
    assert Image.open(tmp_path / "b.PNG").width > 1200
    with pytest.raises(CommandError, match=r"must end in \.png or \.svg"):
        command("picture", "cup", "podium", tmp_path / "p.jpg")
    event_of(2, slug="open")
    with pytest.raises(CommandError, match="no bracket"):
        command("picture", "open", "bracket", tmp_path / "none.svg")
    assert not (tmp_path / "none.svg").exists()
    for missing in ("open/pictures/bracket.svg", "cup/pictures/podium.gif", "cup/pictures/x.png"):
        assert client.get(f"/events/{missing}").status_code == 404


def test_the_text_has_the_places_and_only_an_address_that_will_last(cup, settings):
    play_out(cup)
    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    lines = command("share", "cup").splitlines()
    assert lines[0] == "Final results: The ∗Cup∗"
    assert [line.split()[0] for line in lines[2:]] == ["1st", "2nd", "3rd", "3rd"]
    assert "林美玲" in lines[3]
    settings.PUBLIC_URL = "https://example.org"
    assert command("share", "cup").endswith("\nhttps://example.org/events/cup/\n")


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "<@123>", "<!channel>", "#general", ":smile:", "/kick", "&lt;", "＠here"),
        *("**a**", "_a_", "~~a~~", "`a`", "||a||", "[a](http://b.org)", "evil.com", "a\\"),
    ],
)
def test_no_name_can_ping_link_or_format(name):
    assert not re.search(r"[*_~`|<>\[\]\\]|[@＠#:/&.!]\w|:/", inert(name))


@pytest.mark.parametrize("name", ["Zoë O'Neil-Smith", "Sam #12", "J. R. Hob", "林美玲", ".667"])
def test_an_ordinary_name_is_left_alone(name):
    assert inert(name) == name


def test_a_wide_tie_does_not_flood_the_chat():
    assert chat_text(top(*[1] * 40)).endswith("\nand 28 more")


def test_public_pages_have_previews_and_private_ones_have_none(cup, client):
    def meta(address):
        return Page(client.get(f"/events/cup/{address}").text).meta

    assert meta("")["og:description"] == "Single elimination. Standings, matches and players."
    play_out(cup)
    assert meta("matches/")["og:description"].startswith(f"Won by {NAMES[0]}. ")
    assert meta("players/2/")["og:title"] == "林美玲 · The *Cup*"
    assert meta("")["og:image"] == "http://testserver/events/cup/pictures/podium.png"
    assert meta(f"card/{cup.entries.first().token}/") == {}


def test_a_season_is_shared_likewise(cup, client, tmp_path):
    add_event(series=create_series(slug="club"), event=cup)
    play_out(cup)
    call_command("series", "share", "club", stdout=(printed := io.StringIO()))
    assert "\n2nd 林美玲 (3 points)\n" in printed.getvalue()
    call_command("series", "picture", "club", tmp_path / "p.svg", stdout=printed)
    assert "4 points" in words_in((tmp_path / "p.svg").read_bytes())
    assert Page(client.get("/series/club/").text).meta["og:image"].endswith("/podium.png")
