import io
import json

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from benchmarks import prediction
from tests.tournaments.doings import command, go_ahead, players_file, results_file
from tournaments.demo.services import _play_table, _seat
from tournaments.events.services import create_event, finish_event
from tournaments.series.services.setup import create_series, edit_series
from tournaments.shared.queries.events import find_event
from tournaments.standings.contests import ScoredContest
from tournaments.standings.season import Played, head_to_head, season_table
from tournaments.standings.skill import SETTLES_AFTER

WEEK_1 = "Ada,Bo,WW Ada,Cy,WW Ada,Di,WW Bo,Cy,WW Bo,Di,WW Cy,Di,WW"
WEEK_2 = "Cy,Ada,WW Cy,Bo,WW"


@pytest.fixture
def club(catalogue):
    return create_series(slug="club")


def week(club, slug, names, results="", format="free-for-all", **settings):
    event = create_event(slug=slug, format=format, series=club, settings=settings)
    players_file(event, "name,fighter\n" + "".join(f"{name},Avis\n" for name in names.split()))
    if results:
        results_file(event, "player,opponent,result\n" + results.replace(" ", "\n"))
        finish_event(event=event)
    return find_event(slug)


def table(*keys):
    output = io.StringIO()
    call_command("series", "standings", "club", "--json", stdout=output)
    return [tuple(row[key] for key in keys) for row in json.loads(output.getvalue())["standings"]]


@pytest.fixture
def two_weeks(club):
    week(club, "w1", "Ada Bo Cy Di", WEEK_1)
    week(club, "w2", "Cy Bo Ada", WEEK_2)


def test_the_example(club, two_weeks):
    assert table("rank", "name", "points", "events", "average") == [
        (1, "Ada", 5, 2, ".750"),
        (2, "Cy", 5, 2, ".600"),
        (3, "Bo", 4, 2, ".500"),
        (4, "Di", 1, 1, ".000"),
    ]
    edit_series(series=club, settings={"best_events": 1})
    assert table("name", "points") == [("Ada", 4), ("Cy", 3), ("Bo", 3), ("Di", 1)]


def test_a_list_of_points_gives_level_players_the_place_that_they_share(club, two_weeks):
    edit_series(series=club, settings={"place_points": "10,7,5"})
    assert table("name", "points") == [("Ada", 17), ("Cy", 15), ("Bo", 14), ("Di", 0)]


@pytest.mark.parametrize("figure", ["average", "rating"])
def test_other_figures_can_rank(club, figure):
    week(club, "w1", "Ada Bo Cy Di", WEEK_1.replace("Ada,Di,WW", "Ada,Di,WLW"))
    week(club, "w2", "Ed Ada", "Ed,Ada,WW")
    edit_series(series=club, settings={"rank_by": figure})
    assert table("name", "points")[0] == ("Ed", 2)


def test_a_correction_in_week_1_reaches_week_10(club):
    week(club, "w1", "Ada Bo", "Ada,Bo,WW")
    for number in range(2, 10):
        week(club, f"w{number}", "Cy Di", "Cy,Di,WLW")
    week(club, "w10", "Ada Ed", "Ed,Ada,WW")
    before = {name: rest for name, *rest in table("name", "points", "rating")}
    command("reopen", "w1")
    assert ("Bo",) not in table("name")
    command("correct", "w1", 1, "LL")
    command("finish", "w1")
    after = {name: rest for name, *rest in table("name", "points", "rating")}
    assert (before["Ada"][0], after["Ada"][0]) == (3, 2)
    assert after["Ed"][1] < before["Ed"][1]  # Whom he beat in week 10 was weaker than it seemed.
    assert after["Cy"] == before["Cy"]


def test_byes_forfeits_and_the_disqualified_earn_no_rounds(club):
    event = week(club, "w1", "Ada Bo Cy", format="swiss", rounds=1)
    command("pair", "w1")
    match = next(m for m in command("matches", "w1", "--json")["matches"] if m["status"] == "open")
    winner, loser = match["players"]
    results_file(event, f"player,opponent,result\n{winner},{loser},forfeit win")
    command("disqualify", "w1", loser)
    finish_event(event=event)
    assert set(table("average", "rating")) == {(None, None)}
    assert table("name", "rank", "points", "events")[-1] == (loser, None, 0, 0)


def test_tables_are_rated(club):
    event = week(club, "w1", "Ada Bo Cy Di", format="tables", table_size=4)
    _play_table(_seat(event)[0], confirmed=True)
    finish_event(event=event)
    ratings = [rating for (rating,) in table("rating")]
    assert ratings[0] > 500 > ratings[-1]


def test_head_to_head_at_a_table_goes_by_who_finished_ahead():
    rows = season_table(
        [Played({1: 1, 2: 2, 3: 3}, [ScoredContest(1, (1, 2, 3), (3, 1, 0), (0,))])]
    )
    records = head_to_head(rows[1])
    assert (records[1].matches_lost, records[3].matches_won) == (1, 1)


