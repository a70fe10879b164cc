import copy
import json
import random
from itertools import combinations, product

import pytest

from fighters.catalogue import read_catalogue
from games.bots.play import play_game
from games.engine import (
    VARIANTS,
    Side,
    attacks_between,
    describe,
    read_row,
    referee_game,
    replay_game,
)
from tests.sweeps import sweep

FIGHTERS = [(fighter.name, fighter.recipe) for fighter in read_catalogue()]


def test_every_catalogue_fighter_plays_a_game_that_the_referee_accepts():
    rivals = random.Random(1).sample(FIGHTERS, len(FIGHTERS))
    for seed, fighters in sweep(enumerate(zip(FIGHTERS, rivals, strict=True))):
        record = play_game(fighters, seed=seed, wins_needed=2, players=["random"])
        assert referee_game(record).reason == "", fighters


def test_a_record_means_the_same_with_a_point_after_every_number():
    fighters = [("", "f(4) (X)? (4/8)! F(6) r(8)"), ("", "c(4) (6) (8) (Y) r(6)")]
    records = [play_game(fighters, seed=seed, players=["random"]) for seed in range(5)]
    records.append(play_game([("", "(1)")] * 2, seed=1))  # Every round needs a toss.
    for record in records:
        pointed = json.loads(json.dumps(record), parse_int=float)
        assert referee_game(pointed).valid
        assert referee_game(pointed) == referee_game(record)


def dice_count(sides):
    return sum(len(side.dice) + len(side.captured) for side in sides)


@pytest.mark.parametrize("variant", [key for key in VARIANTS if key != "duel"])
def test_tables_of_every_size_finish_and_only_skills_change_the_number_of_dice(variant):
    rng = random.Random(variant)
    for seats in range(3, 9):
        fighters = rng.sample(FIGHTERS, seats)
        options = VARIANTS[variant].options if seats % 2 else ()
        record = play_game(
            fighters,
            seed=seats,
            variant=variant,
            wins_needed=1,
            options=options,
            players=["random"],
        )
        verdict, events = replay_game(record)
        assert verdict.reason == ""
        for event in events:
            assert describe(event, "ABCDEFGH"[:seats])
            if dice_count(event.before) != dice_count(event.after):
                move = event.move
                involved = [event.before[event.seat].dice[i] for i in move.attackers]
                involved += [event.before[move.defender].dice[i] for i in move.targets]
                assert any(die.skills.codes & set("bG%") for die in involved)


def subsets(row):
    return [s for count in range(1, len(row) + 1) for s in combinations(range(len(row)), count)]


def amounts(die):
    codes = die.skills.codes
    if "`" in codes:
        return [die.value]
    plain = list(range(die.floor, die.value + 1)) if "g" in codes else [die.value]
    return plain + [-amount for amount in plain] if "k" in codes else plain


def obvious_types(team, idle, targets):
    """The rule book's table of attacks, tried by brute force."""
    first, target, total = team[0], targets[0], sum(die.value for die in targets)
    mine, theirs = ({c for d in dice for c in d.skills.codes} for dice in (team, targets))
    spare = sum(d.value - d.floor for d in idle if d.skills.codes & {"F", "`"} == {"F"})
    fires = range(min(spare, sum(die.size - die.value for die in team)) + 1)
    one = len(targets) == 1
    lone = len(team) == 1 and not (mine | theirs) & set("d`")
    shadow = "s" in mine or ("q" in mine and first.value % 2)
    company = len(team) > 1 or (lone and "k" not in mine)
    allowed = company and "B" not in mine and not theirs & set("I`")
    allowed = allowed and sum("`" in die.skills.codes for die in team) < 2
    sums = {sum(choice) for choice in product(*map(amounts, team))} if one and allowed else ()
    strong = first.value + fires[-1] >= target.value
    legal = {
        "power": lone and one and not shadow and not mine & set("kF") and strong,
        "skill": any(total - fire in sums for fire in fires),
        "shadow": lone and one and shadow and first.value <= total <= first.size,
        "speed": lone and "z" in mine and total == first.value,
        "berserk": lone and "B" in mine and total == first.value,
        "rush": lone and len(targets) == 2 and "#" in mine | theirs and total == first.value,
        "trip": lone
        and one
        and "t" in mine
        and (first.value if "k" in mine else first.size)
        >= (target.value if "k" in theirs else target.floor),
        "boom": len(team) == 1
        and one
        and "b" in mine
        and not mine & set("d`")
        and "`" not in theirs,
    }
    return [kind for kind, holds in legal.items() if holds]


def random_row(rng):
    sizes = [rng.choice((1, 2, 4, 6, 8)) for _die in range(rng.randint(1, 4))]
    codes = ("".join(rng.sample("FgksqzB#tbdI`", rng.randint(0, 2))) for _size in sizes)
    return read_row(
        " ".join(
            f"{c}({size}):{rng.randint(1, size)}" for c, size in zip(codes, sizes, strict=True)
        )
    )


def test_attacks_equal_those_of_a_slow_and_obvious_enumerator():
    rng = random.Random(3)
    for _case in range(800):
        mine, theirs = random_row(rng), random_row(rng)
        expected = [
            (kind, team, aims)
            for team, aims in product(subsets(mine), subsets(theirs))
            for kind in obvious_types(
                [mine[i] for i in team],
                [die for i, die in enumerate(mine) if i not in team],
                [theirs[i] for i in aims],
            )
        ]
        found = [
            (m.type, m.attackers, m.targets) for m in attacks_between(Side(mine), Side(theirs))
        ]
        assert sorted(found) == sorted(expected), (mine, theirs)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_a_damaged_record_gets_a_verdict_and_never_an_exception():
    junk = [None, True, -1, 0, 7, 10**5000, 1.5, "", "(", "pass", [], [[]], [0, 0], {}, {"9": 1}]
    rng, refused = random.Random(4), 0
    for seed in range(30):
        record = play_game(rng.sample(FIGHTERS, 2), seed=seed, wins_needed=1)
        for _damage in range(40):
            damaged = copy.deepcopy(record)
            holder, key = rng.choice(list(places(damaged)))
            holder[key] = rng.choice(junk)
            verdict = referee_game(damaged)
            assert verdict.valid or verdict.reason
            refused += not verdict.valid
    assert refused > 900
