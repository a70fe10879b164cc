"""The kiosk has no way out, and the server ends each visit."""

import re

import pytest
from django.test import Client

from tournaments.scorecard.visits import SCREEN_COOKIE, STAYS_A_KIOSK, Visit

REPORT = {"key": "k", "opponent": "#2", "mark1": "W", "mark2": "W"}


@pytest.fixture
def kiosk(hall):
    return f"/events/{hall.event.slug}/kiosk/"


@pytest.fixture
def visit(client, hall, kiosk):
    return client.post(kiosk, {"code": hall["Ada"].private_code}).url


def test_no_page_of_the_kiosk_links_to_the_site(client, hall, kiosk, visit):
    hall.phone("Ada Bo WW")
    hall.phone("Bo Cy WW")
    for address in (visit, f"{visit}?change=1", f"{visit}?change=2", f"{visit}?change=9", kiosk):
        links = re.findall(r'<a [^>]*href="([^"]*)"', client.get(address).text)
        assert [link for link in links if not link.startswith((kiosk, "?", "#"))] == [], address


def test_the_server_forgets_a_player_who_walked_away(client, hall, kiosk, visit, clock_ahead):
    clock_ahead(seconds=70)

    assert client.get(visit).url == kiosk
    assert client.post(visit, REPORT).status_code == 403
    assert hall.matches == []


def test_nothing_that_the_browser_kept_brings_an_ended_visit_back(client, hall, kiosk, visit):
    ticket, copy = client.get(visit).context["ticket"], Client()
    copy.cookies["kiosk"] = client.cookies["kiosk"].value

    client.get(kiosk)

    assert copy.post(visit, REPORT | {"ticket": ticket}).status_code == 403


def test_a_kiosk_remembers_nobody(client, hall, kiosk):
    ada, my_card = hall["Ada"], f"/events/{hall.event.slug}/me/"
    client.get(ada.card_path)
    client.get(kiosk)

    assert client.post(my_card, {"code": ada.private_code}).url == kiosk
    assert client.get(hall["Bo"].challenge_path).url == kiosk
    client.get(ada.card_path)
    assert client.cookies["player"].value == ""


def test_a_borrowed_phone_is_a_kiosk_only_for_a_few_minutes(client, hall, kiosk):
    client.get(f"{kiosk}?borrowed")
    client.post(kiosk, {"code": hall["Ada"].private_code})

    assert client.cookies[SCREEN_COOKIE]["max-age"] == STAYS_A_KIOSK["borrowed"].total_seconds()


@pytest.mark.parametrize("status", [403, 404, 500])
def test_an_error_at_the_kiosk_leads_only_back_to_it(hall, kiosk, monkeypatch, status):
    monkeypatch.setattr(Visit, "end", lambda visit: 1 / 0)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)

    page = client.post(kiosk) if status == 403 else client.get(kiosk + "x/" * (status == 404))

    assert page.status_code == status
    assert re.findall(r'<a [^>]*href="([^"]*)"', page.text) == ["#main", kiosk]
    assert 'href="/">Back to the events' in client.get("/events/kiosk/").text
