import gzip
import json

import pytest

from games.engine import referee_game, referee_position

LINES = {
    "positions-basic": 300,
    "positions-legal": 1500,
    "positions-all": 700,
    "games-basic": 120,
    "games-legal": 500,
    "games-all": 250,
    "games-tables": 262,
}


def comparable(answer, keys):
    picked = {key: answer.get(key, "missing") for key in keys}
    if "attacks" in picked:
        picked["attacks"] = sorted(sorted(attack.items()) for attack in picked["attacks"])
    return picked


@pytest.mark.parametrize(("name", "count"), LINES.items())
def test_every_line_gets_its_expected_answer(conformance, name, count):
    referee = referee_game if name.startswith("games") else referee_position
    with gzip.open(conformance / f"{name}.jsonl.gz") as file:
        lines = [json.loads(line) for line in file]

    assert len(lines) == count
    for line in lines:
        expect = line["expect"]
        question = {k: v for k, v in line.items() if k not in ("expect", "skills", "mistake")}
        answer = referee(question).as_json()
        assert comparable(answer, expect) == comparable(expect, expect), line["id"]
