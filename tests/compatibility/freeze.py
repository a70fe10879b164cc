"""Freezes a release, when asked: `pytest tests/compatibility/freeze.py`, on SQLite.

It refuses to overwrite a release, whose files must stay as its users have them.
"""

import gzip
import io
import json
import tomllib
from pathlib import Path

from django.apps import apps
from django.core.management import call_command

from games.engine import VARIANTS, referee_game
from tests import lived_in
from tests.compatibility.surface import public_surface
from tests.factories import OrganizerFactory
from tournaments.formats import FORMATS
from tournaments.models import Entry, Event

HERE = Path(__file__).parent
VERSION = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"][
    "version"
]
DUELS = [("Wildcard", "Nevada"), ("Bruno", "Pappy"), ("Echo", "Queen Beryl"), ("Hope", "maga")]


def test_freeze(transactional_db, client, tmp_path):
    folder = HERE / "releases" / VERSION
    folder.mkdir(parents=True)
    (folder / "surface.txt").write_text("\n".join(public_surface()) + "\n")
    write_records(folder / "games.jsonl", tmp_path / "game")

    lived_in.free_for_all(owner=OrganizerFactory(username="olive"))
    for name in (name for name, rules in FORMATS.items() if rules.paired):
        lived_in.play_open_matches(lived_in.paired(name, slug=name), most=2)
    call_command("backup", tmp_path / "backup")
    (folder / "database.sqlite3.gz").write_bytes(gzip.compress((tmp_path / "backup").read_bytes()))
    paths = [
        f"/api/v1/events/{event.slug}/{what}"
        for event in Event.objects.all()
        for what in ("standings", "matches")
    ]
    models = [m for app in ("games", "tournaments") for m in apps.get_app_config(app).get_models()]
    held = {
        "rows": {model._meta.db_table: model.objects.count() for model in models},
        "replies": {path: client.get(path).json() for path in paths},
        "cards": [entry.card_path for entry in Entry.objects.filter(name="Ada")],
    }
    assert (folder / "database.json").write_text(json.dumps(held, indent=1) + "\n")


def write_records(file, scratch):
    three = ("Avis", "Hope", "Max")
    games = [("duel", pair) for pair in DUELS]
    games += [(variant, three) for variant in [*VARIANTS, "wargame"] if variant != "duel"]
    with file.open("w") as lines:
        for variant, fighters in games:
            arguments = [word for fighter in fighters for word in ("--fighter", fighter)]
            arguments += ["--variant", variant, "--games", 1, "--seed", 1, "--record", scratch]
            call_command("simulate", *arguments, stdout=io.StringIO(), stderr=io.StringIO())
            record = json.loads(scratch.read_text("utf-8"))
            print(json.dumps(record | {"verdict": referee_game(record).as_json()}), file=lines)
