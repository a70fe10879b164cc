import json

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Value

from fighters.models import Fighter
from fighters.services import edit_fighter, replace_house_recipe
from games.models import PlayedGame
from tests import lived_in
from tests.factories import OrganizerFactory
from tests.games.dice_table.tables import Table
from tests.tournaments.transfer.files import SAMPLES, exported, restored
from tournaments.display.queries.standings import standings_json
from tournaments.events.services import create_event, delete_event
from tournaments.formats import FORMATS
from tournaments.models import Event, Receipt, Result
from tournaments.players.services.joining import Applicant, add_player
from tournaments.players.services.roster import drop_player
from tournaments.rounds.services.pairing import pair_next, publish_draft
from tournaments.rounds.services.stages import add_stage
from tournaments.shared.queries.dice_table import seat_token
from tournaments.shared.queries.events import current_settings, find_event
from tournaments.shared.queries.matches import matches_json
from tournaments.shared.queries.stages import progress_of
from tournaments.shared.receipts import Answer, answer_once
from tournaments.transfer.archive import layout, reading
from tournaments.transfer.services import restore_event

pytestmark = pytest.mark.django_db

PAIRED = [name for name, rules in FORMATS.items() if rules.paired]
SHORT = {"round-robin": {"groups": 2}, "swiss": {"rounds": 2}, "tables": {"rounds": 2}}


def public_face(event, *, times=True):
    event = find_event(event.slug)
    matches = matches_json(event)["matches"]
    return (
        standings_json(event) | {"event": ""},
        [match if times else match | {"time": None} for match in matches],
        current_settings(event),
    )


def play_to_the_end(event):
    while True:
        if not lived_in.play_open_matches(event):
            if progress_of(find_event(event.slug)).obstacle:
                return
            pair_next(event=event, by_lot=True)


def every_value(event):
    """Straight from the models, so that a field which the file loses cannot hide."""
    return {
        table.name: list(
            table.rows_of(event).values(
                *(
                    field.name
                    for field in table.model._meta.fields
                    if not (field.primary_key or field.is_relation or field.name == "stamp")
                ),
                row=Value(1),  # With nothing to select, `values` would give the keys.
            )
        )
        for table in (layout.EVENT, *layout.TABLES)
    }


def test_an_event_that_was_deleted_comes_back_to_the_last_byte():
    event = lived_in.free_for_all(owner=OrganizerFactory())
    content, values, face = exported(event), every_value(event), public_face(event)
    delete_event(event=event)
    Fighter.objects.filter(name="Gran of con").delete()

    event = restored(content, slug="")

    assert (every_value(event), public_face(event)) == (values, face)
    assert exported(event) == content
    assert Fighter.objects.get(name="Gran of con").biography == "Knits."


@pytest.mark.parametrize("format", PAIRED)
def test_a_copy_plays_on_exactly_as_its_original(format):
    event = lived_in.paired(format, **SHORT.get(format, {}))
    lived_in.play_open_matches(event, most=1)
    drop_player(entry=event.entries.get(name="Gus"))

    copy = restored(exported(event))

    assert public_face(copy) == public_face(event)
    assert exported(copy) == exported(event).replace(b'"slug": "cup"', b'"slug": "copy"')
    before = event.matches.filter(status="confirmed").count()
    for each in (event, copy):
        play_to_the_end(each)
    assert public_face(copy, times=False) == public_face(event, times=False)
    assert copy.matches.filter(status="confirmed").count() > before + 1
    assert public_face(restored(exported(copy), slug="again")) == public_face(copy)


def test_an_unpublished_round_and_a_stage_to_come_are_kept():
    event = lived_in.paired("swiss", rounds=2)
    add_stage(event=event, format="single-elimination", cut=4, settings={"wins_needed": 2})
    lived_in.play_open_matches(event)
    pair_next(event=event, publish=False)

    copy = restored(exported(event))

    for each in (event, copy):
        publish_draft(event=each)
        play_to_the_end(each)
    assert public_face(copy, times=False) == public_face(event, times=False)
    assert copy.matches.filter(stage__number=2, status="confirmed").count() == 3


def test_a_secret_pick_is_kept_and_stays_secret():
    event = lived_in.paired("swiss-6")
    seat = lived_in.pick_in_secret(event)

    copy = restored(exported(event)).matches.get(number=seat.match.number).seats.first()

    assert (copy.secret_pick, copy.fighter_name) == (lived_in.SECRET_PICK, "")


def test_links_receipts_and_seats_work_in_a_copy_and_leave_the_original_alone(client):
    event = lived_in.free_for_all()
    original = exported(event)

    copy = restored(original)

    ada = copy.entries.get(token=event.entries.get(name="Ada").token)
    assert client.get(ada.card_path).status_code == 200
    assert answer_once(player=ada, key="first", act=None) == Answer(201, {"id": 1})
    game = PlayedGame.objects.get(table_game__stage__event=copy, record__isnull=True)
    assert game.seats.first().token == seat_token(ada, game)
    lived_in.play(Table(game.code))
    assert copy.matches.count() == event.matches.count() + 1
    delete_event(event=copy)
    assert exported(event) == original


