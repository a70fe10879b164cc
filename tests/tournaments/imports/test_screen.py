"""The import screen, as a browser would send its forms."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.sweeps import slow
from tests.tournaments.doings import enter, matches
from tournaments.models import Series, SeriesStaff

pytestmark = pytest.mark.usefixtures("fighters")
PLAYERS, RESULTS = "/desk/events/con/players/import/", "/desk/events/con/matches/import/"


def preview(desk, address, content):
    if isinstance(content, str):
        return desk.post(address, {"text": content.replace(" / ", "\n"), "preview": ""})
    return desk.post(address, {"file": SimpleUploadedFile("a.csv", content), "preview": ""})


def send(desk, page, changes=(), *, tick=(), untick=()):
    fields = {field.name: field.value() for field in page.context["form"] if field.value()}
    fields |= {fix.name: fix.value for row in page.context["rows"] for fix in row["fixes"]}
    ticked = {row["line"].number for row in page.context["rows"] if row["line"].taken}
    fields["ticked"] = sorted(ticked - set(untick) | set(tick))
    return desk.post(page.context["screen"].finish, fields | dict(changes), follow=True)


def fates(page):
    return {row["line"].number: row["line"].fate for row in page.context["rows"]}


def roster(event):
    return list(event.entries.values_list("name", "fighter_name"))


def test_the_page_asks_which_column_is_which_and_remembers(desk, event):
    page = preview(desk, PLAYERS, "Timestamp,Who asks?,Who plays? / 5/1/27 9:00,Mum,Ada")
    assert "Which column is which?" in page.text
    page = send(desk, page, {"column-name": "Who plays?"})
    assert ("read again" in page.text, roster(event)) == (True, [])
    send(desk, page)
    page = preview(desk, PLAYERS, "Timestamp,Who asks?,Who plays?,Diet / 5/1/27 9:05,Dad,Bo,any")
    assert "as you chose them last time" in page.text
    send(desk, page)
    assert roster(event) == [("Ada", ""), ("Bo", "")]


@pytest.mark.parametrize("text", ["Ada / Bo", "Ada\tAvis / Bo\tKith", "Who is in? / Ada / Bo"])
@slow
def test_a_pasted_list_needs_no_headings(desk, event, text):
    send(desk, preview(desk, PLAYERS, text))
    assert [name for name, _fighter in roster(event)] == ["Ada", "Bo"]


def test_wrong_rows_are_put_right_in_place_or_left_out(desk, event):
    text = "name,fighter,status / Ada,Hamer, / Bo,Kth, / Cy,Zzz, / Di,Avis,Refunded / Ed,Avis,"
    page = preview(desk, PLAYERS, text)
    assert 'value="fix-2-fighter=Hammer"' in page.text
    page = send(desk, page, {"use": "fix-2-fighter=Hammer"}, untick=[6])
    page = send(desk, page, {"fix-3-fighter": "Kthh"}, tick=[5])
    assert ("nothing was saved" in page.text, roster(event)) == (True, [])
    done = send(desk, page, {"fix-3-fighter": "Kith"})
    assert "wrong, and left out: 4." in done.text
    assert roster(event) == [("Ada", "Hammer"), ("Bo", "Kith"), ("Di", "Avis")]


@slow
def test_a_change_is_ticked_unless_the_player_has_played(desk, event, ada, bo, cy):
    enter(ada, bo, "WW")
    send(
        desk, preview(desk, PLAYERS, "name,fighter / Ada,Hammer / Bo,Hammer / Cy,Hammer"), tick=[3]
    )
    assert [fighter for _name, fighter in roster(event)] == ["Avis", "Hammer", "Hammer"]


@slow
def test_a_repeat_that_is_somebody_else_gets_a_badge_in_place(desk, event):
    send(desk, preview(desk, PLAYERS, "name / Sam / Sam"), {"fix-3-badge": "9"})
    assert event.entries.count() == 2


@slow
def test_the_encoding_is_shown_and_can_be_changed(desk, event):
    page = preview(desk, PLAYERS, "name\nZoë".encode("mac-roman"))
    assert "Read as Windows-1252" in page.text
    page = send(desk, page, {"encoding": "utf-8"})
    assert "Row 2 cannot be decoded" in page.text
    send(desk, send(desk, page, {"encoding": "mac-roman"}))
    assert roster(event) == [("Zoë", "")]


def test_a_sheet_of_results_marks_each_row_and_a_stale_page_adds_nothing(desk, event, cy):
    send(desk, preview(desk, RESULTS, "player,opponent,result / Ada,Bo,2-0 / Bo,Cy,2-1"))
    text = "player,opponent,result / Ada,Bo,2-0 / Bo,Cy,1-2 / Adda,Cy,WW / Cy,Bo,WW"
    page = preview(desk, RESULTS, text)
    assert fates(page) == {2: "already", 3: "changed", 4: "wrong", 5: "new"}
    assert 'value="fix-4-player=Ada"' in page.text
    for _ in range(2):
        send(desk, page, {"fix-4-player": "Ada"}, tick=[3])
        assert matches(event, "result") == [("2-0",), ("1-2",), ("WW",), ("WW",)]
    assert set(fates(preview(desk, RESULTS, text)).values()) == {"already"}


@slow
def test_a_refused_upload_opens_the_preview_and_can_be_taken_again(desk, event, bo):
    text = "player,opponent,result\nAda,Bo,2-0"
    desk.post(RESULTS, {"text": text})
    page = desk.post(RESULTS, {"text": text})
    assert "already imported" in page.text
    send(desk, page, {"again": "on"})
    assert event.matches.count() == 2


@slow
def test_undo_takes_back_only_the_import_that_it_showed(desk, event):
    for name in ("Ada", "Bo"):
        send(desk, preview(desk, PLAYERS, f"name / {name}"))
    key = desk.get(PLAYERS).context["latest"].pk
    assert "Undone: Players added: 1" in desk.post(PLAYERS, {"undo": key}, follow=True).text
    assert "undone already" in desk.post(PLAYERS, {"undo": key}, follow=True).text
    assert roster(event) == [("Ada", "")]


@slow
def test_members_and_cards_have_the_same_screen(desk, event, bo):
    series = Series.objects.create(slug="club", name="Club")
    SeriesStaff.objects.create(series=series, user=event.memberships.get().user, role="owner")
    send(desk, preview(desk, "/desk/series/club/members/import/", "firstName,lastName / Ada,Quill"))
    send(desk, preview(desk, "/desk/events/con/cards/", "player,opponent,result / Ada,Bo,WW"))
    assert (series.members.get().name, event.matches.get().status) == ("Ada Quill", "pending")


@pytest.mark.parametrize(
    ("sent", "cause"),
    [({}, "Choose a file or paste"), ({"rows": "x"}, "damaged"), ({"text": "{}"}, "is JSON")],
)
@slow
def test_a_request_with_nothing_to_read_says_so(desk, sent, cause):
    assert cause in desk.post(PLAYERS, sent, follow=True).text
