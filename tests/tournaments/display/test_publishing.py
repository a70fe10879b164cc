import io
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from brawlboard.core.errors import Refused
from tests import lived_in
from tests.factories import MembershipFactory
from tests.hall import event_of
from tests.published import Page, broken_links, pages_in
from tests.sweeps import slow
from tests.tournaments.doings import command, enter
from tournaments.display.publishing import saving
from tournaments.display.publishing.crawling import files_of
from tournaments.display.publishing.saving import LIST, save_in
from tournaments.display.publishing.site import Site
from tournaments.events.services import edit_event, finish_event
from tournaments.formats import FORMATS
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.series import find_series

ONLY_LIVE = re.compile(
    r"by itself|fills in|appears? here|starts w|No connection|Join this|Find me|My card|My pass"
    r"|Now playing|still out|Round ends|Big screen|From the desk|Search|Follow a player|once it is"
)


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """Drawing has tests of its own."""
    monkeypatch.setattr("tournaments.display.pictures.as_png", lambda svg, zoom=1: b"png")
    monkeypatch.setattr("tournaments.management.commands.event.prepare_database", lambda: None)


def site_of(event, address=""):
    return files_of(Site(find_event(event.slug), address))


def assert_stands_alone(files):
    assert broken_links(files) == []
    for name, page in pages_in(files).items():
        assert ONLY_LIVE.findall(page.text) == [], name
        assert "form" not in page.tags, name
        assert not re.search(rb'type="module"|htmx\.|live\.js|visitor\.js', files[name]), name


def finished(names=("Ada", "Bo"), **fields):
    event = event_of(list(names), **fields)
    enter(*event.entries.order_by("badge")[:2], "WW")
    finish_event(event=event)
    return find_event(event.slug)


def test_a_lived_in_event_stands_alone_and_holds_nothing_private(db):
    owner = MembershipFactory(user__username="morgana").user
    event = lived_in.free_for_all(owner=owner)
    files = site_of(event)

    assert_stands_alone(files)
    assert {"index.html", "matches.html", "players/1.html", "matches/1.html"} <= files.keys()
    assert any("replay" in page.ids for page in pages_in(files).values())
    assert "before the event was finished" in Page(files["index.html"]).text
    everything = b"".join(files.values()).decode()
    secrets = ["morgana", "Real Name", "@example.org", "Pie at six", "5" * 32, ">Hal<", "/desk/"]
    for entry in event.entries.all():
        secrets += [entry.token, entry.challenge_code]
    assert [secret for secret in secrets if secret in everything] == []


@pytest.mark.parametrize(
    "format",
    [
        format if format == "double-elimination" else pytest.param(format, marks=slow)
        for format, rules in FORMATS.items()
        if rules.paired
    ],
)
def test_every_format_stands_alone_in_mid_play(db, format):
    event = lived_in.paired(format)
    lived_in.play_open_matches(event, 1)
    if format == "swiss-6":
        lived_in.pick_in_secret(event)
    files = site_of(event)

    assert_stands_alone(files)
    assert lived_in.SECRET_PICK.encode() not in b"".join(files.values())
    assert ("bracket.svg" in files) == ("elimination" in format)
    assert ("pairings.html" in files) == ("elimination" not in format)
    assert ("cross-table.html" in files) == (format in ("round-robin", "swiss-6"))
    assert sum(name.startswith("players/") for name in files) == len(lived_in.NAMES)
    assert not re.search(r"Table \d", Page(files.get("bracket.html", "")).text)


@slow
def test_every_stage_of_a_cut_is_there(new_desk):
    desk = new_desk("swiss", "ABCD", rounds=2)
    desk.play_open()
    desk.run("pair")
    desk.play_open()
    desk.run("add-stage", "--format", "single-elimination", "--cut", 2, "--set=wins_needed=2")
    desk.run("pair", "--by-lot")
    desk.play_out()
    desk.run("finish")
    files = site_of(desk.event)

    assert_stands_alone(files)
    assert {"standings-by-stage-stage-1.html", "pairings-round-1.html", "bracket.png"} <= set(files)


@pytest.mark.parametrize("format", ["free-for-all", "single-elimination"])
def test_an_event_that_nobody_entered_stands_alone(db, format):
    command("create", "empty", "--format", format)
    assert_stands_alone(site_of(find_event("empty")))


def test_names_stay_text_and_the_live_pages_are_untouched(db, client):
    name = '<a href="/static/x">Ada</a>'
    event = finished([name, "Bo"])
    live = client.get(event.get_absolute_url()).text
    files = site_of(event)

    assert name in Page(files["index.html"]).text
    assert_stands_alone(files)
    assert "before the event" not in Page(files["index.html"]).text
    assert client.get(event.get_absolute_url()).text == live
    assert "htmx" in client.get(f"/events/{event.slug}/players/1/").text


def test_a_list_is_whole_and_a_huge_event_has_no_page_for_each_match(db, monkeypatch):
    monkeypatch.setattr("tournaments.display.publishing.site.MOST_MATCHES_IN_DETAIL", 1)
    monkeypatch.setattr("tournaments.shared.pages.ROWS_A_PUBLISHED_PAGE", 3)
    files = site_of(event_of(4, "swiss"))

    assert_stands_alone(files)
    assert not any(name.startswith(("matches/", "tiebreaks/")) for name in files)
    assert "index-page-2.html" in files
    assert "How this rank" not in Page(files["players/1.html"]).text


