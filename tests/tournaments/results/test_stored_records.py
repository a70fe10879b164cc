"""Of a game record, only what the referee checked is stored."""

import json
from pathlib import Path

import pytest

from games.engine import referee_game
from games.engine.trimming import trimmed_record
from tests import compatibility
from tests.factories import EntryFactory
from tournaments.events.services import create_event
from tournaments.models import Result
from tournaments.players.services.roster import anonymize_player

GAMES = Path(compatibility.__path__[0], "releases", "1.0.0", "games.jsonl")
LINES = [json.loads(line) for line in GAMES.read_text("utf-8").splitlines()]
RECORDS = [line.get("record", line) for line in LINES]
DUEL = next(each for each in RECORDS if each["variant"] == "duel" and not each.get("options"))
DEEP = json.loads('{"a": ' * 50 + '"Quill"' + "}" * 50)


def with_extras(value):
    """An extra key in every object whose keys are words."""
    if isinstance(value, list):
        return [with_extras(each) for each in value]
    if isinstance(value, dict) and any(len(key) > 2 for key in value):
        return {key: with_extras(each) for key, each in value.items()} | {"extra": DEEP}
    return value


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["variant"])
def test_a_trimmed_record_has_no_extras_and_gets_the_same_verdict(record):
    trimmed = trimmed_record(with_extras(record))

    assert "Quill" not in json.dumps(trimmed)
    assert referee_game(trimmed) == referee_game(record)
    assert referee_game(trimmed).valid


def test_extras_are_not_stored_and_older_ones_do_not_stop_anonymizing(catalogue, client):
    settings = {"wins_needed": DUEL["wins_needed"], "legal_only": False}
    event = create_event(slug="cup", format="free-for-all", settings=settings)
    for name, seat in zip(["Quill", "Bo"], DUEL["players"], strict=True):
        EntryFactory(event=event, name=name, fighter_name=seat["fighter"], recipe=seat["recipe"])
    quill = event.entries.get(name="Quill")
    report = {"opponent": "Bo", "record": with_extras(DUEL)}
    headers = {"Authorization": f"Bearer {quill.token}"}

    answer = client.post("/api/v1/events/cup/results", report, "application/json", headers=headers)

    assert answer.status_code == 201, answer.text
    assert "extra" not in json.dumps(Result.objects.get().record)
    assert Result.objects.get().record == trimmed_record(DUEL)

    Result.objects.update(record=with_extras(DUEL))
    anonymize_player(entry=quill)
    assert Result.objects.get().record == trimmed_record(DUEL)
