import pytest

from fighters.services import add_fighter

pytestmark = pytest.mark.django_db


def ask(client, first, second, faces, **more):
    """`faces` has a list of numbers for each fighter."""
    query = {"first": first, "second": second} | {k.replace("_", "-"): v for k, v in more.items()}
    for seat, row in enumerate(faces):
        query |= {f"face{seat}-{index}": face for index, face in enumerate(row)}
    return client.get("/referee/", query)


def attacks(response):
    return {
        (each["kind"].id, *(die.value for die in each["attackers"] + each["targets"]))
        for each in response.context["ruling"]["attacks"]
    }


def scores(response):
    return [seat.side.score for seat in response.context["ruling"]["seats"]]


def test_it_gives_every_attack_the_initiative_and_the_score(client):
    page = ask(client, "(4) (X)", "(6) (8)", [[2, 5], [2, 7]], size0_1=12)
    assert attacks(page) == {("power", 2, 2), ("power", 5, 2), ("skill", 2, 2), ("skill", 2, 5, 7)}
    assert scores(page) == [8, 7]
    assert "First fighter must attack" in page.text
    assert "First fighter has the initiative" in page.text


def test_it_rules_for_whoever_is_to_move(client):
    assert "Second fighter must pass" in ask(client, "(6)", "(6)", [[5], [2]], turn=1).text


def test_a_named_fighter_brings_its_special(client):
    add_fighter(name="Largo", recipe="(4) (6)")
    assert "Largo must pass" in ask(client, "largo", "(6)", [[1, 2], [3]]).text


def test_a_warrior_on_the_sideline_is_optional_and_scores_nothing(client):
    page = ask(client, "(1) `(4)", "(6)", [[1], [5]])
    assert "may attack or pass" in page.text
    assert scores(page) == [0.5, 3]


def test_an_attack_that_needs_fire_says_so(client):
    assert "Needs Fire" in ask(client, "(10) F(8)", "(6)", [[1, 8], [3]]).text


def test_a_dizzy_die_cannot_attack(client):
    assert attacks(ask(client, "f(8)", "(6)", [[4], [3]], place0_0="dizzy")) == set()


def test_a_captured_die_needs_no_face_and_scores_for_its_captor(client):
    page = ask(client, "(4)", "(6) p(20)", [[1], [2]], place1_1="captured")
    assert scores(page) == [2 - 10, 3]


def test_a_flood_of_attacks_is_cut_short(client):
    page = ask(client, " ".join(["gk(20)"] * 20), "(20)", [[9] * 20, [5]])
    assert len(page.context["ruling"]["attacks"]) == 300
    assert "There are more" in page.text


@pytest.mark.parametrize(
    ("first", "faces", "message"),
    [
        ("(4)", [[5], [1]], "(4) cannot show 5"),
        ("(4)", [["x"], [1]], "whole number"),
        ("(4)", [[], [1]], "Type the number showing"),
        ("(4) (Q)", [], "Die 2"),
        ("Nobody", [], "no fighter called"),
        ("r(4)", [], "no die to start with"),
    ],
)
def test_bad_input_is_explained_and_gets_no_ruling(client, first, faces, message):
    page = ask(client, first, "(6)", faces)
    assert message in page.text
    assert "ruling" not in page.context


def test_a_swing_letter_has_one_size_and_no_ruling_until_it_is_chosen(client):
    page = ask(client, "(X) (X)", "(6)", [[1, 1], [1]])
    assert "ruling" not in page.context
    assert page.text.count("Choose the size of X for First fighter.") == 1

    page = ask(client, "(X) (X)", "(6)", [[1, 1], [1]], size0_0=20, size0_1=4)
    assert scores(page) == [20, 3]
    assert 'name="size0-1"' not in page.text


def test_a_turbo_die_may_differ_from_the_others_of_its_letter(client):
    faces = [[1, 1], [1]]
    assert scores(ask(client, "(X)! (X)", "(6)", faces, size0_1=20))[0] == 20
    assert scores(ask(client, "(X)! (X)", "(6)", faces, size0_0=4, size0_1=20))[0] == 12
