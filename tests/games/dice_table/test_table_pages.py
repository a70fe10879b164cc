import html
import random
import re

import pytest
from django.test import Client

from games.bots.registry import find_bot
from games.dicetable.advice import dice_involved
from games.engine import RandomDice
from games.models import GameSeat, GameStep
from games.services import moves
from tests.games.dice_table.tables import ANN, BO, Table, power

pytestmark = pytest.mark.django_db

MOST_GAMES = 12


def text_of(response):
    return html.unescape(response.text)


@pytest.fixture
def table():
    """Ann is to move."""
    return Table.lay("(4) (20)", "(6) (8)").rolled(1, 7, 3, 8)


def test_exactly_the_dice_of_legal_attacks_are_ringed(client):
    table = Table.lay("(4) (20)", "(6) (12)").rolled(1, 7, 3, 12)

    ringed = re.findall(r'is-usable[^>]*>\s*<input[^>]*value="(.*?)"', client.get(table.url()).text)

    assert sorted(ringed) == ["0-1", "1-0"]


def test_picked_dice_are_enough_to_name_the_attack(client, table):
    page = client.get(table.post(client, die=["0-0", "0-1", "1-1"]).url)

    assert "Ann captures Bo's (8) showing 8 by a Skill attack" in text_of(page)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"die": ["0-0", "1-0"]}, 422, "Power"),
        ({"die": ["0-0", "0-1", "1-0"]}, 422, "Skill"),
        ({"die": ["0-1"]}, 422, "a die to attack"),
        ({"die": ["0-1", "7-0"]}, 422, "whom the mover may attack"),
        ({"die": ["0-1", "1-9"]}, 422, "no die with index 9"),
        ({"die": ["0-1", "1-c0"]}, 422, "not played with pickpocketing"),
        ({"die": ["0-1", "²"]}, 422, "not a die on this table"),
        ({"seat": "1"}, 403, "another seat"),
        ({"turn": "9"}, 409, "moved on"),
        ({"turn": "x"}, 422, "not a whole number"),
    ],
)
def test_a_bad_move_shows_the_table_with_the_cause(client, table, fields, status, cause):
    response = table.post(client, **fields)

    assert (response.status_code, GameStep.objects.count()) == (status, 1)
    assert cause in re.search(r'role="alert">(.*?)</p>', text_of(response))[1]


def test_refused_picks_stay_picked(client, table):
    page = table.post(client, die=["0-0", "1-0"]).text

    assert sorted(re.findall(r'name="die" value="([^"]*)"[^>]* checked', page)) == ["0-0", "1-0"]


@pytest.mark.parametrize("route", ["decide", "type_roll", "take_back", "bots", "fill", "hint"])
def test_every_action_needs_a_post_from_a_seat(client, table, route):
    assert client.get(table.url(route)).status_code == 405
    assert table.post(client, route, token="someone-else").status_code == 403


def test_a_choice_between_types_of_attack_is_put_to_the_player(client):
    table = Table.lay("(1) B(20)", "(6) (8)").rolled(3, 3, 8)

    asked = table.post(client, die=["0-1", "1-0"]).context["attack_questions"]
    assert [each.title for each in asked] == ["Power attack", "Berserk attack"]

    table.post(client, die=["0-1", "1-0"], type="berserk")
    assert table.now.state.sides[0].dice[1].size == 10


def test_wrong_fire_is_asked_again(client):
    table = Table.lay("(6) F(8)", "(6) (20)").rolled(2, 8, 4, 20)
    attack = {"die": ["0-0", "1-0"], "type": "power", "choosing": "yes"}

    refused = table.post(client, **attack, **{"fire-1": 7})
    assert refused.status_code == 422
    assert re.search(r'name="fire-1" value="7" required checked', refused.text)

    table.post(client, **attack, **{"fire-1": 6})
    assert table.row(0).endswith("F(8):6")


@pytest.mark.parametrize(
    ("recipe", "first", "second"),
    [
        ("(X)", {"type": "sizes", "swing-X": 5}, {"type": "sizes", "swing-X": 17}),
        ("(4) +(8)", {"type": "auxiliary", "accept": "yes"}, {"type": "auxiliary"}),
    ],
)
@pytest.mark.parametrize("holders", [(ANN, BO), (ANN, ANN)])
def test_no_page_depends_on_a_secret_choice(client, recipe, first, second, holders):
    def everything_shown_after(choice):
        table = Table.lay(recipe, recipe, holders=holders)
        assert table.post(client, **choice).status_code == 302
        urls = [table.url(token=token) for token in holders]
        urls += [table.url(route, None) for route in ("watch", "record", "replay", "version")]
        pages = "".join(client.get(url).text for url in urls).replace(table.code, "")
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", pages)

    assert everything_shown_after(first) == everything_shown_after(second)


