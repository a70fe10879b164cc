import pytest

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from fighters.models import Fighter
from fighters.selectors import fighter_named
from fighters.services import add_fighter, edit_fighter, replace_house_recipe

pytestmark = pytest.mark.django_db


def test_a_homemade_fighter_is_tidied_and_is_not_tournament_legal():
    fighter = add_fighter(name="  Sir   Loin ", recipe=" (4)  !p(X) ")
    assert (fighter.name, fighter.recipe) == ("Sir Loin", "(4) p(X)!")
    assert not fighter.tournament_legal


def test_copying_the_opponent_counts_as_a_recipe(catalogue):
    assert fighter_named("Echo").has_recipe
    assert not add_fighter(name="Mystery").has_recipe


def test_a_name_is_taken_in_every_case_and_unicode_form():
    add_fighter(name="Zoë")
    with pytest.raises(Conflict, match="already"):
        add_fighter(name="ZOE\N{COMBINING DIAERESIS}")
    assert Fighter.objects.count() == 1


def test_every_name_gets_an_address_of_its_own():
    slugs = [add_fighter(name=name).slug for name in ("🎲", "🐉", "Add", "龍", "a/b", "ab")]
    assert slugs == ["fighter", "fighter-2", "add-2", "龍", "ab", "ab-2"]


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"name": " \N{ZERO WIDTH SPACE}"}, "needs a name"),
        ({"name": "x" * 81}, "80 characters"),
        ({"name": "a\0b"}, "control characters"),
        ({"name": "Bo", "recipe": "(4) (Q)"}, "Die 2"),
        ({"name": "Bo", "recipe": "(99) (99) (99)"}, "297 sides"),
        ({"name": "Bo", "biography": "x" * 2001}, "2000 characters"),
    ],
)
def test_a_bad_fighter_is_refused_with_the_cause(details, cause):
    with pytest.raises(Refused, match=cause):
        add_fighter(**details)
    assert not Fighter.objects.exists()


def test_a_house_recipe_can_be_replaced_and_brought_back(catalogue):
    sudsy = fighter_named("Sudsy")
    ours = sudsy.recipe

    replace_house_recipe(fighter=sudsy, recipe="(2) (X)")
    assert (fighter_named("Sudsy").recipe, sudsy.has_house_recipe) == ("(2) (X)", False)

    replace_house_recipe(fighter=sudsy, recipe="")
    assert (fighter_named("Sudsy").recipe, sudsy.has_house_recipe) == (ours, True)


def test_a_published_fighter_cannot_be_changed(catalogue):
    avis = fighter_named("Avis")
    with pytest.raises(NotAllowed):
        replace_house_recipe(fighter=avis, recipe="(20)")
    with pytest.raises(NotAllowed):
        edit_fighter(fighter=avis, name="Avis", recipe="(20)", biography="")
