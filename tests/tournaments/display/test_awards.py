import pytest

from brawlboard.core.errors import Refused
from tests.factories import EntryFactory, EventFactory
from tests.tournaments.doings import command, enter
from tournaments.display.services import give_award
from tournaments.events.services import finish_event
from tournaments.models import Award
from tournaments.standings.awards import best_newcomers, biggest_upsets, most_matches
from tournaments.standings.contests import ScoredContest


def awards():
    return [tuple(row.values()) for row in command("awards", "con", "--json")["awards"]]


@pytest.fixture
def played(event, ada, bo, cy):
    di = EntryFactory(event=event, name="Di")
    for winner, loser in [(ada, bo), (ada, cy), (ada, bo), (bo, di), (cy, di), (bo, di), (cy, di)]:
        enter(winner, loser, "WW")
    enter(di, ada, "WLW")


def test_the_results_decide_awards(played):
    assert awards() == [
        ("Most matches", "Di", 4, "5 matches"),
        ("Biggest upset", "Di", 4, "Placed 4th, and beat Ada, who placed 1st"),
    ]


def test_nobody_has_most_matches_when_all_play_alike():
    contests = [ScoredContest(1, (1, 2), (2, 0), (0,)), ScoredContest(2, (3, 4), (2, 0), (0,))]
    assert most_matches(contests, {1, 2, 3, 4}) == {}


def test_level_newcomers_share_and_the_unranked_get_nothing():
    assert sorted(best_newcomers({1: 1, 2: 2, 3: 2, 4: None}, {2, 3, 4})) == [2, 3]


def test_a_table_can_be_an_upset():
    table = ScoredContest(1, (1, 2, 3), (0, 1, 3), (2,))
    assert biggest_upsets([table], {1: 1, 2: 2, 3: 3}) == [(3, 1)]


def test_awards_are_public_and_printable_once_finished(played, event, desk):
    desk.post("/desk/events/con/finish/awards/", {"title": "<b>Best hat", "player": "cy"})
    assert "Best hat" not in desk.get("/events/con/").text
    finish_event(event=event)
    for page in ("/events/con/", "/desk/events/con/print/awards/"):
        text = desk.get(page).text
        assert "&lt;b&gt;Best hat" in text
        assert "Biggest upset" in text
    desk.post(f"/desk/events/con/finish/awards/{Award.objects.get().pk}/take-back/")
    assert "Best hat" not in desk.get("/events/con/").text


def test_an_award_is_given_once_and_taken_back(ada):
    for _ in range(2):
        command("award", "con", "Ada", "Best hat")
    assert awards() == [("Best hat", "Ada", 1, "")]
    command("award", "con", "Ada", "Best hat", "--take-back")
    assert awards() == []


def test_bad_awards_change_nothing(ada, desk):
    with pytest.raises(Refused, match="1 to 60"):
        give_award(entry=ada, title=" ", by=None)
    assert (
        "Zed" in desk.post("/desk/events/con/finish/awards/", {"title": "A", "player": "Zed"}).text
    )
    assert not Award.objects.exists()


def test_another_events_award_cannot_be_taken_back(desk):
    award = give_award(entry=EntryFactory(event=EventFactory()), title="Best hat", by=None)
    desk.post(f"/desk/events/con/finish/awards/{award.pk}/take-back/")
    assert Award.objects.exists()
