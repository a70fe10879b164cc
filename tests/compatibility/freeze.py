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
from games.models.lab import LabRun
from tests import lived_in
from tests.compatibility.surface import public_surface
from tests.factories import OrganizerFactory
from tests.tournaments.doings import command
from tournaments.api.tokens import make_token
from tournaments.events.services import invite_staff
from tournaments.formats import FORMATS
from tournaments.models import Entry, Event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import Role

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

    owner = OrganizerFactory(username="olive")
    invite_staff(event=lived_in.free_for_all(owner=owner), role=Role.SCOREKEEPER, by=owner)
    for name in (name for name, rules in FORMATS.items() if rules.paired):
        lived_in.play_open_matches(lived_in.paired(name, slug=name), most=2)
    token = make_token(user=owner, name="Overlay")
    play_a_league(owner, token, client, tmp_path / "sheet.csv")
    owner.column_choices.create(kind="players", headings=["Who plays?"], columns={})
    LabRun.objects.create(kind="odds", minutes_allowed=1, state=LabRun.State.CANCELLED)
    call_command("series", "export", "league", folder / "series.json", stdout=io.StringIO())
    call_command("backup", tmp_path / "backup")
    (folder / "database.sqlite3.gz").write_bytes(gzip.compress((tmp_path / "backup").read_bytes()))
    paths = [
        f"/api/v1/events/{event.slug}/{what}"
        for event in Event.objects.all()
        for what in ("standings", "matches")
    ] + ["/api/v1/series/league/standings"]
    models = [m for app in ("games", "tournaments") for m in apps.get_app_config(app).get_models()]
    held = {
        "rows": {model._meta.db_table: model.objects.count() for model in models},
        "replies": {path: client.get(path).json() for path in paths},
        "cards": [entry.card_path for entry in Entry.objects.filter(name="Ada")],
        "staff_tokens": [token],
    }
    assert [table for table, rows in held["rows"].items() if not rows] == []
    (folder / "database.json").write_text(json.dumps(held, indent=1) + "\n")


def play_a_league(owner, token, client, sheet):
    """A finished week and one in progress, which share members."""
    create_series(slug="league", owner=owner)
    for week, rival in (("week-1", "Jo"), ("week-2", "Kit")):
        client.post(
            "/api/v1/desk/events",
            {"slug": week, "format": "free-for-all"},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}", "Idempotency-Key": week},
        )
        call_command("series", "add", "league", week, stdout=io.StringIO())
        sheet.write_text(f"name,fighter\nIda,Avis\n{rival},Avis\n")
        command("import-players", week, sheet)
        sheet.write_text(f"player,opponent,result\nIda,{rival},WLW\n")
        command("import-results", week, sheet)
    command("finish", "week-1")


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
