import json
import re
import sys
import threading
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from fighters.services import add_fighter
from games.bots.play import play_game
from games.bots.strong.thinker import Thinker, thinker
from games.models import LabRun
from games.services import lab
from tests.sweeps import slow

# Inside a test's transaction a run is recorded, but its work never begins.
pytestmark = pytest.mark.django_db

QUICK = {"first": "M(20) M(20)", "second": "w(1)", "player": "greedy", "trials": "10"}
LONG = {"first": "(4) (8) (12)", "second": "(6) (6) (20)", "player": "greedy", "trials": "80000"}


def ask(client, kind="odds", **fields):
    return client.post(reverse(f"lab:{kind}"), fields, follow=True)


def wait_for_the_work_to_end():
    for thread in threading.enumerate():
        if thread.name == "lab run":
            thread.join(120)
            assert not thread.is_alive()


@slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        ("odds", {**QUICK, "first": "<b>Brute"}, "100%</span> to win the match"),
        ("matchups", {"others": "<b>Brute\n\nw(1)"}, 'class="heat--ahead-3" title="72–100%">100%'),
        ("check", {"newcomer": "<b>Brute", "others": "w(1)"}, "too strong for this company"),
        ("variants", {}, "Rounds for each variant: 10,"),
    ],
)
def test_a_visitor_gets_a_report(client, kind, fields, expected):
    add_fighter(name="<b>Brute", recipe="M(20) M(20)")

    address = ask(client, kind, **{"player": "greedy", "trials": 10, **fields}).request["PATH_INFO"]
    wait_for_the_work_to_end()

    page = Client().get(address).text
    assert expected in page
    assert "<b>" not in page
    assert client.get(address, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert LabRun.objects.get().bench is None


def test_a_run_says_why_it_is_slow_without_numba(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)

    assert "numba is not installed" in ask(client, **QUICK).text


@pytest.mark.django_db(transaction=True)
def test_cancelling_stops_the_work(admin_client):
    ask(admin_client, **LONG)
    run = LabRun.objects.get()
    while LabRun.objects.get().heard_at == run.heard_at:
        time.sleep(0.05)

    page = admin_client.post(reverse("lab:cancel", args=[run.code]), follow=True)
    wait_for_the_work_to_end()

    assert "This run was cancelled." in page.text
    assert LabRun.objects.values_list("state", "bench", "report").get() == ("cancelled", None, None)


@pytest.mark.django_db(transaction=True)
def test_a_run_is_stopped_when_its_time_is_up(admin_client, monkeypatch):
    monkeypatch.setattr(lab, "STAFF_CUT_OFF", 0)

    ask(admin_client, **LONG)
    wait_for_the_work_to_end()

    assert "was stopped after" in admin_client.get(LabRun.objects.get().get_absolute_url()).text


def test_only_staff_or_its_starter_may_cancel_a_run(client, admin_client):
    assert "Cancel the run" in ask(client, **QUICK).text
    cancel = reverse("lab:cancel", args=[LabRun.objects.get().code])
    stranger = Client()

    assert "Cancel the run" not in ask(stranger, **QUICK).text
    assert stranger.post(cancel).status_code == 403
    assert client.get(cancel).status_code == 405
    assert LabRun.objects.get().is_running
    client.post(cancel)
    assert LabRun.objects.get().state == "cancelled"


def test_a_long_run_is_for_staff_and_a_huge_one_for_the_command(client, admin_client):
    refused = ask(client, **LONG).text
    huge = ask(admin_client, **LONG | {"player": "strong"}).text

    assert "only staff may ask for more than 2" in refused
    assert 'value="80000"' in refused
    assert "a page may ask for 30" in huge
    assert not LabRun.objects.exists()
    assert "Playing: 0% done" in ask(admin_client, **LONG).text


def test_visitors_cannot_fill_the_lab(client, admin_client):
    pages = [ask(client, **QUICK | {"trials": trials}).text for trials in (1, 2, 3)]

    assert ["The lab is busy" in page for page in pages] == [False, False, True]
    assert "Playing" in ask(admin_client, **QUICK).text


def test_a_run_whose_server_stopped_says_so_and_can_be_asked_again(client):
    ask(client, **QUICK)
    LabRun.objects.update(heard_at=timezone.now() - timedelta(minutes=5))

    assert "was interrupted" in client.get(LabRun.objects.get().get_absolute_url()).text
    ask(client, **QUICK)
    assert list(LabRun.objects.order_by("pk").values_list("state", "bench")) == [
        ("failed", None),
        ("running", 1),
    ]


def test_the_front_page_lists_only_a_visitors_own_runs(client, admin_client):
    ask(client, **QUICK)
    address = LabRun.objects.get().get_absolute_url()

    pages = [each.get(reverse("lab:index")).text for each in (client, admin_client, Client())]

    assert [address in page for page in pages] == [True, True, False]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("odds", {"first": "Aviss", "second": "Hammer"}, "Did you mean Avis?"),
        ("odds", {"first": "r(4)", "second": "Avis"}, "no die to start with"),
        ("matchups", {"others": "Avis\nHamer"}, "Did you mean Hammer"),
        ("matchups", {"others": "Avis"}, "different fighters, not 1"),
        ("matchups", {"set_name": "Classic Fanatics"}, "room for 40 fighters"),
        ("check", {"newcomer": "(4) (X)"}, "different fighters, not 0"),
    ],
)
def test_a_bad_question_is_explained(client, catalogue, kind, fields, message):
    assert message in ask(client, kind, **fields).text
    assert not LabRun.objects.exists()


def test_the_variants_page_shows_the_stored_figures_at_once(client):
    page = client.get(reverse("lab:variants")).text

    assert re.search(r"Grand melee <span[^>]*>Favours small dice", page)


def replay_page(client, record):
    return client.post(reverse("referee:replay"), {"text": json.dumps(record)}).text


@pytest.fixture
def record():
    return play_game([("Ann", "M(20) M(20)"), ("Bo", "(2) (4)")], seed=1, wins_needed=1)


@slow
def test_a_replay_charts_the_chance_of_winning(client, record, monkeypatch):
    monkeypatch.setattr("games.bots.strong.thinker.PATIENCE_SECONDS", 120)
    # The shared one may still be busy with another test's question.
    monkeypatch.setattr("games.services.chances.thinker", idle := Thinker())

    page = replay_page(client, record)
    idle.rest()

    assert "The chance that Ann wins the round" in page
    steps = len(record["rounds"][0]["moves"]) + 1
    assert page.count('<td class="num">100%</td><td class="num">0%</td>') == steps


def test_an_unfinished_round_has_no_chart(client, record):
    record["rounds"][0]["moves"].pop()

    assert "The chance that" not in replay_page(client, record)


def test_a_replay_does_without_its_chart_while_the_bots_are_busy(client, record, monkeypatch):
    monkeypatch.setattr(thinker, "ask", lambda *question: None)

    page = replay_page(client, record)

    assert "too busy to chart" in page
    assert "Every move follows the rules." in page
