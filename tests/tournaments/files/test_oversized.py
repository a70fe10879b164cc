import io

import pytest

from brawlboard.core.errors import Refused
from tests import oversized
from tournaments.files import workbook
from tournaments.files.reading import PLAYERS, read_rows
from tournaments.files.workbook import read_sheets


def names(content):
    return [row["name"] for row in read_rows(io.BytesIO(content), PLAYERS)]


@pytest.mark.parametrize(
    ("make", "count", "said"),
    [
        (oversized.with_rows, 210_000, "too many rows"),
        (oversized.with_strings, 500_001, "500,000 texts"),
        (oversized.with_styles, 600_000, "formatting"),
        (oversized.with_cells_in_one_row, 700_000, "formatting"),
    ],
)
def test_a_workbook_over_a_limit_is_refused_before_it_is_parsed(make, count, said, monkeypatch):
    content = make(count)
    monkeypatch.delattr("openpyxl.load_workbook")

    with pytest.raises(Refused, match=said):
        names(content)


def test_blank_rows_at_the_end_of_a_workbook_are_not_read(monkeypatch):
    monkeypatch.setattr(workbook, "CHUNK_BYTES", 1000)
    content = oversized.with_blank_rows(5000)

    assert names(content) == ["Ada"]
    assert len(list(read_sheets(content)[0])) < 100


@pytest.mark.parametrize("chunk_bytes", [40, 1000])
def test_a_name_below_many_blank_rows_is_still_found(chunk_bytes, monkeypatch):
    monkeypatch.setattr(workbook, "CHUNK_BYTES", chunk_bytes)
    last = '<row r="503"><c r="A503" t="inlineStr"><is><t>Bo</t></is></c></row>'

    assert names(oversized.with_blank_rows(500, then=last)) == ["Ada", "Bo"]


def test_a_million_blank_rows_at_the_end_of_a_text_file_make_no_difference():
    assert names(b"name,fighter\r\nAda,\r\n" + b",\r\n" * 1_000_000) == ["Ada"]
