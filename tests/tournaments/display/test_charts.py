import pytest
from django.utils import timezone

from tests.factories import EntryFactory, FighterFactory
from tests.hall import event_of, play
from tournaments.display.queries.charts import (
    BOTTOM,
    TAG_GAP,
    TOP,
    chart_leaders,
    results_by_fighter,
)
from tournaments.display.queries.live import live_standings
from tournaments.display.queries.standings import event_standings
from tournaments.results.services.rulings import void_match

pytestmark = pytest.mark.django_db


def chart_of(event):
    with timezone.override(event.zone):
        return chart_leaders(event, event_standings(event))


def test_the_chart_follows_when_matches_were_played_and_not_when_they_were_entered():
    event = event_of(["Ada", "Bo"], timezone="Asia/Tokyo")
    play(event, "Ada", "Bo", "LWL", time="2020-01-01 14:00")
    play(event, "Ada", "Bo", "WW", time="2020-01-01 10:00")

    chart = chart_of(event)

    assert [tick.label for tick in chart.across] == ["10:00", "11:00", "12:00", "13:00", "14:00"]
    assert {each.row.label: each.readings for each in chart.series} == {
        "Ada": ["1.000"] * 4 + [".600"],
        "Bo": [".000"] * 4 + [".400"],
    }


def test_results_that_came_in_together_are_charted_in_order():
    event = event_of(["Ada", "Bo", "Cy"])
    play(event, "Ada", "Bo", "WW")
    play(event, "Cy", "Bo", "WLW")
    chart = chart_of(event)
    assert [tick.label for tick in chart.across] == ["Match 1", "Match 2"]
    assert chart.series[1].readings == [None, ".667"]


def test_five_level_leaders_each_keep_a_letter_in_sight():
    event = event_of(7)
    for badge in range(1, 7):
        play(event, f"#{badge}", "#7", "WW")
    series = chart_of(event).series
    assert [each.letter for each in series] == list("ABCDE")
    assert [each.tag_y for each in series] == [TOP + TAG_GAP * place for place in range(5)]
    assert series[-1].tag_y < BOTTOM


def test_results_by_fighter_count_both_sides_of_a_mirror_and_nothing_void():
    event = event_of(["Ada", "Bo"])
    EntryFactory(event=event, name="Cy", fighter=FighterFactory(name="Hammer"))
    play(event, "Ada", "Bo", "WLW")
    play(event, "Cy", "Ada", "WW")
    void_match(match=play(event, "Cy", "Bo", "WW"))

    found = [
        (each.name, len(each.players), each.tally.rounds_won, each.tally.rounds_lost)
        for each in results_by_fighter(event)
    ]

    assert found == [("Avis", 2, 3, 5), ("Hammer", 1, 2, 0)]


def test_a_fighter_picked_for_a_match_counts_in_place_of_the_players_own():
    event = event_of(["Ada", "Bo"], "swiss")
    play(event, "Ada", "Bo", "WW").seats.filter(entry__name="Ada").update(fighter_name="Hammer")
    wins = {each.name: each.tally.matches_won for each in results_by_fighter(event)}
    assert wins == {"Hammer": 1, "Avis": 0}


def test_byes_and_forfeits_make_no_figures():
    event = event_of(3, "swiss")
    one, other = event.matches.get(status="open").players
    play(event, one.name, other.name, "forfeit win")
    assert (chart_of(event), results_by_fighter(event)) == (None, [])
    assert live_standings(event).duels.ratings() == {}


@pytest.mark.parametrize("format", ["free-for-all", "swiss", "double-elimination", "tables"])
@pytest.mark.parametrize("page", ["charts", "embed", "screen"])
def test_each_public_page_is_cached_by_version(client, format, page):
    address = f"/events/{event_of(4, format).slug}/{page}/"
    first = client.get(address)
    assert first.status_code == 200
    assert client.get(address, headers={"if-none-match": first["ETag"]}).status_code == 304


def test_only_the_embedded_table_may_be_framed_even_from_the_cache(client):
    event = event_of(2)
    for page in ["", "charts/", "screen/", "join/", "embed/"] * 2:
        response = client.get(f"/events/{event.slug}/{page}")
        policy, is_guarded = response["Content-Security-Policy"], page != "embed/"
        assert "default-src 'self'" in policy
        assert ("frame-ancestors" in policy) is is_guarded
        assert ("X-Frame-Options" in response) is is_guarded


@pytest.mark.parametrize(("rows", "shown"), [("", 10), ("3", 3), ("99", 12), ("-1", 10), ("x", 10)])
def test_the_embedded_table_shows_as_many_rows_as_are_asked_for(client, rows, shown):
    response = client.get(f"/events/{event_of(12).slug}/embed/", {"rows": rows})
    assert response.text.count('<th scope="row"') == shown
