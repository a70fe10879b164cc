import pytest

from brawlboard.core.errors import Conflict
from tests.factories import EntryFactory
from tests.tournaments.doings import configure, enter, report, standings
from tournaments.checks.submission import Submission
from tournaments.events.services import finish_event, reopen_event
from tournaments.players.services.roster import drop_player, reinstate_player
from tournaments.results.services.claims import dispute_report
from tournaments.results.services.rulings import correct_result, void_match


def test_two_wins_of_two_to_one_bat_667(event, ada, bo, cy):
    enter(ada, bo, "WLW")
    enter(cy, ada, "1-2")
    assert standings(event, "rank", "name", "rounds_won", "rounds_lost", "average") == [
        (1, "Ada", 4, 2, ".667"),
        (2, "Bo", 1, 2, ".333"),
        (2, "Cy", 1, 2, ".333"),
    ]


def test_more_rounds_won_breaks_a_tie_and_level_players_skip_a_rank(event):
    a, b, c, d = EntryFactory.create_batch(4, event=event)
    for winner in (a, a, b, c):
        enter(winner, d, "WW")
    assert standings(event, "rank", "badge") == [(1, 1), (2, 2), (2, 3), (4, 4)]


def test_players_with_too_few_matches_come_last_with_no_rank(event, ada, bo, cy):
    idle = EntryFactory(event=event)
    configure(event, min_matches=2)
    enter(ada, bo, "WW")
    enter(bo, cy, "WW")
    enter(bo, cy, "LL")
    assert standings(event, "rank", "name", "average") == [
        (1, "Cy", ".500"),
        (2, "Bo", ".333"),
        (None, "Ada", "1.000"),
        (None, idle.name, None),
    ]


def test_only_confirmed_results_count_and_the_rest_show_as_waiting(event, ada, bo):
    void_match(match=enter(ada, bo, "WW"))
    report(ada, bo, "WW")
    assert standings(event, "average", "waiting") == [(None, 1), (None, 1)]


def test_a_correction_is_a_new_version(event, ada, bo):
    match = correct_result(match=enter(ada, bo, "WW"), submission=Submission("LWL"))
    assert list(match.results.values_list("version", "result")) == [(1, "WW"), (2, "LWL")]
    assert standings(event, "name", "average") == [("Bo", ".667"), ("Ada", ".333")]
    assert str(event.log.first()) == "Corrected WW to LWL"


def test_a_dropped_player_keeps_their_rank_and_plays_again_once_reinstated(event, ada, bo):
    enter(ada, bo, "WW")
    drop_player(entry=ada)
    assert standings(event, "rank", "name")[0] == (1, "Ada")
    with pytest.raises(Conflict, match="Ada has dropped out"):
        report(bo, ada, "WW")
    reinstate_player(entry=ada)
    assert report(bo, ada, "WW").status == "pending"


def test_an_event_cannot_finish_while_a_result_is_disputed(event, ada, bo):
    dispute_report(match=report(ada, bo, "WW"), player=bo)
    with pytest.raises(Conflict, match=r"disputed\. Settle match 1"):
        finish_event(event=event)


def test_finishing_names_the_champion_and_freezes_everything_until_reopened(event, ada, bo):
    enter(bo, ada, "WLW")
    assert [row.entry for row in finish_event(event=event)] == [bo]
    for change in (lambda: enter(ada, bo, "WW"), lambda: configure(event, ban="Kith")):
        with pytest.raises(Conflict, match="is finished"):
            change()
    reopen_event(event=event)
    assert str(event.log.first()) == "Reopened the event"
    assert enter(ada, bo, "WW").number == 2
