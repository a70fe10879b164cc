import json

import pytest
from django.apps import apps

from brawlboard.core.errors import Refused
from tests.tournaments.transfer.files import SAMPLES, restored, sample

pytestmark = pytest.mark.django_db

GONE = object()
WHOLE = (SAMPLES / "1-free-for-all.json").read_bytes()


def refusal(content):
    with pytest.raises(Refused) as refused:
        restored(content)
    ours = [apps.get_app_config(name) for name in ("tournaments", "games", "fighters")]
    assert [model for app in ours for model in app.get_models() if model.objects.exists()] == []
    return str(refused.value)


def edited(document, path, value):
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    holder = document
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("version", 3, "newer release"),
        ("version", "1", '"version": It must be a whole number'),
        ("format", "other", "not a whole event"),
        ("event", GONE, '"event": It must be an object'),
        ("seats", GONE, '"seats": This list is missing'),
        ("sets", [], '"sets": An event has no such part'),
        ("event.timezone", "Mars/Olympus", '"event": timezone must be a time zone'),
        ("event.version", 0, '"version" is lower'),
        ("fighters.0.recipe", "(4", '"fighters", row 1'),
        ("entries.1.name", 5, '"entries", row 2, "name": It must be text, not 5'),
        ("entries.1.name", "x" * 101, '"entries", row 2, "name": Ensure this value has at most'),
        ("entries.1.badge", 1, '"entries", row 2: It clashes with an earlier row'),
        ("entries.1.badge", 10**30, '"entries", row 2, "badge"'),
        ("entries.1.id", 1, '"entries", row 2: An earlier row has the same id'),
        ("entries.1.token", "", '"entries", row 2: "token" goes in a link'),
        ("log.1.created_at", "Friday", '"created_at": It must be a time'),
        ("entries.1.badge", GONE, '"entries", row 2: "badge" is missing'),
        ("entries.1.colour", "red", '"entries", row 2: There is no such thing as "colour"'),
        ("stages.0.format", "ladder", '"stages", row 1: There is no format "ladder"'),
        ("stages.0.chosen_settings.wins_needed", "2", 'wins_needed cannot be "2"'),
        (
            "stages.0.state",
            {"a": float("nan")},
            '"state": It must be an object or a list, of finite numbers',
        ),
        ("matches.1.status", "won", '"matches", row 2, "status": It must be one of'),
        ("matches.1.result", "WXW", '"matches", row 2'),
        ("matches.1.result", "WW", "match 2: It does not agree with its latest row"),
        ("matches.1.status", "open", "match 2: It does not agree with its latest row"),
        ("matches.1.status", "void", "match 2: It does not agree with its latest row"),
        ("seats.3.entry", 99, '"seats", row 4, "entry": No row has the id 99'),
        ("seats.3", GONE, "match 2: It is confirmed, which needs players"),
        ("seats.2", GONE, "match 2: Its seats must be numbered from 0"),
        ("log.0.message", "%(lost)s", '"log", row 1: "details" does not fill'),
        ("art.0.jpeg", "PHN2Zy8+", '"art", row 1: "jpeg" does not hold a JPEG'),
        ("games.1.draft", {"seat": 0}, "In game "),
    ],
)
def test_a_mistake_made_by_hand_is_located(path, value, said):
    assert said in refusal(edited(sample("free-for-all"), path, value))


def test_a_played_match_is_not_open_even_if_its_history_says_so_too():
    document = edited(sample("free-for-all"), "matches.1.status", "open")
    for version in document["results"]:
        if version["match"] == 2:
            version["status"] = "open"

    assert "match 2: It is open, yet it has a result" in refusal(document)


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [("double-elimination", "stages.0.state", {}), ("swiss", "stages.0.draft", {"fixtures": [1]})],
)
def test_a_stage_that_could_not_be_played_is_refused(name, path, value):
    assert "In stage 1" in refusal(edited(sample(name), path, value))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a whole event"),
        (b"name,fighter\nAda,Avis\n", "not a whole event"),
        (b'{"standings": []}', "not a whole event"),
        (b"SQLite format 3\0\xff\xfe", "not UTF-8"),
        (b'{"format": "brawlboard-event", "version": 9, then anything', "newer release"),
        (b'{"log": ' + b"[" * 100_000, "line 1: A value is far too deep"),
        (WHOLE.replace(b'"version": 1,', b'"version": 1'), "line 4: There should be }"),
        (WHOLE.replace(b'"seats": [', b'"log": [], "seats": ['), '"log" comes twice'),
        (WHOLE + b"{}", "more after the end"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_an_event_is_refused(content, said):
    assert said in refusal(content)


def test_a_file_that_is_cut_short_anywhere_names_the_line():
    ascii_only = json.dumps(json.loads(WHOLE), indent=1).encode()
    for length in range(1, len(ascii_only), 997):
        start = ascii_only[:length]
        lines = start.count(b"\n") + 1
        assert f"In line {lines}:" in refusal(start)


def test_a_name_is_restored_as_one_line_and_never_blank():
    assert "name is missing" in refusal(edited(sample("free-for-all"), "entries.0.name", " "))
    event = restored(edited(sample("free-for-all"), "entries.0.name", "Ada\n\xa0Quill\x1b"))
    assert event.entries.filter(name="Ada Quill").exists()