def test_a_spectator_gets_no_form_and_no_token(table):
    page = Client().get(table.url("watch", None)).text

    assert "Waiting for Ann" in page
    assert not re.search(f"<form|{ANN}|{BO}", page)


def test_a_poll_is_one_query_and_changes_with_the_game(client, table, django_assert_num_queries):
    with django_assert_num_queries(1):
        before = client.get(table.url("version", None)).text
    table.decide(0, power(1, 0))

    assert client.get(table.url("version", None)).text != before


def test_names_stay_text(client):
    table = Table.lay("(4)", "(6)", holders=(ANN, "")).rolled(1, 2)
    GameSeat.objects.update(name='"><b>%(x)s')

    assert "<b>" not in client.get(table.url()).text + client.get(table.url("replay", None)).text


def test_the_table_says_who_hunts_whom(client):
    table = Table.lay("(4)", "(6)", "(8)", variant="predator-prey").rolled(1, 2, 3)

    seats = [view for view, *_ in client.get(table.url()).context["seats"]]

    assert [(s.name, s.prey) for s in seats] == [("Bo", ["Cy"]), ("Cy", ["Ann"]), ("Ann", ["Bo"])]


def test_a_hint_picks_the_dice_and_moves_nothing(client):
    table = Table.lay("(4) (20)", "(6) (12)").rolled(1, 7, 3, 12)

    response = table.post(client, "hint")

    assert "Power attack: (20) showing 7 against Bo's (6) showing 3." in text_of(response)
    assert (response.context["picked"], GameStep.objects.count()) == (["0-1", "1-0"], 1)
    assert table.post(client, "hint", token=BO).status_code == 403


def test_without_a_script_bots_answer_in_the_same_request(client):
    table = Table.lay("(4) (20)", "(6) (8)", holders=(ANN, "greedy")).rolled(1, 7, 3, 8)

    table.post(client, die=["0-1", "1-0"])

    assert [step.seat for step in table.now.steps] == [0, 0, 1]


def as_form(match, seat, decision):
    """What a player would tap in order to make a bot's decision."""
    fields = {"type": decision["type"], "die": dice_involved(match, seat, decision)}
    for skill in ("swing", "focus", "fire", "turbo"):
        fields |= {f"{skill}-{key}": value for key, value in decision.get(skill, {}).items()}
    fields |= {f"option-{place}": size for place, size in enumerate(decision.get("option", []))}
    single = {"chance": "chance", "reroll": "reroll", "die": "reserve"}
    fields |= {name: decision[key] for key, name in single.items() if decision.get(key) is not None}
    return fields | ({"accept": "yes"} if decision.get("accept") else {})


def controls(response):
    return set(re.findall(r'name="([\w-]+)" value="(.*?)"', response.text))


def tap_through(client, table, seat, fields):
    """Send the fields, checking that the pages have a control for each."""
    offered = controls(client.get(table.url()))
    first = {name: value for name, value in fields.items() if not re.match("fire|turbo", name)}
    response = table.post(client, seat=seat, **first)
    if response.status_code == 200:
        offered |= controls(response)
        pickers = response.context["attack_questions"][0].pickers
        usual = {each.name: each.values[-1] for each in pickers}
        response = table.post(client, seat=seat, **usual | fields)
    assert response.status_code == 302, response.context["refusal"]
    tapped = {(name, str(value)) for name, value in fields.items() if name not in ("die", "type")}
    assert tapped | {("die", pick) for pick in fields["die"]} <= offered


SKILLED = ("f(20) c(12) (X)! r(6) +(4/8)", "F(12) F(8) t(4/8)! z(20) f(10) r(V)")
TABLE_OF_THREE = ("(6) (6) s(8)", "(6) c(8) q(6)", "(6) (8) (C)")


@pytest.mark.parametrize(
    ("recipes", "rules", "expected"),
    [
        (SKILLED, {}, "accept reserve swing option focus chance fire turbo"),
        (
            TABLE_OF_THREE,
            {
                "variant": "counterattack",
                "options": ["pickpocketing", "reroll_on_pass"],
            },
            "pickpocket reroll",
        ),
    ],
)
def test_every_choice_can_be_made_from_the_page(client, monkeypatch, recipes, rules, expected):
    rng = random.Random(1)
    monkeypatch.setattr(moves, "SecureDice", lambda: RandomDice(rng))
    untried = set(expected.split())

    for _game in range(MOST_GAMES):
        table = Table.lay(*recipes, holders=(ANN,) * 3, wins_needed=2, **rules)
        while untried and not (match := table.now.state).over:
            seat = match.awaiting[0]
            decision = find_bot("random").decide(match, seat, rng)
            fields = as_form(match, seat, decision)
            if new := untried & {fields["type"], *(name.split("-")[0] for name in fields)}:
                tap_through(client, table, seat, fields)
                untried -= new
            else:
                table.decide(seat, decision)

    assert untried == set()
