import doctest
import json
import random
import re
from copy import deepcopy
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from fighters.catalogue import read_catalogue
from games.bots.wargame import GENERALS
from games.bots.wargame.simulation import play_wargame
from games.engine import referee_game
from games.engine.wargame import LAYOUTS, Table, agree_terms, narrate, wargame_record
from games.engine.wargame.geometry import DIAMETER, REACH, squared_distance, within
from tests.games.wargame.scenes import at

RECORD = {
    "variant": "wargame",
    "players": [{}, {}],
    "table": {"width": 24, "depth": 24},
    "squad_size": 1,
    "vetoes": 1,
    "draft": [
        {"player": 0, "fighter": "Ogre", "recipe": "(30)", "vetoed_by": 1},
        {"player": 0, "fighter": "Ann", "recipe": "(4) (X)"},
        {"player": 1, "fighter": "Bo", "recipe": "(6)"},
    ],
    "rounds": [
        {
            "setup": [{"swing": {"X": 12}}, {}],
            "roll": [[2, 5], [3]],
            "moves": [
                {"player": 1, "fighter": 1, "type": "place", "at": [10, 10]},
                {"player": 0, "fighter": 0, "type": "place", "at": [15, 10]},
                {"player": 0, "fighter": 0, "type": "move", "to": [13, 10]},
                {"player": 0, "fighter": 0, "type": "power", "rolls": [9]}
                | {"attackers": [1], "defender": 1, "targets": [0]},
            ],
            "claim": {"scores": [14, 0], "winner": 0},
        }
    ],
    "claim": {"winner": 0},
}
MOVES = ("rounds", 0, "moves")


def altered(path, value):
    record = part = deepcopy(RECORD)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return record


def paths(part, path=()):
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths(part[key], (*path, key))


def test_the_referee_reads_a_wargame():
    rounds = [{"scores": [6 + (4 + 12) / 2, 0], "winner": 0}]
    assert referee_game(RECORD).as_json() == {"valid": True, "rounds": rounds, "winner": 0}


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        (("table", "width"), 5, (None, None), "12 to 144"),
        (
            ("table", "terrain"),
            [{"shape": "circle", "at": [1, 1], "radius": 2}],
            (None, None),
            "Piece 1",
        ),
        (("vetoes",), 0, (None, None), "Entry 0 of “draft”"),
        (("draft", 1, "fighter"), "Ogre", (None, None), "was vetoed"),
        (("draft", 2, "player"), 0, (None, None), "seat 2"),
        (("squad_size",), 2, (None, None), "before every squad is full"),
        (("rounds", 0, "setup", 0), {}, (0, None), "Entry 0 of “setup”"),
        (("rounds", 0, "setup", 1), {"copies": 0}, (0, None), "only Echo and Zero"),
        (("rounds", 0, "roll", 1), [7], (0, None), "cannot show 7"),
        ((*MOVES, 0, "fighter"), 0, (0, 0), "belongs to Bo"),
        ((*MOVES, 1, "at"), [11, 10], (0, 1), "Bo is in the way"),
        ((*MOVES, 2, "to"), [12.9, 10], (0, 2), "too far"),
        ((*MOVES, 2, "rolls"), [1], (0, 2), "More rolls"),
        ((*MOVES, 3, "type"), "shadow", (0, 3), "Shadow"),
        (MOVES, RECORD["rounds"][0]["moves"][:3], (0, 3), "stop before"),
        (MOVES, RECORD["rounds"][0]["moves"] * 2, (0, 4), "already over"),
        (MOVES, [{}] * 100_001, (0, None), "at most 100000"),
        (("rounds", 0, "claim", "scores"), [14, 1], (0, None), "14, 0"),
        (("rounds",), RECORD["rounds"] * 2, (1, None), "single round"),
        (("claim", "winner"), 1, (None, None), "does not name the winner"),
    ],
)
def test_the_first_violation_is_located(path, value, place, cause):
    verdict = referee_game(altered(path, value))
    assert (verdict.valid, (verdict.round, verdict.move)) == (False, place)
    assert cause in verdict.reason


@pytest.mark.parametrize("junk", [True, -1e308, 10**400, float("nan"), "\ud800(", [[]], {"a": {}}])
def test_junk_anywhere_gets_a_verdict(junk):
    verdicts = {path: referee_game(altered(path, junk)) for path in paths(RECORD)}
    assert all(verdict.valid or verdict.reason for verdict in verdicts.values())
    assert not any(
        verdict.valid for path, verdict in verdicts.items() if path[3:] and "moves" in path
    )


