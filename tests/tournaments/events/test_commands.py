import pytest
from django.core.management import CommandError

from tests.tournaments.doings import command, matches, report, results_file
from tournaments.models import Event

HEADER = "player,opponent,result\n"


def test_a_free_for_all_from_start_to_champion(catalogue, tmp_path):
    (tmp_path / "players.csv").write_text("name,fighter\nAda,Avis\nBo,Kith\nCy,Hammer")
    (tmp_path / "results.csv").write_text(f"{HEADER}Ada,Bo,WLW\nAda,Cy,2-1\nBo,Cy,WW")
    command("create", "con", "--format", "free-for-all", "--set", "prize=A mug")
    command("import-players", "con", tmp_path / "players.csv")
    command("import-results", "con", tmp_path / "results.csv")
    command("correct", "con", 3, "LL")
    command("drop", "con", "#2")

    assert "Champion: Ada\nPrize: A mug" in command("finish", "con")
    table = command("standings", "con", "--json")
    assert table["finished"]
    assert [(row["name"], row["average"]) for row in table["standings"]] == [
        ("Ada", ".667"),
        ("Cy", ".600"),
        ("Bo", ".200"),
    ]
    assert ".667" in command("standings", "con")


def test_settle_takes_a_result_or_void(event, ada, bo):
    report(ada, bo, "WW")
    report(ada, bo, "WW")
    command("settle", "con", 1, "LWW")
    command("settle", "con", 2, "void")
    assert matches(event, "status", "result") == [("confirmed", "LWW"), ("void", None)]


def test_links_open_the_players_own_card(client, ada):
    [link] = command("links", "con", "--json")
    assert (link["name"], link["token"]) == ("Ada", ada.token)
    assert ada.token not in link["challenge_url"]
    assert "Ada" in client.get(link["url"]).text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["con"], "already exists"),
        (["a b"], "cannot be an address"),
        (["new", "--format", "ladder"], 'no format "ladder"'),
        (["new", "--set", "max_meeting=2"], "Try max_meetings"),
        (["new", "--set", "wins_needed=0"], "wins_needed must be a whole number"),
        (["new", "--set", "legal_only=maybe"], "true or false"),
        (["new", "--set", "timezone=Mars"], "a time zone"),
        (["new", "--set", "ban=Nobody"], "no fighter called"),
        (["new", "--set", "prize"], "KEY=VALUE"),
        (["new", "--set", "starts_at=2027-01-02", "--set", "ends_at=2027-01-01"], "before"),
    ],
)
def test_a_refused_event_is_not_created(event, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command("create", "--format", "free-for-all", *arguments)
    assert list(Event.objects.all()) == [event]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ada,Bo,WWL", "Row 5: WWL is impossible"),
        ("Bo,Ada,WW", "Row 5: Bo and Ada have already met 3 times"),
        ("Ada,Dee,WW", 'Row 5: Unknown player: .*"Dee"'),
        ("Ada,Ada,WW", "Row 5: Ada is named twice"),
        ("Ada,Bo,2-Jan", "Row 5: .* is a date"),
    ],
)
def test_one_bad_row_is_named_and_keeps_the_whole_file_out(event, bo, tmp_path, row, cause):
    (tmp_path / "results.csv").write_text(HEADER + "Ada,Bo,WW\n" * 3 + row)
    with pytest.raises(CommandError, match=cause):
        command("import-results", "con", tmp_path / "results.csv")
    assert matches(event, "id") == []


def test_a_file_that_came_before_is_refused_however_it_is_saved(event, bo, tmp_path):
    results_file(event, "player,opponent,result,meeting\nAda,Bo,WLW,1")
    again = "Result;Player;Opponent;Meeting\r\nw l w;ada;Bo;1,0"
    (tmp_path / "again.csv").write_text(again, "utf-16")
    with pytest.raises(CommandError, match="already imported"):
        command("import-results", "con", tmp_path / "again.csv")
    command("import-results", "con", tmp_path / "again.csv", "--again")
    assert matches(event, "result") == [("WLW",), ("WLW",)]