def test_a_file_carries_no_account_and_needs_none():
    owner = OrganizerFactory(username="olive")
    content = exported(lived_in.free_for_all(owner=owner))
    assert owner.password.encode() not in content
    owner.delete()

    copy = restored(content)

    assert (copy.memberships.count(), User.objects.count()) == (0, 0)
    assert copy.log.filter(by_staff="olive").exists()


def test_text_that_only_sqlite_can_hold_does_not_stop_a_restore():
    document = json.loads(exported(lived_in.free_for_all()))
    document["receipts"][0]["answer"] = {"detail": "a\0b\ud800 \\u0000 🎲"}

    answer = Receipt.objects.get(entry__event=restored(document)).answer

    assert answer == {"detail": "ab \\u0000 🎲"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_laid_out_again_in_any_order(encoding, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_LENGTH", 7)  # So that every kind of value gets split.
    event = lived_in.paired("swiss")
    text = json.dumps(json.loads(exported(event)), indent=2, sort_keys=True, ensure_ascii=False)

    copy = restored(text.replace("\n", "\r\n").encode(encoding))

    assert public_face(copy) == public_face(event)


def test_a_fighter_that_differs_here_is_pointed_out_and_left_alone(tmp_path):
    event = lived_in.free_for_all()
    (file := tmp_path / "event.json").write_bytes(exported(event))
    gran = Fighter.objects.get(name="Gran of con")
    edit_fighter(fighter=gran, name=gran.name, recipe="(6) (6)", biography="")

    with file.open("rb") as opened:
        outcome = restore_event(file=opened, slug="copy")

    assert [note.split(" has other dice")[0] for note in outcome.notes] == ["Gran of con"]
    assert Fighter.objects.get(pk=gran.pk).recipe == "(6) (6)"
    assert outcome.event.entries.get(name="Cy").recipe == "(4) (6) (8) (10) (X)"


def test_an_empty_server_takes_the_dice_that_were_typed_from_a_real_badge(catalogue):
    house = Fighter.objects.filter(origin=Fighter.Origin.HOUSE).first()
    replace_house_recipe(fighter=house, recipe="(6) (6) (6)")
    event = create_event(slug="con", format="free-for-all")
    add_player(event=event, applicant=Applicant(name="Ada", fighter=house.name))
    content = exported(event)
    delete_event(event=event)
    replace_house_recipe(fighter=house, recipe="")

    restored(content)

    assert Fighter.objects.get(pk=house.pk).recipe == "(6) (6) (6)"


def test_every_model_that_belongs_to_an_event_is_in_the_file():
    listed = {table.model for table in (layout.EVENT, *layout.TABLES)}
    pointed_at = {f.related_model for model in listed for f in model._meta.fields if f.is_relation}
    pointing = {
        model
        for model in apps.get_models(include_auto_created=True)
        if any(field.related_model in listed for field in model._meta.fields)
    }
    own = set(apps.get_app_config("tournaments").get_models())

    excused = {*layout.NAMED_BY, *layout.LEFT_OUT, *layout.OF_A_SERIES}
    assert (pointed_at | pointing | own) - excused == listed, "See transfer/archive/layout.py."


def test_the_samples_of_this_version_show_every_table_and_field():
    """When this fails, the format has changed: transfer/archive/layout.py says what to do."""
    shown = {table.name: set() for table in (layout.EVENT, *layout.TABLES)}
    for file in SAMPLES.glob(f"{layout.VERSION}-*.json"):
        document = json.loads(file.read_bytes())
        for name, keys in shown.items():
            keys.update(*[document[name]] if name == "event" else document.get(name, []))

    assert {name: keys - {"id"} for name, keys in shown.items()} == {
        table.name: {field.name for field in table.fields}
        for table in (layout.EVENT, *layout.TABLES)
    }


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.json")), ids=lambda file: file.stem)
def test_a_file_from_any_release_still_opens(file, client):
    document = json.loads(file.read_bytes())

    event = restored(file.read_bytes())

    assert [(each["status"], each["result"] or "") for each in public_face(event)[1]] == [
        (each["status"], each["result"]) for each in document["matches"]
    ]
    assert client.get(event.get_absolute_url()).status_code == 200


def test_a_later_release_gives_its_new_fields_their_defaults(monkeypatch):
    document = json.loads(exported(lived_in.free_for_all()))
    # As though version 3 had brought in notes and announcements.
    tables = {table.name: table for table in layout.TABLES}
    monkeypatch.setattr(layout, "VERSION", 3)
    monkeypatch.setitem(tables["results"].added, "note", 3)
    monkeypatch.setitem(tables["announcements"].added, "announcements", 3)
    del document["announcements"]
    for row in document["results"]:
        del row["note"]

    copy = restored(document)

    assert set(Result.objects.filter(match__event=copy).values_list("note", flat=True)) == {""}
    assert Event.objects.count() == 2
