import pytest

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from fighters.models import Fighter
from fighters.services import add_fighter
from tests.factories import EventFactory
from tests.tournaments.doings import configure, enter, players_file, results_file
from tournaments.codes import new_token
from tournaments.players.services.joining import Applicant, add_player, copy_roster, join_event
from tournaments.players.services.roster import change_fighter, remove_player
from tournaments.shared.queries.players import find_entry

pytestmark = pytest.mark.usefixtures("catalogue")


def add(event, name, fighter="Avis"):
    return add_player(event=event, applicant=Applicant(name=name, fighter=fighter))


def test_max_is_allowed_in_one_event_and_banned_in_another():
    first, second, third = EventFactory.create_batch(3)
    configure(first, allow="Max")
    configure(second, legal_only="false", ban="max")
    assert add(first, "Ada", "Max").fighter_name == "Max"
    with pytest.raises(Refused, match="Max is banned: it is on the ban list"):
        add(second, "Ada", "Max")
    with pytest.raises(Refused, match="not tournament legal"):
        add(third, "Ada", "Max")


def test_the_house_fighters_are_admitted_and_a_home_made_one_once_allowed(event):
    assert add(event, "Ada", "Ember the Dragon").has_recipe
    add_fighter(name="Cardboard Carl")
    configure(event, allow="Cardboard Carl")
    assert not add(event, "Bo", "cardboard carl").has_recipe


def test_a_fighter_that_is_banned_later_plays_no_more_matches(event, ada, bo):
    configure(event, ban="Kith")
    with pytest.raises(Refused, match="Kith is banned"):
        enter(ada, bo, "WW")


def test_an_entry_keeps_its_recipe_when_the_catalogue_changes(event):
    entry = add(event, "Ada")
    Fighter.objects.filter(name="Avis").update(recipe="(20)")
    entry.refresh_from_db()
    assert entry.recipe == "(4) (4) (10) (12) (X)"


def test_a_fighter_is_fixed_once_played_and_a_change_at_the_desk_keeps_history(ada, bo):
    change_fighter(entry=ada, fighter="Hammer", by=ada)
    match = enter(ada, bo, "WW")
    with pytest.raises(Conflict, match="fixed"):
        change_fighter(entry=ada, fighter="Avis", by=ada)
    change_fighter(entry=ada, fighter="Avis")
    assert match.seats.get(position=0).fighter.fighter_name == "Hammer"


def test_two_people_called_alex_kim_are_told_apart_by_badge(event):
    players_file(event, "name,fighter,badge\nAlex Kim,Avis,7\nAlex Kim,Kith,9\nBo,Avis,")
    assert find_entry(event, "#9") == find_entry(event, "alex kim #9")
    with pytest.raises(Refused, match=r"Row 2: .*Alex Kim #7 or Alex Kim #9"):
        results_file(event, "player,opponent,result\nAlex Kim,Bo,WW")
    assert results_file(event, "player,opponent,result\n#9,#10,WW") == 1


def test_importing_a_name_again_adds_nobody_unless_the_badge_differs(event):
    players_file(event, "name,fighter\nZoë,Avis")
    assert players_file(event, "name,fighter,badge\nZOE\u0308,Kith,\nZoë,Avis,1") == []
    assert [entry.badge for entry in players_file(event, "name,fighter,badge\nZoë,Avis,5")] == [5]


@pytest.mark.parametrize("badge", ["1", "#1", "1.0", "1E+00"])
def test_a_row_with_no_badge_leaves_a_later_rows_number_free(event, badge):
    added = players_file(event, f"name,fighter,badge\nAda,Avis,\nBo,Avis,{badge}")
    assert [entry.badge for entry in added] == [2, 1]


def test_a_file_with_bad_rows_names_each_and_adds_nobody(event):
    with pytest.raises(Refused) as refusal:
        players_file(event, "name,fighter,seed\nAda,Avis,\nBo,Avsi,\n,Avis,\nEd,Avis,x")
    rows = str(refusal.value).splitlines()
    causes = ["Did you mean Avis", "name is missing", "whole number"]
    for number, (row, cause) in enumerate(zip(rows, causes, strict=False), start=3):
        assert row.startswith(f"Row {number}:")
        assert cause in row
    assert not event.entries.exists()


def test_joining_needs_leave_and_sending_the_form_twice_joins_once(event):
    form = {"event": event, "name": "Ada", "fighter": "Avis", "token": new_token()}
    with pytest.raises(NotAllowed):
        join_event(**form)
    configure(event, self_join=True)
    assert join_event(**form) == join_event(**form) == event.entries.get()


def test_a_side_event_takes_the_same_people_and_badges(event, ada, bo):
    side = EventFactory()
    copy_roster(event=side, source=event)
    assert copy_roster(event=side, source=event) == []
    assert [(each.player, each.badge) for each in side.entries.all()] == [
        (ada.player, 1),
        (bo.player, 2),
    ]
    assert side.entries.first().token != ada.token


def test_only_somebody_who_has_not_played_can_be_removed(event, ada, bo, cy):
    enter(ada, bo, "WW")
    remove_player(entry=cy)
    with pytest.raises(Conflict, match="drop them instead"):
        remove_player(entry=ada)
    assert list(event.entries.all()) == [ada, bo]
