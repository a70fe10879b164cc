"""What is pushed to open cards: each gets its own news, and nobody else's."""

import pytest

from tests.tournaments.doings import configure
from tests.tournaments.hall import Hall, PairedHall
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.events.services import delete_event
from tournaments.players.services.roster import replace_private_link, set_availability
from tournaments.scorecard import news
from tournaments.scorecard.opponents import suggest_opponents
from tournaments.shared.queries.events import find_event

pytestmark = pytest.mark.django_db


class Listening:
    def __init__(self, hall):
        self.names = {entry.token: name for name, entry in hall.entries.items()}
        self.source = news.CardNews(hall.event.slug)
        self.first = self.read(new=self.names)

    def read(self, new=()):
        return {self.names[t]: told for t, told in self.source.read(self.names, new).items()}


def test_a_report_is_news_to_its_two_players_alone(hall, django_assert_num_queries):
    cards = Listening(hall)
    hall.phone("Ada Bo WW")

    told = cards.read()

    assert {name: each["call"] for name, each in told.items()} == {
        "Ada": "",
        "Bo": "Ada has reported your match",
    }
    assert told["Bo"]["own"] == news.card_version(hall.event.slug, hall["Bo"].token).own
    assert told["Bo"]["own"] != cards.first["Bo"]["own"]
    with django_assert_num_queries(1):
        assert cards.read() == {}


def test_ranks_follow_for_everyone(hall, monkeypatch):
    hall.desk("Cy Bo WLW")
    cards = Listening(hall)
    monkeypatch.setattr(news, "RANKS_EVERY_SECONDS", 0)
    hall.desk("Ada Bo WW")
    assert (cards.first["Cy"]["rank"], cards.read()["Cy"]["rank"]) == (1, 2)


def test_a_bracket_calls_whoever_was_waiting_for_the_winner():
    hall = PairedHall("single-elimination", ("Ada", "Bo", "Cy"))
    cards = Listening(hall)
    hall.desk("Bo Cy WW")
    assert cards.read()["Ada"]["call"] == "Table 1 against Bo, first to 2"


def test_a_replaced_link_and_a_deleted_event_end_the_stream(hall):
    cards = Listening(hall)
    replace_private_link(entry=hall["Ada"])
    assert cards.read() == {"Ada": None}
    delete_event(event=hall.event)
    assert cards.read() == dict.fromkeys(hall.entries)


def test_suggestions_are_spread_over_those_who_are_open_to_challenges():
    hall = Hall([f"P{number}" for number in range(30)])
    for number in range(12):
        set_availability(entry=hall[f"P{number}"], is_open=True, whereabouts="")
    late = find_event(hall.event.slug).entries.filter(badge__gt=20)
    offered = {each.opponent.name for e in late for each in suggest_opponents(PhoneCard(e))}
    assert offered == {f"P{number}" for number in range(12)}


def test_a_change_to_the_whole_event_is_news_to_every_card(hall):
    cards = Listening(hall)
    configure(hall.event, max_meetings=5)
    assert ["event" in told for told in cards.read().values()] == [True] * 3
    hall.phone("Ada Bo WW")
    assert ["event" in told for told in cards.read().values()] == [False, False]
