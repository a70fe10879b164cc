"""Sheets of results and of cards that grow, are edited, and are undone."""

from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from tests.sweeps import slow
from tests.tournaments.doings import command, configure, matches
from tests.tournaments.hall import Hall, PairedHall
from tests.tournaments.transfer.files import exported, restored
from tournaments.imports.repeats import RowMark, overlap
from tournaments.models import CardLine, Seat
from tournaments.players.services.roster import edit_player

HEAD = "player,opponent,result"
FIRST = f"{HEAD} / Ada,Bo,2-0"
GROWN = f"{FIRST} / Bo,Cy,2-1"


@pytest.fixture
def hall(db):
    return Hall(slug="con")


def paired(format, names="Ada Bo Cy Di", **settings):
    return PairedHall(format, names.split(), slug="con", **settings)


def undo(what="results"):
    return command(f"import-{what}", "con", "--undo")


def round_of(hall):
    pairs = [
        players for players, status in matches(hall.event, "players", "status") if status == "open"
    ]
    return "".join(f" / {one},{other},WW" for one, other in pairs)


@pytest.mark.parametrize("what", ["results", "cards"])
@pytest.mark.parametrize(("option", "count"), [("--new-rows", 2), ("--again", 3)])
def test_a_sheet_that_has_grown_is_refused_until_told(hall, load, what, option, count):
    load(what, FIRST)
    with pytest.raises(CommandError, match=r"first rows are in already.*--new-rows.*--again"):
        load(what, GROWN)
    load(what, GROWN, option)
    assert load(what, GROWN, "--new-rows", "--json")["imported"] == 0
    assert len(hall.matches) == count


@slow
def test_a_rematch_with_the_same_result_is_a_new_row(hall, load):
    for text in (FIRST, GROWN, f"{GROWN} / Ada,Bo,2-0"):
        assert load("results", text, "--new-rows", "--json")["imported"] == 1


def test_a_round_robins_sheet_grows_too(db, load):
    hall = paired("round-robin", "Ada Bo Cy")
    load("results", FIRST)
    with pytest.raises(CommandError, match="first rows are in already"):
        load("results", GROWN)
    load("results", GROWN, "--new-rows")
    assert hall.matches == ["confirmed 2-0", "confirmed 2-1", "open"]


@pytest.mark.parametrize("what", ["results", "cards"])
def test_a_second_lap_takes_the_same_sheet_only_with_again(db, load, what):
    hall = paired("round-robin", "Ada Bo", meetings=2, confirmation="trust")
    load(what, FIRST)
    with pytest.raises(CommandError, match=r"already imported.*--again"):
        load(what, FIRST)
    load(what, FIRST, "--again")
    assert hall.matches == ["confirmed 2-0"] * 2


@pytest.mark.parametrize(
    ("earlier", "later", "same", "edited"),
    [
        ("a1 b1 c1", "d1 c1 b1 a1", 3, 0),  # Newest first.
        ("a1 b1 c1", "a1 b2 c1 d1", 2, 1),
        ("a1 b1 c1 d1", "a2 b2 c1 d1 e1", 2, 2),
        ("a1 b1 c1", "a1 c1 d1", 2, 0),  # A row was deleted.
        ("a1 b1 c1 d1 e1", "a1 b1", 2, 0),  # An older copy.
        ("a1 b1", "a1 b2", 1, 1),
        ("a1", "b1 a1", 0, 0),  # The rest are other sheets, with a rematch or two.
        ("a1", "a2 b1", 0, 0),
        ("a1 b1", "c1 a1", 0, 0),
        ("a1 b1 c1 d1", "a1", 0, 0),
        ("a1 b1 c1 d1", "a1 b2 c1 d2", 0, 0),
    ],
)
def test_a_sheet_is_known_by_most_of_its_rows(earlier, later, same, edited):
    def marks(text):
        return [RowMark(n, row, row[0], row[1], "") for n, row in enumerate(text.split())]

    found = overlap(marks(earlier), marks(later))
    assert ((len(found.same), len(found.edited)) if found else (0, 0)) == (same, edited)


@slow
def test_a_sheet_is_known_after_a_restore_a_new_name_and_a_new_spelling(hall, load):
    load("results", f"{HEAD},time / Ada,Bo,WLW,2020-05-13 14:30 / Cy,Bo,WW,")
    edit_player(entry=hall["Cy"], name="Cyrus", seed=None, full_name="", contact="")
    copy = restored(exported(hall.event), slug="copy")
    later = f"{HEAD},time / #2,#1,l w l,5/13/2020 2:30 PM / Cy,Bo,WW, / Ada,Cyrus,WW,"
    counts = load("results", later, "--new-rows", "--json", slug=copy.slug)
    assert counts == {"imported": 1, "already": 2}


@slow
def test_a_sheet_that_an_earlier_release_took_is_known_by_its_first_rows(hall, load):
    load("results", FIRST)
    hall.event.imported_files.update(sheet={})
    assert load("results", GROWN, "--new-rows", "--json") == {"imported": 1, "already": 1}


@slow
def test_two_sheets_pasted_together_are_both_known(hall, load):
    load("results", FIRST), load("results", f"{HEAD} / Bo,Cy,2-1")
    assert load("results", f"{GROWN} / Ada,Cy,WW", "--new-rows", "--json")["already"] == 2


