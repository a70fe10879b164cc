import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.factories import EntryFactory, FighterFactory
from tests.tournaments.doings import configure, enter, matches, report
from tournaments.demo import services
from tournaments.events.forms import NewEventForm
from tournaments.formats import FORMATS
from tournaments.models import Entry, Event, Player
from tournaments.players.services.roster import replace_private_link

DESK = "/desk/events/con/"


def names_on(response):
    return [row.record["row"].label for row in response.context["table"].paginated_rows]


def filled_in(response, **changes):
    values = {field.name: field.value() for field in response.context["form"]} | changes
    return {name: value for name, value in values.items() if value not in (None, False)}


def test_the_standings_sort_search_and_paginate(client, event, ada, bo):
    EntryFactory.create_batch(55, event=event)
    enter(bo, ada, "WLW")
    assert names_on(client.get("/events/con/"))[:2] == ["Bo", "Ada"]
    assert names_on(client.get("/events/con/?sort=name"))[:2] == ["Ada", "Bo"]
    assert names_on(client.get("/events/con/?q=kith")) == ["Bo"]
    assert len(names_on(client.get("/events/con/?page=2&per_page=999"))) == 7


def test_an_unchanged_standings_page_answers_304(client, ada, bo):
    known = {"If-None-Match": client.get("/events/con/")["ETag"]}
    assert client.get("/events/con/", headers=known).status_code == 304
    enter(ada, bo, "WW")
    assert "1.000" in client.get("/events/con/", headers=known).text


def test_a_name_stays_text_on_every_page(desk, event, ada):
    sly = EntryFactory(event=event, name="<b>Sly</b> %(x)s")
    report(sly, ada, "WW")
    public = ["/events/con/" + page for page in ("", "players/2/", "matches/", "matches/1/")]
    staff = [DESK + page for page in ("", "players/", "players/2/", "matches/1/", "log/")]
    for path in [*public, *staff, ada.card_path, sly.card_path]:
        page = desk.get(path).text
        assert "&lt;b&gt;Sly" in page, path
        assert "<b>Sly" not in page, path


def test_pressing_send_four_times_makes_one_match_and_a_receipt(client, event, ada, bo):
    form = {"opponent": "#2", "mark1": "W", "mark2": "W", "key": "k"}
    pages = [client.post(f"{ada.card_path}report/", form, follow=True).text for _ in range(4)]
    assert all("Match 1 against" in page for page in pages)
    assert matches(event, "result") == [("WW",)]


def test_a_refused_report_keeps_what_was_tapped(client, ada, bo):
    form = {"opponent": "#2", "mark1": "W", "mark2": "L", "mine1": "59", "theirs1": "0", "key": "k"}
    page = client.post(f"{ada.card_path}report/", form).text
    assert "WL is not a finished match" in page
    assert re.findall(r'value="([WLT])"[^>]* checked', page) == ["W", "L"]
    assert re.search(r'value="#2"[^>]* selected', page)
    assert 'value="59"' in page


def test_the_card_shows_the_arithmetic_and_the_meetings_left(client, ada, bo, cy):
    enter(ada, bo, "WLW")
    enter(ada, cy, "LWW")
    report(ada, cy, "LL")
    page = client.get(ada.card_path).text
    assert "4 ÷ 6 = .667" in page
    assert re.findall(r"Play again: (\d)", page) == ["2", "1"]


def test_a_replaced_link_stops_working(client, ada):
    renewed = replace_private_link(entry=ada)
    assert client.get(ada.card_path).status_code == 404
    assert client.get(renewed.card_path).status_code == 200


def test_leaving_asks_for_no_fighter(client, ada):
    client.post(f"{ada.card_path}leave/")
    assert Entry.objects.get().status == "dropped"


@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
def test_three_rows_with_one_unticked_give_two_players_once(desk, event, delimiter):
    FighterFactory(name="Avis")
    text = "name,fighter\nZoë,Avis\nBo,Avis\nÇağrı,Avis".replace(",", delimiter)
    for _ in range(2):
        file = SimpleUploadedFile("players.csv", text.encode())
        preview = desk.post(f"{DESK}players/import/", {"file": file})
        assert "Çağrı" in preview.text
        desk.post(f"{DESK}players/import/save/", filled_in(preview, ticked=[2, 4]))
        assert [entry.name for entry in event.entries.all()] == ["Zoë", "Çağrı"]


def test_the_create_form_offers_24_real_hours_across_a_clock_change(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 11, 6, 15, tzinfo=UTC))
    form = NewEventForm(FORMATS["free-for-all"], ZoneInfo("America/Chicago"))
    assert form.initial["starts_at"] == "2027-11-06T10:00"
    assert form.initial["ends_at"] == "2027-11-07T09:00"


def test_stale_settings_are_refused_and_the_newer_ones_shown(desk, event):
    form = filled_in(desk.get(f"{DESK}settings/"), prize="A mug")
    configure(event, prize="A dragon's egg")
    refused = desk.post(f"{DESK}settings/", form)
    assert "Prize: A dragon" in refused.text
    assert Event.objects.get().prize == "A dragon's egg"
    desk.post(f"{DESK}settings/", filled_in(refused))
    assert Event.objects.get().prize == "A mug"


def test_a_double_click_at_the_desk_enters_one_match(desk, event, ada, bo):
    for _ in range(2):
        desk.post(DESK, {"player": "Ada", "opponent": "#2", "result": "wlw", "key": "k"})
    assert matches(event, "result", "status") == [("WLW", "confirmed")]


def test_the_demo_is_imported_played_by_the_engine_and_can_be_deleted(catalogue, desk, event):
    services.free_for_all("demo", event.memberships.get().user)
    demo = Event.objects.get(is_demo=True)
    assert demo.entries.count() == 60
    assert demo.matches.filter(results__source="file").count() == 340
    assert {check for (check,) in matches(demo, "check")} == {"sequence", "scores", "replay"}
    desk.post("/desk/demos/delete/")
    assert list(Event.objects.all()) == [event]
    assert not Player.objects.exists()