@slow
def test_a_series_has_its_members_and_listed_events(db, tmp_path):
    series = create_series(slug="club")
    for slug in ("con", "secret"):
        add_event(series=series, event=(event := event_of(["Ada", "Bo"], slug=slug)))
        edit_event(event=event, settings={"unlisted": slug == "secret"})
        enter(*event.entries.all(), "WW")
        finish_event(event=event)
    call_command("series", "publish", "club", tmp_path, stdout=io.StringIO())
    paths = [path for path in tmp_path.rglob("*") if path.is_file()]
    files = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in paths}

    assert_stands_alone(files)
    assert {"members/1.html", "event-con/players/1.html", "standings.xlsx"} <= files.keys()
    assert not any("secret" in name for name in files)
    assert "../../members/1.html" in Page(files["event-con/players/1.html"]).addresses
    assert files["standings.csv"].decode("utf-8-sig").startswith("Rank,Name")
    for member in find_series("club").members.all():
        assert member.token.encode() not in b"".join(files.values())
    assert "Their season" not in Page(site_of(find_event("con"))["players/1.html"]).text


def test_previews_have_a_picture_only_where_the_address_is_known(db):
    event = finished()
    assert "og:image" not in Page(site_of(event)["index.html"]).meta
    meta = Page(site_of(event, "https://example.org/a/index.html")["players/2.html"]).meta
    assert meta["og:image"] == "https://example.org/a/podium.png"
    assert meta["og:url"] == "https://example.org/a/players/2.html"


def test_the_desks_zip_can_be_unpacked_and_published_over(db, client, desk_of, tmp_path):
    event = finished()
    desk = desk_of(event, "scorekeeper")
    response = client.get(f"{desk}/share/site.zip")
    assert f"{event.slug}-site.zip" in response["Content-Disposition"]
    zipfile.ZipFile(io.BytesIO(response.content)).extractall(tmp_path)
    assert "Champion" in (tmp_path / "index.html").read_text(encoding="utf-8")

    assert command("publish", event.slug, tmp_path, "--url", "https://example.org", "--json")
    assert "example.org/podium.png" in (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "not the address" in client.get(f"{desk}/share/site.zip?url=ftp:x", follow=True).text
    with pytest.raises(CommandError, match="not the address"):
        command("publish", event.slug, tmp_path, "--url", "example.org")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_publishing_again_removes_only_its_own_unedited_files(tmp_path):
    first = {"index.html": b"1\n", "players/1.html": b"Ada", "old/a.html": b"a", "b.html": b"b"}
    save_in(tmp_path, first, "event con")
    theirs = {"CNAME": b"x", "players/photo.jpg": b"y", "b.html": b"edited"}
    for name, content in (theirs | {"index.html": b"1\r\n"}).items():
        (tmp_path / name).write_bytes(content)

    assert save_in(tmp_path, {"index.html": b"2"}, "event con") == ["b.html"]
    assert contents(tmp_path) == theirs | {"index.html": b"2"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("theirs", ["index.html", "players", "index.html/photo.jpg", LIST])
def test_nothing_is_written_if_anything_else_is_in_the_way(tmp_path, theirs):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_bytes(b"mine")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(Refused, match=theirs.split("/")[0]):
        save_in(tmp_path, {"a.html": b"", "index.html": b"", "players/1.html": b""}, "event con")
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / theirs).read_bytes() == b"mine"


def test_an_edited_page_another_events_site_and_a_file_are_refused(tmp_path):
    save_in(tmp_path, {"index.html": b"1"}, "event con")
    with pytest.raises(Refused, match="site of the event con"):
        save_in(tmp_path, {"index.html": b"2"}, "event cup")
    with pytest.raises(Refused, match="is a file"):
        save_in(tmp_path / "index.html", {"index.html": b"2"}, "event con")
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(Refused, match="edited"):
        save_in(tmp_path, {"index.html": b"2"}, "event con")


def test_a_list_cannot_reach_outside_its_folder(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "a.html"
    save_in(folder, {"a.html": b"a"}, "event con")
    outside.write_bytes(b"a")
    (folder / LIST).write_text((folder / LIST).read_text().replace("a.html", "../a.html"))
    save_in(folder, {}, "event con")
    assert outside.exists()


def test_a_run_that_was_cut_short_can_be_redone(tmp_path, monkeypatch):
    save_in(tmp_path, {"a": b"1", "b": b"1"}, "event con")
    write = saving._write

    def until_full(path, content):
        if path.name == "b":
            raise OSError("full")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "_write", until_full)
        with pytest.raises(OSError, match="full"):
            save_in(tmp_path, {"a": b"2", "b": b"2"}, "event con")
    save_in(tmp_path, {"a": b"3", "b": b"3"}, "event con")
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


@slow
def test_the_real_command_loads_what_pages_need(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    environment["BRAWLBOARD_DATA_DIR"] = str(tmp_path / "data")
    manage = [sys.executable, Path(__file__).parents[3] / "manage.py", "event"]
    for arguments in (
        ["create", "con", "--format", "swiss"],
        ["picture", "con", "podium", tmp_path / "podium.png"],
        ["publish", "con", tmp_path / "site"],
    ):
        printed = subprocess.check_output([*manage, *arguments, "--json"], env=environment)
    assert json.loads(printed)["files"] == len(contents(tmp_path / "site"))