@pytest.mark.parametrize(("what", "status"), [("results", "confirmed"), ("cards", "pending")])
def test_an_edited_row_is_listed_corrected_and_put_back(hall, load, what, status):
    load(what, GROWN)
    edited = f"{HEAD} / Ada,Bo,2-0 / Bo,Cy,0-2 / Ada,Cy,WW"
    with pytest.raises(CommandError, match="edited since: 3"):
        load(what, edited)
    assert "Row 3, Bo v Cy: Edited since it went in as Bo #2 v Cy #3, 2-1" in load(
        what, edited, "--new-rows"
    )
    load(what, edited, "--update")
    assert hall.matches == [f"{status} {result}" for result in ("0-2", "2-0", "WW")]
    undo(what)
    assert hall.matches == [f"{status} {result}" for result in ("2-0", "2-1", "WW")]
    undo(what), undo(what)
    assert (hall.matches, CardLine.objects.count()) == (["void"] * 3, 0)
    assert load(what, GROWN, "--json")["imported"] == 2


@slow
def test_an_edited_time_is_corrected_and_put_back(hall, load):
    configure(hall.event, timezone="Europe/Berlin")
    load("results", f"{HEAD},time / Ada,Bo,WW,43952.6042")
    load("results", f"{HEAD},time / Ada,Bo,WW,2020-05-01 6:30 PM GMT+2", "--update")
    assert hall.match().played_at == datetime(2020, 5, 1, 16, 30, tzinfo=UTC)
    undo()
    assert hall.match().played_at == datetime(2020, 5, 1, 12, 30, tzinfo=UTC)


@slow
def test_a_score_column_that_holds_results_is_the_result(hall, load):
    assert 'Took "Score" for the result' in load("results", "Player 1,Player 2,Score / Ada,Bo,2-1")
    assert hall.matches == ["confirmed 2-1"]


@slow
def test_undoing_lets_what_the_players_said_stand_again(hall, load):
    hall.phone("Ada Bo LL")
    load("results", GROWN)
    undo()
    assert hall.matches == ["pending LL", "void"]


@pytest.mark.parametrize("what", ["results", "cards"])
@slow
def test_an_import_whose_match_the_desk_has_changed_stays_whole(hall, load, what):
    load(what, GROWN)
    command("correct", "con", 2, "LL")
    before = hall.matches
    with pytest.raises(CommandError, match="Match 2 has been changed since"):
        undo(what)
    assert hall.matches == before


@pytest.mark.parametrize("what", ["results", "cards"])
@slow
def test_a_bracket_goes_back_until_it_has_been_played_on(db, load, what):
    hall = paired("single-elimination", confirmation="trust")
    before, semis = matches(hall.event, "players", "status"), f"{HEAD} / Ada,Di,WW / Bo,Cy,WW"
    load(what, f"{semis} / Ada,Bo,WW")
    undo(what)
    assert matches(hall.event, "players", "status") == before
    load(what, semis)
    hall.desk("Ada Bo WW")
    with pytest.raises(CommandError, match="Later matches have been played"):
        undo(what)


@slow
def test_a_swiss_round_that_was_paired_from_the_results_rests_on_them(db, load):
    hall = paired("swiss")
    load("results", HEAD + round_of(hall))
    command("pair", "con")
    with pytest.raises(CommandError, match="Round 2 has been paired since"):
        undo()


@slow
def test_undoing_takes_back_the_picks_that_came_with_a_result(fighters, load):
    paired("swiss-6", "Ada Bo")
    load("results", f"{HEAD},player_fighter,opponent_fighter / Ada,Bo,WW,Kith,Hammer")
    undo()
    assert set(Seat.objects.values_list("fighter_name", flat=True)) == {""}


@slow
def test_a_swiss_that_was_paired_on_paper_goes_in_a_round_at_a_time(db, load, tmp_path):
    command("create", "con", "--format", "swiss", "--set", "wins_needed=2")
    load("players", "name / Ada / Bo / Cy / Di")
    sheet = f"round,{HEAD} / 1,Ada,Bo,WW / 1,Cy,Di,WW / 2,Ada,Di,WW / 2,Bo,Cy,WW"
    for pairs, options in [("Ada,Bo\nCy,Di", ["--skip", "4-"]), ("Ada,Di\nBo,Cy", ["--new-rows"])]:
        with pytest.raises(CommandError, match=r"not paired.*pair --from"):
            load("results", sheet, "--new-rows")
        (file := tmp_path / "round.csv").write_text(f"player,opponent\n{pairs}")
        command("pair", "con", "--from", file)
        assert load("results", sheet, *options, "--json")["imported"] == 2


@slow
def test_a_sheet_of_tables_grows_is_corrected_and_is_undone(db, load):
    hall = PairedHall("tables", [f"P{n}" for n in range(8)], slug="con", wins_needed=1)
    one, two = (players for (players,) in matches(hall.event, "players"))
    load("results", f"table,result / 1,winner {one[0]}")
    grown = f"table,result / 1,winner {one[1]} / 2,winner {two[0]}"
    with pytest.raises(CommandError, match="--new-rows"):
        load("results", grown)
    assert "Row 2: This table's result went in as" in load("results", grown, "--new-rows")
    load("results", grown, "--update")
    assert matches(hall.event, "winner") == [(one[1],), (two[0],)]
    undo(), undo()
    assert matches(hall.event, "winner") == [(one[0],), (None,)]
