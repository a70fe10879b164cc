import pytest

from fighters.catalogue import read_catalogue
from games.dice_inventory import seat_fighters
from games.forms.position import PositionForm
from games.forms.score_helper import ScoreForm
from tests.sweeps import sweep


def score(client, mine, theirs, answers="", names=("Me", "You")):
    fighters = {"my-name": names[0], "their-name": names[1]}
    query = dict(answer.partition("=")[::2] for answer in answers.split())
    query = {name: value or "on" for name, value in query.items()}
    query |= fighters | {"my-recipe": mine, "their-recipe": theirs}
    return client.get("/referee/score/panel/", query)


@pytest.mark.parametrize(
    ("mine", "theirs", "answers", "expected"),
    [
        ("(4) (X) (X)", "(6)", "pick0-X=7 taken0-1 taken1-0", (2 + 3.5 + 6, 7, "W")),
        ("(4/8) (4/8)", "(20)", "pick0-0=4 pick0-1=8 taken0-0 taken0-1", (0, 4 + 8 + 10, "L")),
        ("(4)", "(4)", "", (2, 2, "T")),
        ("(4)", "p(20)", "taken1-0", (2 - 10, 0, "L")),
        ("n(4)", "(6) (8)", "taken1-0 place1-1=null", (6, 0, "W")),
        ("v(6)", "(20)", "face0-0=4 place1-0=value face1-0=3", (2 + 3, 0, "W")),
        ("(4) r(8) r(10)", "(6)", "place0-1=play taken1-0", (2 + 4 + 6, 0, "W")),
        ("(4) +(8)", "(6)", "place0-1=play taken1-0 taken1-1", (2 + 4 + 6 + 8, 0, "W")),
        ("(1) `(4)", "(6)", "", (0.5, 3, "L")),
        ("b(10) (4)", "(6)", "place0-0=out taken1-0", (2 + 6, 0, "W")),
        ("B(20)", "(6)", "size0-0=10 taken1-0", (5 + 6, 0, "W")),
        ("G(8)", "(6)", "taken0-0 taken0-1", (0, 8 + 8 + 3, "L")),
    ],
)
def test_the_taps_give_both_scores_and_the_mark(client, mine, theirs, answers, expected):
    found = score(client, mine, theirs, answers).context
    assert (found["mine"], found["theirs"], found["mark"]) == expected


def test_echo_is_scored_with_the_opponents_dice(client):
    assert score(client, "", "(10)", "taken1-0", names=("Echo", "You")).context["mine"] == 15


@pytest.mark.parametrize(
    ("mine", "answers", "message"),
    [
        ("v(6)", "", "scores by the number that it showed"),
        ("(X)", "pick0-X=21", "21 is not one of"),
        ("(X) (X)", "taken1-0", "Choose the size of X for Me."),
        ("(4/8)", "taken1-0", "Choose the size of"),
        ("", "", "needs to know both"),
        ("(nonsense", "", "needs to know both"),
    ],
)
def test_without_enough_to_go_on_it_offers_no_mark(client, mine, answers, message):
    page = score(client, mine, "(6)", answers).text
    assert message in page
    assert "data-mark" not in page


def test_both_forms_have_a_place_for_every_catalogue_die():
    fighters = [(each.name, each.recipe) for each in read_catalogue()]
    for first, second in sweep(zip(fighters[::2], fighters[1::2], strict=True)):
        seats = seat_fighters(first, second)
        assert PositionForm({}, seats).is_valid()
        assert len(ScoreForm({}, seats).panels[0]["taps"]) >= len(first[1].split())