def test_a_rating_settles_and_level_members_share_a_rank():
    draw = ScoredContest(1, (1, 2), (1, 1), ())
    for count, provisional in [(SETTLES_AFTER - 1, True), (SETTLES_AFTER, False)]:
        rows = season_table([Played({1: 1, 2: 1}, [draw] * count)])
        assert {(row.rank, row.rating, row.provisional) for row in rows} == {(1, 500, provisional)}


def test_the_rating_predicts_better_than_the_average():
    calls = list(prediction.seasons(prediction.CLUBS["People play their like"], 6))
    assert sum(each.rating - each.average for each in calls) > 0


def test_the_pages_show_the_arithmetic_and_no_pass(club, two_weeks, client):
    assert "/series/club/members/1/" in client.get("/series/club/").text
    page = client.get("/series/club/members/1/").text
    for part in ("4 + 1 = <b>5</b>", "6 rounds won ÷ 8 played", "Provisional", "Avis", "<circle"):
        assert part in page
    assert club.members.get(badge=1).token not in page
    rivals = client.get("/series/club/members/1/?q=cy").text.split('id="rivals"')[1]
    assert ("Cy" in rivals, "1–1" in rivals, "Di" in rivals) == (True, True, False)
    assert client.get("/series/club/members/99/").status_code == 404
    command("reopen", "w2")
    assert "4 + 1" not in client.get("/series/club/members/1/").text


def test_the_api_and_the_files_agree(club, client, tmp_path):
    week(club, "w1", "=Ada Bo", "=Ada,Bo,WLW")
    first = client.get("/api/v1/series/club/standings").json()["standings"][0]
    assert (first["name"], first["points"], first["average"]) == ("=Ada", 2, ".667")
    assert "1,'=Ada,1,2,1,.667," in client.get("/series/club/standings.csv").text
    call_command("series", "standings", "club", "--output", tmp_path / "t.xlsx")
    cells = list(load_workbook(tmp_path / "t.xlsx").active.values)[1]
    assert cells[:6] == (1, "=Ada", 1, 2, 1, 0.667)


def test_the_best_newcomer_is_new_to_the_series(club, two_weeks):
    week(club, "w3", "Ada Ed Flo", "Ada,Ed,WW Ed,Flo,WW")
    for slug, names in [("w1", []), ("w3", ["Ed"])]:
        awards = command("awards", slug, "--json")["awards"]
        assert [each["name"] for each in awards if each["title"] == "Best newcomer"] == names


def test_seeding_by_season_and_by_rating(club, two_weeks, client, desk_of):
    event = week(club, "cup", "Ed Di Bo Ada", format="single-elimination")
    seeds = command("seed", "cup", "rating", "--json")["seeds"]
    assert [each["name"] for each in seeds] == ["Ada", "Bo", "Di"]
    event.entries.filter(name="Ed").update(seed=1)
    desk = desk_of(event)
    assert "Seed by rating" in client.get(f"{desk}/rounds/").text
    go_ahead(client, client.post(f"{desk}/rounds/seed/", {"basis": "season"}))
    command("pair", "cup")
    matches = command("matches", "cup", "--json")["matches"]
    assert [each["players"] for each in matches[:2]] == [["Ada", "Ed"], ["Bo", "Di"]]
    with pytest.raises(CommandError, match="has started"):
        command("seed", "cup", "rating")


def test_a_swiss_uses_the_series_seeds_once_its_first_round_is_seeded(club, two_weeks):
    event = week(club, "cup", "Di Ed Bo Ada", format="swiss")
    assert "first_round=seeded" in command("seed", "cup", "rating", "--json")["consequences"][0]
    command("settings", "cup", "--set", "first_round=seeded")
    command("pair", "cup")
    pairs = [[each.name for each in match.players] for match in event.matches.all()]
    assert pairs == [["Ada", "Di"], ["Bo", "Ed"]]


def test_seeding_needs_a_series_with_results(club):
    week(None, "alone", "Ada Bo", format="swiss")
    week(club, "first", "Ada Bo", format="swiss")
    for slug, basis, cause in [
        ("alone", "rating", "in no series"),
        ("first", "season", "finished event"),
        ("first", "height", "height"),
    ]:
        with pytest.raises(CommandError, match=cause):
            command("seed", slug, basis)


def test_an_unlisted_event_counts_and_is_not_linked_to(club, client):
    week(club, "hush", "Ada Bo", "Ada,Bo,WW", unlisted=True)
    assert table("name", "points")[0] == ("Ada", 2)
    for page in ("/series/club/", "/series/club/members/1/"):
        assert "/events/hush/" not in client.get(page).text
    assert "/series/club/members/1/" in client.get("/events/hush/players/1/").text
