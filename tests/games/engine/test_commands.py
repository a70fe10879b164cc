import io
import json

import pytest
from django.core.management import CommandError, call_command


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def simulate(path, fighter="Avis"):
    fighters = ["--fighter", fighter, "--fighter", "(4) (X)"]
    return run("simulate", *fighters, "--games", 3, "--record", path, "--json")[0]


def test_the_referee_agrees_with_what_simulate_counted(tmp_path):
    totals = simulate(tmp_path / "games.gz")
    winners = [verdict["winner"] for verdict in run("referee", "games", tmp_path / "games.gz")]
    assert totals["wins"] == [winners.count(0), winners.count(1)]
    assert totals["games"] == len(winners) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_bad_lines_in_a_windows_file_stop_no_others(tmp_path, encoding):
    path = tmp_path / "games.jsonl"
    simulate(path)
    good = path.read_text("utf-8").splitlines()[0]
    path.write_bytes("\r\n".join([good, "", "{oops", "[" * 9999, "7", good]).encode(encoding))
    answers = [(v["valid"], v.get("line")) for v in run("referee", "games", path)]
    assert answers == [(True, None), (False, 3), (False, 4), (False, 5), (True, None)]


def test_an_unknown_fighter_is_refused_before_the_file_is_written(tmp_path):
    with pytest.raises(CommandError, match="Avis"):
        simulate(tmp_path / "games", fighter="Aviss")
    assert not (tmp_path / "games").exists()


def test_a_run_that_is_refused_part_way_leaves_the_old_record_file(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.play.LONGEST_ROUND", 50)
    path = tmp_path / "games.jsonl"
    path.write_text("earlier games")
    fighters = ["--fighter", "t(R)?", "--fighter", "k(14)"]
    with pytest.raises(CommandError, match="did not finish a round"):
        run("simulate", *fighters, "--wins-needed", 1, "--games", 500, "--record", path)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["earlier games"]
