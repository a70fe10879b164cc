import csv
from dataclasses import replace

import pytest

from brawlboard.core.errors import NotFound
from fighters import services
from fighters.catalogue import fighters_by_name, find_fighter, read_catalogue
from fighters.models import Fighter
from fighters.names import name_key
from fighters.recipes import check_homemade, parse_recipe
from fighters.selectors import fighter_named

HOUSE = [fighter for fighter in read_catalogue() if fighter.is_house]
PUBLISHED = [fighter for fighter in read_catalogue() if not fighter.is_house]


@pytest.fixture
def release(monkeypatch):
    """Pretends that a later release ships these fighters."""

    def release(*fighters):
        monkeypatch.setattr(services, "read_catalogue", lambda: fighters)
        monkeypatch.setattr(services, "catalogue_digest", lambda: "a later one")
        services.load_catalogue()

    return release


def test_the_catalogue_has_748_published_fighters_in_84_sets():
    assert len(PUBLISHED) == 748
    assert len({fighter.set_name for fighter in PUBLISHED}) == 84
    assert sum(fighter.tournament_legal for fighter in PUBLISHED) == 261


def test_the_catalogue_agrees_with_its_source(conformance):
    with (conformance.parent / "data" / "fighters.csv").open(encoding="utf-8") as file:
        source = {(row["name"], row["recipe"], row["special"]) for row in csv.DictReader(file)}
    assert {(each.name, each.recipe, each.special) for each in PUBLISHED} == source


def test_the_fighters_by_name_agree_with_their_source(conformance):
    with (conformance.parent / "data" / "fighters-by-name.csv").open(encoding="utf-8") as file:
        source = [(row["name"], row["set"]) for row in csv.DictReader(file)]
    assert [(each.name, each.set_name) for each in fighters_by_name()] == source


def test_an_upgrade_adds_the_fighters_by_name_and_keeps_the_organizers_own(db, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(services, "fighters_by_name", tuple)
        earlier.setattr(services, "catalogue_digest", lambda: "an earlier one")
        services.load_catalogue()
    stand_in = services.add_fighter(name="Nightmare")
    services.add_fighter(name="Tex", recipe="(4) (6)")
    services.add_fighter(name="Mel", biography="Our treasurer.")

    services.load_catalogue()

    added = Fighter.objects.filter(origin="catalogue", tournament_legal=True, recipe="", special="")
    assert {each.name for each in fighters_by_name()} - {e.name for e in added} == {"Tex", "Mel"}
    assert (len(added), stand_in in added) == (25, True)
    assert fighter_named("Tex").recipe == "(4) (6)"
    assert fighter_named("Echo").has_recipe
    assert not fighter_named("Echo (Fightball)").has_recipe


def test_six_house_fighters_have_five_plain_or_x_dice_and_are_admitted():
    assert len(HOUSE) == 6
    for fighter in HOUSE:
        recipe = parse_recipe(fighter.recipe)
        check_homemade(recipe)
        assert len(recipe.dice) == 5
        assert all(str(die) == "(X)" or str(die)[1:-1].isdecimal() for die in recipe.dice)
        assert fighter.tournament_legal
        assert fighter.biography


def test_no_name_or_short_name_could_mean_two_fighters():
    everyone = read_catalogue() + fighters_by_name()
    keys = [name_key(name) for each in everyone for name in (each.name, *each.short_names)]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("find", [find_fighter, fighter_named])
def test_names_are_found_whatever_their_case_spacing_and_form(catalogue, find):
    assert find("  dead   GUY ").name == "Dead Guy"
    assert find("Ａｖｉｓ").name == "Avis"
    assert find("Drew’s Truck").name == "Drew's Truck"
    assert find("ember").name == "Ember the Dragon"
    with pytest.raises(NotFound, match=r'"Aviss".*Did you mean Avis'):
        find("Aviss")


def test_an_exact_name_beats_a_short_name(catalogue):
    homemade = services.add_fighter(name="Ember")
    assert fighter_named("ember") == homemade


def test_loading_again_takes_one_query(catalogue, django_assert_num_queries):
    with django_assert_num_queries(1):
        services.load_catalogue()
    assert Fighter.objects.count() == 781


def test_a_later_release_corrects_and_adds_fighters(catalogue, release):
    avis = find_fighter("Avis")
    release(replace(avis, recipe="(6) (X)"), replace(avis, name="Avis II"))
    assert fighter_named("Avis").recipe == "(6) (X)"
    assert fighter_named("Avis II").slug == "avis-ii"


def test_a_later_release_keeps_the_organizers_work(catalogue, release):
    services.replace_house_recipe(fighter=fighter_named("Ember"), recipe="(4) (4)")
    services.add_fighter(name="Newcomer", recipe="(8)")

    release(
        replace(find_fighter("Ember"), recipe="(20)", biography="Retold."),
        replace(find_fighter("Avis"), name="Newcomer"),
    )

    ember = fighter_named("Ember")
    assert (ember.recipe, ember.biography) == ("(4) (4)", "Retold.")
    assert fighter_named("Newcomer").recipe == "(8)"
