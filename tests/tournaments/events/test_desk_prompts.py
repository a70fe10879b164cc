"""What the desk is told without asking, and the forms that it is given."""

import re
from io import BytesIO

import pytest

from brawlboard.storage.trouble import Trouble, note_trouble
from tests.factories import EntryFactory, EventFactory, MembershipFactory
from tests.hall import event_of, play, staff_of
from tournaments.events.services import finish_event
from tournaments.models import Entry
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.events import find_event
from tournaments.transfer.services import export_event, restore_event

pytestmark = pytest.mark.django_db

FOUR = ["Ada", "Bo", "Cy", "Di"]


def desk_of(client, event):
    client.force_login(staff_of(event))
    return f"/desk/events/{event.slug}/"


def suggested(client, address):
    return [entry.name for entry in client.get(address).context["no_shows"]]


def settle(event, match, result):
    names = [entry.name for entry in match.players]
    play(event, *names, result)
    return names


@pytest.mark.parametrize("page", ["", "rounds/"])
@pytest.mark.parametrize(
    ("result", "seats"),
    [("forfeit win", [1]), ("forfeit loss", [0]), ("double forfeit", [0, 1]), ("WW", [])],
)
def test_the_desk_suggests_dropping_whoever_forfeited(client, page, result, seats):
    event = event_of(FOUR, "swiss")
    names = settle(event, event.matches.first(), result)

    assert suggested(client, desk_of(client, event) + page) == sorted(names[n] for n in seats)


def test_a_no_show_is_dropped_with_one_button_that_returns_to_the_page(client):
    event = event_of(FOUR, "swiss")
    match, desk = event.matches.first(), desk_of(client, event)
    settle(event, match, "forfeit win")
    drop = f"{desk}players/{match.players[1].badge}/do/drop/"
    assert f'action="{drop}"' in client.get(desk).text

    assert client.post(drop, {"next": desk}).url == desk
    assert suggested(client, desk) == []


def test_somebody_who_has_played_since_a_forfeit_is_not_a_no_show(client):
    event = event_of(FOUR, "round-robin")
    play(event, "Ada", "Bo", "forfeit win")
    desk = desk_of(client, event)
    assert suggested(client, desk) == ["Bo"]

    play(event, "Bo", "Cy", "WW")

    assert suggested(client, desk) == []


def test_somebody_whom_a_forfeit_knocked_out_needs_no_dropping(client):
    event = event_of(FOUR, "single-elimination")
    settle(event, event.matches.first(), "forfeit win")

    assert suggested(client, desk_of(client, event)) == []


def test_a_restored_event_warns_of_lost_results_until_the_desk_has_caught_up(client):
    event, file = event_of(FOUR), BytesIO()
    play(event, "Ada", "Bo", "WW")
    export_event(event=event, file=file)
    file.seek(0)
    copy = restore_event(file=file, slug="copy").event
    play(copy, "Cy", "Di", "WW")

    assert "was restored" not in client.get(desk_of(client, event)).text
    desk = desk_of(client, copy)
    page = client.get(desk)
    assert "was restored" in page.text
    assert page.context["restored_up_to"] == event.log.first().created_at
    assert "was restored" not in client.post(f"{desk}caught-up/", follow=True).text


def test_finished_events_do_not_bury_the_way_to_the_server(admin_client):
    finish_event(event=event_of(["Ada", "Bo"], "free-for-all", name="Last week"))
    event_of(["Ada", "Bo"], "free-for-all", name="Tonight")
    page = admin_client.get("/desk/").text
    assert page.index("Tonight") < page.index("Server: phones") < page.index("Last week")


@pytest.mark.parametrize(("site", "warned"), [("http://127.0.0.1", True), ("http://hall", False)])
def test_now_says_when_no_phone_can_open_its_code(admin_client, settings, site, warned):
    settings.PUBLIC_URL = site
    page = admin_client.get(f"/desk/events/{EventFactory().slug}/").text
    assert ("Phones cannot reach this address." in page) == warned


