"""One function writes a match's result, and every form that writes can be sent twice."""

import ast
import re
from pathlib import Path

import pytest

from tournaments.formats.history import Status
from tournaments.results.services.versions import add_version

ROOT = Path(__file__).parents[3]
SOURCES = [
    path
    for app in ("brawlboard", "fighters", "games", "tournaments")
    for path in (ROOT / app).rglob("*.py")
    if "migrations" not in path.parts
]
RESULT_FIELDS = {"result", "scores", "depth", "ruled"}


def writes_a_result(node):
    """Whether it makes a version, or sets part of a result on a match or on many."""
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        return node.attr in RESULT_FIELDS and "match" in ast.unparse(node.value).lower()
    if not isinstance(node, ast.Call):
        return False
    called, given = ast.unparse(node.func), {keyword.arg for keyword in node.keywords}
    if re.search(r"^Result$|(Result\.objects|\.results)\.(create|update)$", called):
        return True
    if called == "setattr":
        return "match" in ast.unparse(node.args[0])
    changes_matches = re.search(r"^Match$|[mM]atch.*\.(create|update|bulk_update)$", called)
    return bool(changes_matches and given & RESULT_FIELDS)


def functions_that(does):
    return {
        f"{path.stem}.{function.name}"
        for path in SOURCES
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef) and any(map(does, ast.walk(function)))
    }


def test_one_function_writes_a_result():
    """The other never touches the live database: it mends a salvaged copy."""
    assert functions_that(writes_a_result) == {"versions.add_version", "salvage.mend_salvaged"}


def test_it_is_reached_only_by_way_of_record_or_the_formats_own_rules():
    def calls_it(node):
        return isinstance(node, ast.Call) and ast.unparse(node.func) == "add_version"

    assert functions_that(calls_it) == {"record._decide", "follow_on._add_version"}


def test_it_insists_on_the_lock(hall):
    match = hall.desk("Ada Bo WW")
    with pytest.raises(AssertionError, match="inside `changing"):
        add_version(match, Status.VOID, None, ruled=True, source="desk", by=None)


def test_every_form_at_the_desk_carries_a_key():
    players_own = {"scorecard", "dice_table", "my_pass", "pass", "kiosk"}
    lacking = [
        path.name
        for path in (ROOT / "templates" / "tournaments").rglob("*.html")
        if not players_own & {path.parent.name, path.stem}
        for form in re.findall(
            r'<form[^>]*method="post".*?</form>', path.read_text("utf-8"), re.DOTALL
        )
        if not re.search(r"{% once|form\.key", form)
    ]
    assert lacking == []


def test_a_second_click_at_the_desk_gets_the_first_answer(hall, desk_of, client):
    typed = {"player": "Ada", "opponent": "Bo", "result": "WW", "key": "k"}
    pages = [client.post(f"{desk_of(hall.event)}/", typed, follow=True)]
    pages.append(client.post(f"/desk/events/{hall.event.slug}/", typed, follow=True))
    assert [page.text.count("Match 1, Ada v Bo: WW.") for page in pages] == [1, 1]
    assert hall.matches == ["confirmed WW"]


def test_a_refusal_is_not_remembered(hall, desk_of, client):
    typed = {"player": "Ada", "opponent": "Di", "result": "WW", "key": "k"}
    desk = desk_of(hall.event)
    assert client.post(f"{desk}/", typed).status_code == 200
    hall.event.entries.filter(name="Cy").update(name="Di", key="di")
    assert client.post(f"{desk}/", typed).status_code == 302
