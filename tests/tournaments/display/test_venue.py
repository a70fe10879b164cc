"""A series' timetable and big screen."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests import lived_in
from tests.tournaments.doings import configure
from tournaments.display.services import announce
from tournaments.events.services import create_event, finish_event
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series


@pytest.fixture
def series(db):
    return create_series(slug="fest")


def plan(series, name, hours, **settings):
    settings["starts_at"] = timezone.now() + timedelta(hours=hours)
    return create_event(slug=name, format="free-for-all", series=series, settings=settings)


def test_the_timetable_goes_by_the_clock_and_leaves_out_the_unlisted(client, series, clock_ahead):
    plan(series, "second", 30)
    plan(series, "first", 1, room="Cellar")
    plan(series, "hidden-one", 2, unlisted=True)
    page = client.get("/series/fest/timetable/").text
    assert page.index("/first/") < page.index("Cellar") < page.index("/second/")
    assert "On now" not in page
    for path in ("", "timetable/", "screen/"):
        assert "hidden-one" not in client.get(f"/series/fest/{path}").text
    clock_ahead(hours=2)
    assert client.get("/series/fest/timetable/").text.count("On now") == 1


def test_one_screen_shows_every_event(client, series):
    assert client.get("/series/fest/screen/").status_code == 200
    for format in ("swiss", "tables", "round-robin"):
        event = lived_in.paired(format, slug=format)
        add_event(series=series, event=event)
    lived_in.play_open_matches(event)
    finish_event(event=event)
    later = plan(series, "later", 3)
    announce(event=later, text="Moved to the cellar.", by=None)
    configure(later, room="Cellar")

    page = client.get("/series/fest/screen/").text
    ids = re.findall(r'<section class="slide [^"]*" id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.search('data-order="(.*?)"', page)[1].split()) == set(ids)
    assert {"pairings-1-swiss", "pairings-1-tables", "champion-1-round-robin"} < set(ids)
    assert ">Seat<" in page
    assert ">Opponent<" in page
    assert "Moved to the cellar." in page
    assert "Cellar" in page
