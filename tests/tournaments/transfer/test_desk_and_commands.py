import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from tests import lived_in
from tests.factories import OrganizerFactory
from tests.tournaments.doings import command
from tests.tournaments.transfer.files import exported
from tournaments.models import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def organizer(client):
    user = OrganizerFactory()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return user


@pytest.fixture
def event(organizer, monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.event.prepare_database", lambda: None)
    return lived_in.paired("swiss", owner=organizer)


def upload(client, content, slug=""):
    file = SimpleUploadedFile("cup.json", content)
    return client.post(reverse("desk:restore"), {"file": file, "slug": slug})


def test_the_desk_restores_what_it_downloaded(client, event, organizer):
    download = client.get(reverse("desk:download", args=["cup"]))
    content = download.getvalue()
    assert download["Content-Disposition"].startswith('attachment; filename="cup-')
    assert "no-store" in download["Cache-Control"]

    taken = upload(client, content)
    assert taken.context["form"].errors == {"slug": ['An event "cup" already exists.']}

    padded = content + b" " * 3_000_000  # Large enough to be spooled to disk.
    assert upload(client, padded, "again").url == reverse("desk:overview", args=["again"])
    assert organizer.memberships.get(event__slug="again").role == "owner"


def test_the_desk_explains_a_damaged_file_and_keeps_the_address(client, organizer):
    page = upload(client, b'{"format": "brawlboard-event",\n "version": 1,', "typed")

    assert "In line 2: The file is cut short." in page.text
    assert 'value="typed"' in page.text


def test_the_commands_make_a_copy(event, tmp_path):
    file = tmp_path / "cup.json"
    command("export", "cup", file)
    assert json.loads(file.read_bytes())["version"] == 2

    with pytest.raises(CommandError, match=r"already exists.*--slug"):
        command("restore", file)
    assert command("restore", file, "--slug", "copy", "--json") == {"event": "copy", "notes": []}
    assert command("matches", "copy", "--json") == command("matches", "cup", "--json")


def test_the_commands_explain_a_path_that_will_not_do(event, tmp_path):
    with pytest.raises(CommandError, match="is a folder"):
        command("export", "cup", tmp_path)
    with pytest.raises(CommandError, match="No such file"):
        command("export", "cup", tmp_path / "nowhere" / "cup.json")
    with pytest.raises(CommandError, match="No such file"):
        command("restore", tmp_path / "missing.json")
    assert (Event.objects.count(), list(tmp_path.iterdir())) == (1, [])


@pytest.mark.parametrize("page", ["home", "desk:home"])
def test_a_copy_is_listed_apart_from_its_original(client, event, page):
    assert "(cup)" not in client.get(reverse(page)).text

    upload(client, exported(event), slug="trial")

    listed = client.get(reverse(page)).text
    assert "(cup)" in listed
    assert "(trial)" in listed
