from tournaments.demo import create_demo_events
from tournaments.models import Event, Series
from tournaments.shared.queries.season import season_of


def test_the_demo_has_a_league_and_a_convention(catalogue, desk, event, monkeypatch):
    monkeypatch.setattr("tournaments.demo.DEMOS", {})
    for _ in range(2):
        create_demo_events(event.memberships.get().user)
    league = season_of(Series.objects.get(slug="demo-league"))
    assert [each.slug for each in league.events] == [f"demo-league-week-{n}" for n in range(1, 11)]
    assert not league.rows[0].provisional
    assert Series.objects.get(slug="demo-con").events.count() == 4
    assert "Best costume" in desk.get("/events/demo-con-opener/").text

    desk.post("/desk/demos/delete/")
    assert (list(Event.objects.all()), Series.objects.count()) == ([event], 0)
