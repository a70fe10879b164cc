import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from brawlboard.core.errors import Refused
from tournaments.files.reading import PLAYERS, RESULTS, read_rows
from tournaments.files.rows import read_number
from tournaments.formats.outcome import read_outcome

CLEAN = 'name,fighter\nZoë,Avis\n"Kim, Alex",Kith\n'
PEOPLE = [("Zoë", "Avis"), ("Kim, Alex", "Kith")]


def people_in(data, **options):
    rows = read_rows(io.BytesIO(data), PLAYERS, **options)
    return [(row["name"], row["fighter"]) for row in rows]


def xlsx(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_each_encoding_gives_the_same_names(encoding):
    assert people_in(CLEAN.encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "name;fighter\r\nZoë;Avis\r\nKim, Alex;Kith",
        "name\tfighter\rZoë\tAvis\rKim, Alex\tKith\r",
        "```csv\nname;fighter\nZoë;Avis\nKim, Alex;Kith\nTotal;2\n```",
        "name;fighter\n\x1b[1;32mZoë\x1b[0m;Avis\nKim, Alex;Kith",
        "sep=;\nname;fighter\nZoë;Avis\nKim, Alex;Kith",
        'Sign-ups, Friday\n\n NAME , Fighter ,\nZoë ,Avis,paid\n,,\n\n"Kim, Alex", "Kith",\n',
        'Notes,Button,Player Name\n"two\nlines",Avis,Zoe\u0308\n,Kith,"Kim,\u00a0Alex"',
        'name,fighter\nZoë,Avis\nname,fighter\n"Kim, Alex",Kith',
        'Name:,Spring Con\nDate:,Friday\nName:,Fighter:\nZoë,Avis\n"Kim, Alex",Kith',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert people_in(text.encode()) == PEOPLE


def test_a_single_column_keeps_the_commas_in_its_names():
    assert people_in(b'name\nKim, Alex\n"Lee, Bo"') == [("Kim, Alex", ""), ("Lee, Bo", "")]


def test_a_workbook_is_read_from_the_first_sheet_with_the_columns():
    data = xlsx(
        [["Read me"]], [["Sign-ups"], [], ["Name", "Fighter", "Badge"], ["Zoë", "Avis", 12.0]]
    )
    [row] = read_rows(io.BytesIO(data), PLAYERS)
    assert (row.number, row["name"], row["badge"]) == (4, "Zoë", "12")


def test_a_date_cell_reaches_the_check_as_a_date():
    data = xlsx([["player", "opponent", "result"], ["Ada", "Bo", datetime(2026, 2, 1)]])
    with pytest.raises(Refused, match="is a date"):
        read_outcome(read_rows(io.BytesIO(data), RESULTS)[0]["result"])


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (1, ["1", "01", "1.0", "1,00", "1.0000", "1E+00", "1.00E+00", "1,0e0", "１"]),
        (120, ["120.0", "1.2E+02", "1.20E+02"]),
        (1234, ["1,234", "1.234", "1'234", "1 234", "1,234.00", "1.234,0", "1.234E+03"]),
    ],
)
def test_a_whole_number_is_read_however_a_spreadsheet_wrote_it(number, spellings):
    assert {read_number(text, "badge", 9999) for text in spellings} == {number}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "whole number") for text in ["1.5", "0.001", "1E-01", "-1", "NaN", "1E+999", "²"]),
        ("9" * 18 + "E+9", "whole number"),
        ("1.23E+03", "rounded by a spreadsheet"),
    ],
)
def test_a_number_that_is_not_whole_or_has_lost_digits_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        read_number(text, "badge", 9999)


def test_the_encoding_can_be_named():
    assert people_in("name\n田中".encode("shift_jis"), encoding="shift_jis") == [("田中", "")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ada,Avis\nBo,Kith", "no header row with the column name"),
        (b"name\nA\x00\x01\x02 and so on and on", "not text"),
        (b"name\nA\x00\n", "Row 2 holds a NUL"),
        (b"name,fighter\r\nAda,Avis\r\nB\x00o,Kith\r\n", "Row 3 holds a NUL"),
        *(
            ("name\nZoë\nB\0o\n".encode(encoding), "Row 3 holds a NUL")
            for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-be")
        ),
        (b'name,fighter\n"Ada,Avis\nBo,Kith', "Row 2 has a quotation mark"),
        (b'Sign-ups;"Friday\nname;fighter\nAda;Avis', "Row 1 has a quotation mark"),
        (b"a," * 100_000, "no header row with the column name"),
        (b"a," * 2**20, "Row 1 is too wide"),
        (b"name\r\nAda\r\n" + b"a;" * 2**20, "Row 3 is too wide"),
        (b"name,fighter\nKim, Alex,Kith", "Row 2 has more cells"),
        (b"name,fighter,Name\nAda,Avis,Bo", "two columns called"),
        (b"PK\x03\x04 cut short", "not an xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (b"name\n" + b"A\n" * 200_001, "limit is 200,000"),
        (b"name\n".ljust(20 * 2**20 + 1), "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        people_in(data)


def test_a_workbook_that_unpacks_too_far_is_refused_unread(monkeypatch):
    monkeypatch.setattr("brawlboard.core.limits.MAX_UNZIPPED_BYTES", 2**20)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2**21))
    with pytest.raises(Refused, match="unpacks to more"):
        people_in(data.getvalue())


def test_a_file_that_is_not_in_the_encoding_given_is_refused_with_its_row():
    with pytest.raises(Refused, match="Row 3 cannot be decoded as UTF-8"):
        read_rows(io.BytesIO("name\nÇağrı\n".encode() + b"B\xff"), PLAYERS, encoding="utf-8")


def test_excel_for_macs_own_encoding_is_read():
    rows = read_rows(io.BytesIO("name\rZoë Müller\rRené Côté".encode("mac-roman")), PLAYERS)
    assert [row["name"] for row in rows] == ["Zoë Müller", "René Côté"]


@pytest.mark.parametrize("heading", ["Nickname", "Nick name", "GamerTag", "Handle"])
def test_a_nickname_is_the_public_name_and_the_full_name_is_kept_apart(heading):
    file = io.BytesIO(f"Full name,{heading}\nAda Quill,Quill\nBo Reed,\n".encode())
    names = [(row["name"], row["full_name"]) for row in read_rows(file, PLAYERS)]
    assert names == [("Quill", "Ada Quill"), ("Bo Reed", "Bo Reed")]
