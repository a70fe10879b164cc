from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from brawlboard.core.errors import Refused
from tests.tournaments.doings import command, configure, results_file
from tournaments.shared.consequences import noting
from tournaments.times import Hours

CHICAGO = ZoneInfo("America/Chicago")
NOW = datetime(2027, 12, 1, tzinfo=UTC)
# From 10:00 on 6 November to 09:00 on the 7th, which is 24 hours, as the clocks go back.
WEEKEND = Hours(
    CHICAGO, datetime(2027, 11, 6, 15, tzinfo=UTC), datetime(2027, 11, 7, 15, tzinfo=UTC)
)


@pytest.mark.parametrize(
    "text",
    [
        "2027-11-06 14:30",
        "2027-11-06T19:30:00Z",
        "2027/11/06 14:30",
        "11/6/2027 2:30 PM",
        "06.11.2027 14:30",
        "6 Nov 2027 14:30",
        "14:30",
    ],
)
def test_a_time_is_in_the_events_zone_and_the_hours_settle_the_date(text):
    assert WEEKEND.read_time(text, NOW) == datetime(2027, 11, 6, 19, 30, tzinfo=UTC)


def test_the_hour_that_repeats_is_accepted():
    assert WEEKEND.read_time("01:30", NOW) == datetime(2027, 11, 7, 6, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2027 10:00", "could be 2027-01-02 .* or 2027-02-01"),
        ("2027-03-14 02:30", "does not exist"),
        ("teatime", "not a time"),
        ("12", "not a time"),
        ("9999-12-31 23:59", "not a time"),
    ],
)
def test_an_unclear_time_is_refused_and_not_guessed(text, cause):
    with pytest.raises(Refused, match=cause):
        Hours(CHICAGO).read_time(text, NOW)


def test_a_time_that_fits_two_days_is_the_one_that_has_passed():
    two_days = Hours(CHICAGO, WEEKEND.starts_at, datetime(2027, 11, 8, 4, tzinfo=UTC))
    first_evening = datetime(2027, 11, 6, 23, tzinfo=UTC)
    assert two_days.read_time("14:30", first_evening) == datetime(2027, 11, 6, 19, 30, tzinfo=UTC)


@pytest.mark.parametrize(("typed", "count"), [("23:30", 0), ("2:30", 0), ("8:54", 1)])
def test_the_desk_cannot_type_a_time_to_come(desk, event, ada, bo, monkeypatch, typed, count):
    now = datetime(2020, 5, 1, 8, 52, tzinfo=UTC)
    configure(event, starts_at="2020-05-01T08:00Z", ends_at="2020-05-02T08:00Z", timezone="UTC")
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    result = {"player": "Ada", "opponent": "Bo", "result": "WW", "time": typed}
    page = desk.post("/desk/events/con/", result).text
    assert (event.matches.count(), "is in the future" in page) == (count, not count)


@pytest.mark.parametrize(
    "text",
    [
        "2027-05-01 6:30 PM GMT+2",
        "2027/05/01 6:30:00 PM GMT+2",
        "1 May 2027 6:30 p.m. UTC+02:00",
        "2027-05-01 18:30 (UTC+2)",
        "2027-05-01T18:30:00.000+02:00",
        "2027-05-01T18:30+02",
        "2027-05-01 22:00 GMT+5:30",
        "2027-05-01 11:30 AM GMT-5",
        "2027-05-01 11:30 UTC−5",
        "2027-05-01 11:30:00 -0500",
        "Sat May 01 2027 18:30:00 GMT+0200 (Central European Summer Time)",
        "2027-05-01 16:30 utc",
        "2027-05-01 18:30 CEST",
        "2027-05-01 12:30 PM EDT",
        "2027-05-01 11:30 CDT",
        "2027-05-01 17:30 Europe/London",
        "2027-05-01 11:30 am",
        "11:30 1 May 2027",
        "46508.4792",
        "46508,47916",
    ],
)
def test_a_zone_or_a_serial_number_means_what_it_says(text):
    assert Hours(CHICAGO).read_time(text, NOW) == datetime(2027, 5, 1, 16, 30, tzinfo=UTC)


def test_a_time_of_day_may_have_a_zone_or_be_a_fraction():
    noon = datetime(2027, 5, 1, 12, tzinfo=UTC)
    assert Hours(CHICAGO).read_time("6:30 PM GMT+2", noon) == noon.replace(hour=16, minute=30)
    assert Hours(CHICAGO).read_time("0.6042", noon) == noon.replace(hour=19, minute=30)


def test_a_short_name_settles_the_hour_that_repeats():
    assert WEEKEND.read_time("01:30 CST", NOW) == datetime(2027, 11, 7, 7, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        *(f"2027-05-01 18:30 {zone}" for zone in ("IST", "BST", "EST", "CST", "ET", "XYZ")),
        *(f"2027-05-01 18:30 {zone}" for zone in ("GMT+15", "EST+2", "Mars/Olympus")),
        "Sat May 1 18:30:00 IST 2027",
        "10:00-10:30",
    ],
)
def test_a_zone_that_is_not_certain_is_refused(text):
    with pytest.raises(Refused, match="zone that cannot be read for certain"):
        Hours(CHICAGO).read_time(text, NOW)


def test_the_settings_command_shows_times_in_the_events_zone(event):
    configure(event, timezone="Europe/Berlin", starts_at="2027-05-01 10:00")
    assert "2027-05-01 10:00:00+02:00" in command("settings", "con")
    assert command("settings", "con", "--json")["starts_at"] == "2027-05-01T08:00:00Z"


def test_a_script_may_send_a_time_to_come_and_is_told_once(client, event, ada, bo, cy):
    rows = "player,opponent,result,time\nAda,Bo,WW,2199-01-01 10:00\nAda,Cy,WW,2199-01-02 10:00"
    with noting() as told:
        results_file(event, rows)
    report = {"opponent": "Cy", "result": "WW", "time": "2199-01-03 10:00"}
    headers = {"Authorization": f"Bearer {bo.token}"}
    answer = client.post("/api/v1/events/con/results", report, "application/json", headers=headers)

    assert ["is in the future" in line for line in told] == [True, False]
    assert "is in the future" in answer.json()["consequences"][0]
    assert [match.played_at.year for match in event.matches.all()] == [2199] * 3
