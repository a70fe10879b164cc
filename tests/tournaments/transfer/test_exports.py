import csv
import io
import json

import openpyxl
import pytest

from tests.factories import EntryFactory, EventFactory
from tests.hall import event_of
from tests.tournaments.doings import enter, matches, report, standings
from tournaments.files.reading import PLAYERS, RESULTS, read_rows
from tournaments.imports.importer import RowChoices
from tournaments.players.services.joining import import_players
from tournaments.results.services.result_files import ResultImporter, import_results
from tournaments.results.services.rulings import void_match
from tournaments.transfer.queries import export_file

NAMES = ["Zoë", "Çağrı", "林美玲", "نور", "=1+1", "@Sum", "-Dash", "'=quoted", 'Kim, "Alex"']


@pytest.fixture
def event(db):
    event = EventFactory()
    first, *others = [EntryFactory(event=event, name=name) for name in NAMES]
    for other in others:
        enter(first, other, "2-1")
    return event


def test_names_are_text_cells_in_a_workbook(event):
    sheet = openpyxl.load_workbook(io.BytesIO(export_file(event, "standings", "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [(n, "s") for n in NAMES]


def test_no_name_in_a_csv_can_run_as_a_formula(event):
    rows = csv.DictReader(io.StringIO(export_file(event, "standings", "csv").decode("utf-8-sig")))
    assert [row["name"] for row in rows][3:7] == ["نور", "'=1+1", "'@Sum", "'-Dash"]


def test_json_has_the_names_as_they_are_and_nothing_private(event):
    text = export_file(event, "standings", "json").decode()
    assert [row["name"] for row in json.loads(text)["standings"]] == NAMES
    assert not any(entry.token in text for entry in event.entries.all())


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_exports_import_into_another_event_unchanged(event, kind):
    def rows(what, layout):
        return read_rows(io.BytesIO(export_file(event, what, kind)), layout)

    copy = EventFactory()
    import_players(event=copy, rows=rows("standings", PLAYERS))
    import_results(event=copy, rows=rows("matches", RESULTS))
    assert standings(copy, "name", "average") == standings(event, "name", "average")
    assert matches(copy, "result", "time") == matches(event, "result", "time")


def test_averages_and_times_can_be_calculated_with_in_a_workbook(event):
    def first(what, heading):
        sheet = openpyxl.load_workbook(io.BytesIO(export_file(event, what, "xlsx"))).active
        return next(column[1].value for column in sheet.columns if column[0].value == heading)

    event.timezone = "America/Chicago"
    played = event.matches.first().played_at.astimezone(event.zone)
    assert first("standings", "average") == 0.667
    assert first("matches", "time") == played.replace(tzinfo=None, microsecond=0)
    assert ",.667," in export_file(event, "standings", "csv").decode()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_exported_matches_that_do_not_count_are_left_out_and_listed(db, kind):
    event, copy = event_of(["Ada", "Bo", "Cy"]), event_of(["Ada", "Bo", "Cy"])
    ada, bo, cy = event.entries.order_by("badge")
    enter(ada, bo, "WW")
    report(bo, cy, "WW")
    void_match(match=enter(ada, cy, "LL"))

    rows = read_rows(io.BytesIO(export_file(event, "matches", kind)), RESULTS)
    summary = ResultImporter(copy).save(rows, RowChoices()).summary

    assert matches(copy, "players", "status") == [(["Ada", "Bo"], "confirmed")]
    assert summary.endswith("left out: row 3 (Bo v Cy, pending); row 4 (Ada v Cy, void).")


def test_people_get_readable_headings_and_scripts_keep_their_columns(db, client, desk_of):
    event = event_of(4, "swiss")
    enter(*event.matches.first().players, "2-1")
    address = f"{desk_of(event)}/download"

    def lines(file):
        return client.get(f"{address}/{file}").content.decode("utf-8-sig").splitlines()

    assert lines("standings.csv")[0].startswith("rank,name,badge,fighter,matches_won,")
    headings, first, *_rest = lines("standings.csv?headings=readable")
    assert headings.startswith("Rank,Name,Badge,Fighter,Matches won,")
    assert "_" not in headings
    assert ",66.67%," in first
    sheet = openpyxl.load_workbook(io.BytesIO(client.get(f"{address}/standings.xlsx").content))
    rate = next(cells[1] for cells in sheet.active.columns if cells[0].value == "Round wins")
    assert (rate.value, rate.number_format) == (pytest.approx(2 / 3), "0.00%")
    assert ",2-1," in lines("matches.csv")[1]
    assert ",2–1," in lines("matches.csv?headings=readable")[1]  # Which no sheet takes for a date.


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_readable_sheet_still_imports(event, kind):
    def rows(what, layout):
        return read_rows(io.BytesIO(export_file(event, what, kind, readable=True)), layout)

    event.timezone = "America/Chicago"
    copy = EventFactory(timezone=event.timezone)
    import_players(event=copy, rows=rows("standings", PLAYERS))
    import_results(event=copy, rows=rows("matches", RESULTS))
    assert standings(copy, "name", "average") == standings(event, "name", "average")
    assert matches(copy, "result", "time") == matches(event, "result", "time")


@pytest.mark.parametrize(
    ("played", "shown"),
    [
        ("2027-05-01T19:30Z", "2027-05-01 14:30:00"),
        ("2027-11-07T06:30Z", "2027-11-07 01:30:00-05:00"),
        ("2027-11-07T07:30Z", "2027-11-07 01:30:00-06:00"),
    ],
)
def test_a_readable_time_names_its_offset_only_in_an_hour_that_repeats(event, played, shown):
    event.timezone = "America/Chicago"
    event.matches.update(played_at=played)
    assert export_file(event, "matches", "csv", readable=True).decode().endswith(f",{shown}\r\n")
