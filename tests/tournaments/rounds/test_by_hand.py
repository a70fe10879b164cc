import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from tests.conftest import CONFORMANCE_DIR
from tests.sweeps import slow
from tournaments.rounds.drafts import Draft

REAL = CONFORMANCE_DIR.parent / "real"


def give(desk, *rows, header="player,opponent", options=()):
    path = desk.folder / "round.csv"
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
    return desk.run("pair", "--from", path, *options)


def tables(desk, number):
    return [(m["table"], m["players"]) for m in desk.matches(round=number)]


def test_a_round_is_paired_as_given(new_desk):
    desk = new_desk("swiss", "ABCDE", pair=False)

    answer = give(desk, "C,", "E,A", "#2,4", "A,E")

    assert tables(desk, 1) == [(1, ["E", "A"]), (2, ["B", "D"]), (None, ["C"])]
    assert (desk.standings["C"]["points"], answer["cautions"]) == (3, [])


def test_a_round_that_is_wrong_changes_nothing_and_says_why(new_desk):
    desk = new_desk("swiss", "ABCDEF", pair=False)
    desk.run("drop", "F")
    for rows, why in {
        ("A,B", "C,D"): "left out: E",
        ("A,B", "C,A", "D,E"): "Row 3: A is paired already, in row 2",
        ("A,A",): "own opponent",
        ("A,B", "C,", "D,bye", "E,"): "C has the bye already",
        ("A,B", "C,D", "E,F"): "F has dropped out",
        ("A,B", "C,D", "E,Zed"): "Unknown player",
        (): "left out: A, B",
    }.items():
        with pytest.raises(CommandError, match=why):
            give(desk, *rows)
    assert not desk.event.stage.started


def test_a_rematch_must_be_allowed_and_a_second_bye_is_pointed_out(new_desk):
    desk = new_desk("swiss", "ABC", pair=False)
    give(desk, "A,B", "C,")
    with pytest.raises(CommandError, match="unfinished"):
        give(desk, "A,C", "B,")
    desk.play_open()
    with pytest.raises(CommandError, match="B and A have met, so that would be a rematch"):
        give(desk, "B,A", "C,")
    desk.run("settings", "--set", "allow_rematches=true")
    assert give(desk, "B,A", "C,")["cautions"] == [
        "B and A have a rematch.",
        "C has had a bye before.",
    ]


def test_a_sheet_of_the_whole_event_gives_one_round_at_a_time(new_desk):
    desk = new_desk("swiss-6", "ABCD", pair=False, pairing="swiss", rounds=3)
    sheet, header = ("1,A,B,WW", ",C,D,WW", "2,A,D,WW", "2,B,C,WW"), "round,player,opponent,result"
    for _round in (1, 2):
        give(desk, *sheet, header=header)
        desk.play_open()
    assert tables(desk, 2) == [(1, ["A", "D"]), (2, ["B", "C"])]
    with pytest.raises(CommandError, match="Round 3 is next"):
        give(desk, *sheet, header=header)


def test_only_a_swiss_takes_pairings(new_desk):
    desk = new_desk("single-elimination", "AB", pair=False)
    with pytest.raises(CommandError, match="Only a Swiss"):
        give(desk, "A,B")
    assert desk.matches() == []


def test_the_desk_types_a_round_and_sees_it_before_the_players(new_desk, desk_of, client):
    desk = new_desk("swiss", ["A", '"Kim, V"', "Henry V", "D", "E", "F", "G"], pair=False)
    page = f"{desk_of(desk.event)}/rounds/by-hand/"

    def draft():
        return [each.players for each in Draft.of(desk.event.stage).fixtures]

    assert "left out: Kim, V, D" in client.post(page, {"round": 1, "pairings": "A v Henry V"}).text
    client.post(page, {"round": 1, "pairings": "Kim, V\nHenry V v A\n\n4, #5\nF\tG\n"})
    assert (draft(), desk.matches()) == ([(3, 1), (4, 5), (6, 7), (2,)], [])

    file = SimpleUploadedFile("round.csv", b"player,opponent\n1,2\n3,4\n5,6\n7,\n")
    client.post(page, {"round": 1, "file": file})
    assert draft() == [(1, 2), (3, 4), (5, 6), (7,)]

    desk.run("pair")
    desk.results("#1,#2,WW", "#3,#4,WW", "#5,#6,WW")
    stale = client.post(page, {"round": 1, "pairings": "1 v 3\n2 v 4\n5 v 7\n6"})
    assert "Round 2 is next" in stale.text


@slow
@pytest.mark.parametrize("size", [42, 45])
def test_a_real_swiss_ends_in_its_published_order(size, new_desk, unavailable):
    if not REAL.is_dir():
        unavailable("The real events are not beside this checkout.")
    real = json.loads(gzip.decompress((REAL / f"melee-swiss-{size}.json.gz").read_bytes()))
    desk = new_desk("swiss", real["players"], pair=False, rounds=6, rate_floor="1/3")
    playing = set(real["players"])
    for matches in real["rounds"]:
        seated = {match[side] for match in matches for side in ("player", "opponent")}
        for name in playing - seated:
            desk.run("drop", name)
        playing &= seated
        give(desk, *(f"{m['player']},{m['opponent'] or ''}" for m in matches))
        desk.results(
            *(
                "{player},{opponent},{won}-{lost}-{drawn}".format(**m)
                + (" time" if m["lost"] < m["won"] < real["wins_needed"] else "")
                for m in matches
                if m["opponent"]
            )
        )

    published = {row["player"]: row["rank"] for row in real["standings"]}
    assert desk.ranks == published
    desk.run("settings", "--set", "rate_floor=0.33")
    assert sum(rank != published[name] for name, rank in desk.ranks.items()) == 2