@cache
def random_game(seed):
    rng, players, size = random.Random(seed), 2 + seed % 7, 1 + seed % 3
    sides = at(rng.randint(30, 40), rng.randint(30, 40))
    table = Table(*sides, rng.choice(list(LAYOUTS.values())).terrain(*sides))
    terms = agree_terms(players, table, squad_size=size, options=["pickpocketing"][: seed % 2])
    named = [rng.sample(read_catalogue(), size - (seed % 5 == 0)) for _seat in range(players)]
    squads = [[(fighter.name, fighter.recipe) for fighter in squad] for squad in named]
    generals = rng.choices(list(GENERALS.values()), k=players)
    return play_wargame(terms, generals, seed=seed, squads=squads)


SEEDS = range(42)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_and_the_referee_accepts_its_record(seed):
    game = random_game(seed)
    verdict = referee_game(json.loads(json.dumps(wargame_record(game))))
    assert (verdict.reason, verdict.winner) == ("", game.battle.winner)
    assert "battle" in narrate(game, game.events, "ABCDEFGH")[-1]


def dice_held(sides):
    return sum(len(side.dice) + len(side.captured) for side in sides)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_die_appears_or_vanishes_except_by_a_skill(seed):
    game = random_game(seed)
    expected = dice_held(fighter.side for fighter in game.opening.field.fighters)
    for clash in (event.clash for event in game.events if event.clash):
        move = clash.move
        if move.type == "pickpocket":
            continue
        attackers = [clash.before[clash.seat].dice[index] for index in move.attackers]
        targets = [clash.before[move.defender].dice[index] for index in move.targets]
        captured = len(clash.after[clash.seat].captured) > len(clash.before[clash.seat].captured)
        expected += captured * sum("G" in die.skills.codes for die in targets)
        if move.type == "boom":
            expected -= 1
        elif len(attackers + targets) == 2 and any(
            "%" in d.skills.codes for d in attackers + targets
        ):
            expected += not attackers[0].shape.wildcard
    assert dice_held(fighter.side for fighter in game.battle.field.fighters) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_discs_never_overlap_and_opponents_within_an_inch_are_engaged(seed):
    field = random_game(seed).battle.field
    standing = [(index, fighter) for index, fighter in enumerate(field.fighters) if fighter.at]
    pairs = [(a, b) for a in standing for b in standing if a[0] < b[0]]
    assert all(squared_distance(a.at, b.at) >= DIAMETER**2 for (_i, a), (_j, b) in pairs)
    near = {(i, j) for (i, a), (j, b) in pairs if a.seat != b.seat and within(a.at, b.at, REACH)}
    assert near == {tuple(sorted(engagement[:2])) for engagement in field.engagements}


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def simulate(*arguments):
    flags = ("--variant", "wargame", "--games", "3", "--seed", "5", "--json")
    return json.loads(run("simulate", *flags, *arguments))


@pytest.mark.parametrize(
    ("arguments", "fighters"),
    [
        (["--fighter", "Avis", "--fighter", "(6) (X)", "--player", "random", "greedy"], 2),
        (["--fighter", "Avis; Echo", "--fighter", "Hammer", "--terrain", "gate"], 4),
        (["--fighter", "Avis", "Avis", "Kith", "--table", "24x24", "--squad-size", "auto"], 12),
    ],
)
def test_simulate_writes_records_that_the_referee_accepts(tmp_path, arguments, fighters):
    file = tmp_path / "games.jsonl"
    totals = simulate(*arguments, "--record", str(file))
    records = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    verdicts = [json.loads(line) for line in run("referee", "games", str(file)).splitlines()]
    assert [verdict["valid"] for verdict in verdicts] == [True] * 3
    assert {len(record["rounds"][0]["roll"]) for record in records} == {fighters}
    assert totals["moves"] == sum(len(record["rounds"][0]["moves"]) for record in records)
    assert totals == simulate(*arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "2 to 8"),
        (["--fighter", "Kith; Kith"], "all be different"),
        (["--fighter", "Kith; Avis", "--squad-size", "1"], "more fighters than"),
        (["--fighter", "Kith", "--table", "big"], "36x48"),
        (["--fighter", "Kith", "--terrain", "swamp"], "swamp"),
        (["--fighter", "Kith", "--player", "strong"], "greedy, random"),
        (["--fighter", "Kith", "--variant", "duel", "--vetoes", "1"], "need --variant wargame"),
    ],
)
def test_simulate_names_what_it_refuses(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate("--fighter", "Avis", *arguments)


def test_the_guides_examples_run_and_its_record_is_valid():
    guide = Path(__file__).parents[3] / "docs" / "wargame.md"
    outcome = doctest.testfile(str(guide), module_relative=False)
    assert (outcome.attempted > 5, outcome.failed) == (True, 0)
    record = re.search(r"```json(.*?)```", guide.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert referee_game(json.loads(record)).valid
