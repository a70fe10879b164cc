"""Somebody who is removed leaves no name or contact in receipts, or in what undoes an import."""

import pytest
from django.apps import apps
from django.core import serializers
from django.core.management import call_command

from tests.factories import MembershipFactory
from tests.tournaments.doings import command, configure, go_ahead
from tests.tournaments.test_desk_api import Script
from tournaments.codes import new_token
from tournaments.models import Series
from tournaments.players.services.roster import remove_player
from tournaments.players.services.sign_ups import sign_up
from tournaments.series.services.members import remove_member

pytestmark = pytest.mark.usefixtures("fighters")


def tables_with(word):
    def stored(model):
        return serializers.serialize("json", model.objects.all()).lower()

    return [model.__name__ for model in apps.get_models() if word in stored(model)]


@pytest.fixture
def organizer(client, event):
    user = MembershipFactory(event=event).user
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return user


@pytest.mark.parametrize("way", ["do/remove", "anonymize"])
def test_nothing_names_a_player_who_has_gone(event, ada, load, client, organizer, way):
    script, page = Script(client, organizer), "/desk/events/con/players/2/"
    script.do("/con/players", "k", name="Quill", fighter="Avis")
    load("players", "name,contact / Quill,quill@example.org", "--update")
    assert client.post(f"{page}do/drop/", {"key": "a"}).status_code == 302
    report = {"key": "b", "opponent": "#2", "mark1": "W", "mark2": "W"}
    assert "Quill" in client.post(f"{ada.card_path}report/", report).text
    assert "Quill" in ada.receipts.get().answer["detail"]
    assert {"Import", "Receipt", "StaffReceipt"} <= set(tables_with("quill"))

    asked = client.post(f"{page}{way}/", {"key": "c", "sure": "on"})
    if way == "do/remove":
        assert "Quill" in go_ahead(client, asked).text
        assert go_ahead(client, asked).redirect_chain == [("/desk/events/con/players/", 302)]

    assert tables_with("quill") == []
    assert script.post("/con/players", "k", name="Quill", fighter="Avis").status_code == 410


def test_a_form_whose_answer_was_forgotten_is_not_taken_again(event, ada, client, organizer):
    form = {"key": "a", "name": "Bo", "fighter": "Avis"}
    client.post("/desk/events/con/players/", form)
    remove_player(entry=ada)

    assert "sent already" in client.post("/desk/events/con/players/", form).text
    assert event.entries.count() == 1


def test_the_rest_of_an_import_can_still_be_undone(load):
    series = Series.objects.create(slug="club", name="Club")
    command("create", "con", "--format", "swiss", "--series", "club")
    configure(event := series.events.get(), self_join=True, approve_sign_ups=True)
    for name in ("Quill", "Bo"):
        sign_up(event=event, name=name, fighter="Avis", token=new_token())
    load("players", "name,fighter / Quill,Avis / Bo,Avis")

    remove_player(entry=event.entries.get(name="Quill"))
    remove_member(member=series.members.get(name="Quill"))

    assert tables_with("quill") == []
    command("import-players", "con", "--undo")
    assert [each.name for each in event.sign_ups.all()] == ["Bo"]


def test_nothing_names_a_member_who_was_removed(db, tmp_path):
    club = Series.objects.create(slug="club", name="Club")
    for text in ("name\nQuill", "name,contact\nQuill,quill@example.org"):
        (file := tmp_path / "members.csv").write_text(text, "utf-8")
        call_command("series", "import-players", "club", str(file), "--update")
    assert "Import" in tables_with("quill")

    remove_member(member=club.members.get())

    assert tables_with("quill") == []