def test_the_desk_and_the_public_count_the_same_players(client):
    event = EventFactory(first__format="swiss")
    for name in FOUR:
        EntryFactory(event=event, name=name, checked_in=name != "Di")
    pair_next(event=event)
    desk = desk_of(client, event)

    for address in (desk, event.get_absolute_url()):
        assert "<dt>Players</dt><dd>3</dd>" in client.get(address).text
    assert "1 player has not checked in" in client.get(desk).text
    assert client.get(f"{desk}players/").text.count("Not checked in") == 1


@pytest.mark.parametrize(("wins_needed", "example"), [(1, "W"), (2, "WLW"), (3, "WLWW")])
def test_the_example_result_is_one_that_the_event_accepts(client, wins_needed, example):
    event = EventFactory(first__chosen_settings={"wins_needed": wins_needed})
    for name in ("Ada", "Bo"):
        EntryFactory(event=event, name=name)

    assert f'placeholder="{example}"' in client.get(desk_of(client, event)).text
    assert play(event, "Ada", "Bo", example).status == "confirmed"


@pytest.mark.parametrize(
    ("chosen", "copied"),
    [
        ({}, ["Ada", "Cy"]),
        ({"with_dropped": "on"}, ["Ada", "Bo", "Cy"]),
        ({"badges": "2-", "with_dropped": "on"}, ["Bo", "Cy"]),
        ({"badges": "3"}, ["Cy"]),
        ({"badges": "three"}, []),
    ],
)
def test_a_side_event_copies_only_the_players_asked_for(client, chosen, copied):
    main, side = event_of(FOUR), EventFactory()
    main.entries.filter(name="Bo").update(status=Entry.Status.DROPPED)
    main.entries.filter(name="Di").update(status=Entry.Status.DISQUALIFIED)
    client.force_login(MembershipFactory(event=side, user=staff_of(main), role="owner").user)

    page = client.post(f"/desk/events/{side.slug}/players/copy/", {"source": main.slug, **chosen})

    assert [entry.name for entry in side.entries.all()] == copied
    assert ("is not a number or a range" in page.text) == (not copied)


def test_tiebreaks_are_chosen_from_lists_and_a_repeat_counts_once(client):
    event = EventFactory(first__format="swiss")
    address = f"{desk_of(client, event)}settings/"
    form = client.get(address).context["form"]
    assert '<option value="round_win" selected>Round wins' in str(form["tiebreaks"])
    typed = {field.name: field.value() or "" for field in form}
    lists = {"tiebreaks_0": "buchholz", "tiebreaks_2": "head_to_head", "tiebreaks_3": "buchholz"}

    client.post(address, typed | lists)

    assert find_event(event.slug).stage.settings["tiebreaks"] == "buchholz,head_to_head"


def test_now_does_not_call_all_well_under_a_storage_warning(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    now = desk_of(client, event_of(FOUR))
    assert "Nothing needs you" in client.get(now).text

    note_trouble(Trouble.BACKUP_FAILED)

    page = client.get(now).text
    assert "backup failed" in page
    assert "Nothing needs you" not in page


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single-elimination", "tables"])
def test_now_leads_to_the_rows_that_rounds_shows(client, format):
    now = desk_of(client, event_of(8, format))

    linked = re.findall(r'rounds/#(match-\d+)"', client.get(now).text)

    assert linked
    assert linked == re.findall(r'id="(match-\d+)"', client.get(f"{now}rounds/").text)


def test_a_poll_does_not_use_up_a_message(desk, event, ada):
    desk.post("/desk/events/con/players/", {"name": "Zed", "fighter": "Avis"})

    assert "notice--success" not in desk.get("/desk/events/con/log/", headers={"X-Poll": "1"}).text
    assert "notice--success" in desk.get("/desk/events/con/log/").text


@pytest.mark.parametrize(("role", "offers"), [("organizer", 1), ("scorekeeper", 0)])
def test_an_empty_event_offers_each_way_to_add_players_once(client, role, offers):
    event = event_of(0)
    client.force_login(staff_of(event, role))
    text = client.get(f"/desk/events/{event.slug}/").text
    assert text.count("Add a player") == text.count("Import from a file") == offers
    assert "Add players" not in text
