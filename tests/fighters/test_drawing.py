from xml.etree import ElementTree

import pytest

from fighters.catalogue import read_catalogue
from fighters.templatetags.dice import die, recipe_dice


@pytest.mark.parametrize(
    ("notation", "shape", "label"),
    [
        ("p(4)", "d4", "Poison d4"),
        ("(7)", "d8", "d7"),
        ("(X)!", "swing", "Turbo X swing"),
        ("(4/8)", "option", "option 4/8"),
        ("(V,V)", "twin", "twin V,V"),
        ("(C)", "card", "Wildcard"),
        ("(X=12):7", "d12", "d12 showing 7"),
        ("(4/8=8):3", "d8", "d8 showing 3"),
        ("(X=4,X=4):5", "twin", "twin 4,4 showing 5"),
    ],
)
def test_a_die_has_the_shape_of_its_size_and_says_what_it_is(notation, shape, label):
    svg = ElementTree.fromstring(die(notation))
    assert svg.get("class") == f"die die--{shape}"
    assert svg.findtext("title") == label


def test_a_face_of_zero_is_shown():
    assert "d0 showing 0" in die("(0)", 0)


def test_every_catalogue_die_is_drawn():
    for fighter in read_catalogue():
        assert recipe_dice(fighter.recipe).count("<svg") == len(fighter.recipe.split())


@pytest.mark.parametrize("text", ["<b>", "(<b>)", "(4):<b>"])
def test_markup_stays_text(text):
    assert "<b>" not in recipe_dice(text)
