"""A report that meets a full disk says so, damages nothing, and can be sent again."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client

from tests.hardship.workers import in_processes
from tests.tournaments.doings import enter, matches
from tests.tournaments.transfer.files import exported
from tests.unix import resource_limits

resource = resource_limits()


@contextmanager
def full_disk(room):
    """No file may be written past `room` bytes. PostgreSQL is told to fail the log's insert."""
    if connection.vendor == "sqlite":
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER fill BEFORE INSERT ON tournaments_logentry EXECUTE FUNCTION fill()"
        )
        try:
            yield
        finally:
            cursor.execute("DROP FUNCTION fill CASCADE")


def by_api(ada):
    headers = {"Authorization": f"Bearer {ada.token}", "Idempotency-Key": "tap"}
    body = {"opponent": "Bo", "result": "LL"}
    return Client().post("/api/v1/events/con/results", body, "application/json", headers=headers)


def by_card(ada):
    form = {"opponent": "#2", "mark1": "L", "mark2": "L", "meeting": "new", "key": "tap"}
    return Client().post(f"{ada.card_path}report/", form)


@pytest.mark.parametrize("room", [0, 200_000], ids=["in the journal", "in the commit"])
@pytest.mark.parametrize("send", [by_api, by_card])
def test_a_report_on_a_full_disk(players, send, room):
    ada, bo = players
    enter(ada, bo, "WW")
    before = exported(ada.event)

    def send_twice():
        with full_disk(room):
            refused = send(ada)
        return refused.status_code, refused.text, exported(ada.event), send(ada).status_code

    [(status, text, after, status_with_room)] = in_processes(send_twice)

    assert (status, after) == (503, before)
    assert "The disk is full" in text
    assert status_with_room in (201, 302)
    assert matches(ada.event, "status", "result") == [("confirmed", "WW"), ("pending", "LL")]
