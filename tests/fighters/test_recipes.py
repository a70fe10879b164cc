import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fighters.catalogue import read_catalogue
from fighters.recipes import RecipeError, check_homemade, parse_recipe
from tests.sweeps import examples


def test_every_catalogue_recipe_survives_printing():
    for fighter in read_catalogue():
        recipe = parse_recipe(fighter.recipe)
        assert parse_recipe(str(recipe)) == recipe


@pytest.mark.parametrize("die", ["(Q)", "(100)", "pp(4)", "x(4)", "(X,Y)", "(4/X)", "4", "()"])
def test_an_error_points_at_the_bad_die(die):
    with pytest.raises(RecipeError) as caught:
        parse_recipe(f"(4) {die} (6)")
    assert (caught.value.index, caught.value.die) == (1, die)


@pytest.mark.parametrize(
    "recipe", ["(1) " * 12, "(99) (99) (3)", "+(4) (6)", "Dm(4)", "k(X)!", "H(4)!", "f(0,4)"]
)
def test_a_hand_written_recipe_has_limits(recipe):
    parsed = parse_recipe(recipe)
    with pytest.raises(RecipeError):
        check_homemade(parsed)


@settings(max_examples=examples(300))
@given(st.lists(st.sampled_from([*"()/,p!XC49 ²", "(4)", "(X,X)", "(4/8)"])).map("".join))
def test_any_text_is_refused_or_survives_printing(text):
    try:
        recipe = parse_recipe(text)
    except RecipeError:
        return
    assert parse_recipe(str(recipe)) == recipe
