"""A scorecard's polls are answered without drawing it, for as long as it is still true."""

import gzip
import time
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.utils import timezone
from django.utils.html import escape

from brawlboard.server.polls import LONGEST_LAG_SECONDS
from brawlboard.server.scheduler import Scheduler
from tests.brawlboard.gateways import running_gateway
from tests.factories import FighterFactory
from tests.hall import event_of
from tests.tournaments.doings import enter, report
from tournaments.events.services import delete_event, finish_event
from tournaments.models import Event
from tournaments.players.services import roster
from tournaments.results.services.picking import pick_fighter
from tournaments.scorecard.news import card_version
from tournaments.shared.receipts import answer_once

pytestmark = pytest.mark.django_db(transaction=True)


class Phone:
    def __init__(self, ask, entry):
        self.ask, self.path = ask, entry.card_path
        self.page = ask("GET", self.path, headers=[("accept-encoding", "gzip")])

    def poll(self):
        known = [("if-none-match", self.page.headers["ETag"])]
        return self.ask("GET", self.path, headers=known).status


@pytest.fixture
def players():
    return list(event_of(["Ada", "Bo", "Cy"]).entries.all())


@pytest.fixture
def drawn():
    return []


@pytest.fixture
def phone(players, drawn):
    django = WSGIHandler()

    def noting(environ, start):
        drawn.append(environ["PATH_INFO"])
        return django(environ, start)

    with running_gateway(noting) as ask:
        yield Phone(ask, players[0])


@pytest.fixture
def busy_server(monkeypatch):
    monkeypatch.setattr(Scheduler, "is_busy", True)


def test_an_unchanged_card_is_answered_ahead_of_django(phone, drawn):
    assert phone.poll() == 304
    assert len(drawn) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda ada, bo: report(bo, ada, "WW"),
        lambda ada, bo: roster.drop_player(entry=ada),
        lambda ada, bo: roster.edit_player(
            entry=ada, name="Ada L", seed=None, full_name="", contact=""
        ),
        lambda ada, bo: finish_event(event=ada.event),
    ],
    ids=["reported against", "dropped", "renamed", "finished"],
)
def test_a_players_own_news_shows_at_once(phone, players, busy_server, change):
    change(*players[:2])

    assert phone.poll() == 200


def test_a_replaced_link_stops_at_once(phone, players, busy_server):
    roster.replace_private_link(entry=players[0])

    assert phone.poll() == 404


def test_other_peoples_results_show_when_the_server_has_time(phone, players, monkeypatch):
    monkeypatch.setattr(Scheduler, "is_busy", False)
    enter(players[1], players[2], "WW")

    assert phone.poll() == 200


def test_a_busy_server_puts_them_off_but_not_for_ever(phone, players, busy_server, monkeypatch):
    enter(players[1], players[2], "WW")
    assert phone.poll() == 304

    later = SimpleNamespace(time=lambda: time.time() + LONGEST_LAG_SECONDS)
    monkeypatch.setattr("brawlboard.server.polls.time", later)
    assert phone.poll() == 200


def test_the_card_is_compressed_and_carries_its_own_tag(phone):
    page = gzip.decompress(phone.page.body).decode()

    assert f'data-etag="{escape(phone.page.headers["ETag"])}"' in page


def test_django_alone_gives_the_same_answers(client, players):
    ada, bo, _cy = players
    known = {"If-None-Match": client.get(ada.card_path)["ETag"]}

    assert client.get(ada.card_path, headers=known).status_code == 304
    report(bo, ada, "WW")
    assert client.get(ada.card_path, headers=known).status_code == 200


def test_a_pick_and_every_change_of_the_clock_are_a_players_own_news():
    event = event_of(["Ada", "Bo"], "swiss-6")
    ada, bo = event.entries.all()
    FighterFactory(name="Zed")
    changes = [
        lambda: pick_fighter(match=event.matches.get(), player=bo, fighter="Zed"),
        lambda: event.stages.update(clock_ends_at=timezone.now()),
        lambda: event.stages.update(clock_ends_at=None, clock_seconds_left=60),
        lambda: event.stages.update(clock_seconds_left=120),
    ]
    versions = {card_version(event.slug, ada.token).own}
    for change in changes:
        change()
        versions.add(card_version(event.slug, ada.token).own)

    assert len(versions) == len(changes) + 1


def test_a_report_for_an_event_that_was_just_deleted_is_told_so(players):
    ada, bo, _cy = players
    delete_event(event=Event.objects.get())

    answer = answer_once(player=ada, key="first", act=lambda: report(ada, bo, "WW"))

    assert (answer.status, "has been deleted" in answer.body["detail"]) == (404, True)
