"""The options and the reply that the import commands share."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Container
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.files.reading import Reading, Spreadsheet, contents_of, read_sheet
from tournaments.files.rows import Row
from tournaments.imports.importer import Importer, ImportReport, ReportLine, RowChoices, RowFate
from tournaments.imports.wording import doubtful_cell, encoding_name
from tournaments.names import tidy_text
from tournaments.shared.commands import Reply
from tournaments.shared.forms import read_ranges

DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(["undo", "preview", "no_header", "update", "new_rows", "again"], False),
    **dict.fromkeys(["encoding", "skip", "keep"], ""),
    **{"column": [], "fix": []},
}


def add_import_arguments(parser: ArgumentParser, *, may_repeat: bool = False) -> None:
    what, add = parser.add_mutually_exclusive_group(required=True), parser.add_argument
    about = "xlsx, CSV of any kind, or - for standard input"
    what.add_argument("file", metavar="FILE", type=Path, nargs="?", help=about)
    what.add_argument("--undo", action="store_true", help="Take back the latest such import.")
    add("--encoding", default="", help="For text that is misread, as shift_jis.")
    about = "Say which column is which, by its heading or its number. COLUMN= ignores one."
    add("--column", action="append", default=[], metavar="COLUMN=HEADING", help=about)
    add("--no-header", action="store_true", help="The first row is not headings.")
    add("--preview", action="store_true", help="List what each row would do, and save nothing.")
    about = "Put a cell right, as 7:fighter=Hammer."
    add("--fix", action="append", default=[], metavar="ROW:COLUMN=VALUE", help=about)
    add("--skip", default="", metavar="ROWS", help="Leave these out, as 3,17-30.")
    add("--keep", default="", metavar="ROWS", help="Take these, though they would be left out.")
    add("--update", action="store_true", help="Apply what has changed since it was imported.")
    if may_repeat:
        which = parser.add_mutually_exclusive_group().add_argument
        which("--new-rows", action="store_true", help="Take only what a sheet has gained.")
        which("--again", action="store_true", help="Take a file that came before.")


def run_import(importer: Importer, given: Namespace) -> Reply:
    options = Namespace(**DEFAULTS | vars(given))
    if options.undo:
        undone = importer.undo()
        return Reply(_("Undone: %s") % undone.summary, {"undone": undone.summary})
    sheet = _read(importer, options)
    rows = _fixed(importer, sheet.rows, options.fix)
    choices = RowChoices(
        _rows_in(options.skip),
        _rows_in(options.keep),
        twice=_rows_in(options.keep),
        update=options.update,
        new_rows=options.new_rows or (options.preview and not options.again),
        again=options.again,
    )
    if options.preview:
        table = [_as_json(line) for line in importer.preview(rows, choices).lines]
        text = [_("Nothing was saved."), *_how_it_was_read(sheet, options)]
        return Reply("\n".join(text), {"rows": table}, table=table)
    report = importer.save(rows, choices)
    told = [_as_json(line) for line in report.lines if line.why and line.optional]
    text = [report.summary, *report.listed(len(rows)), *report.remarks, *_ways_on(report)]
    return Reply(
        "\n".join([*text, *_how_it_was_read(sheet, options)]),
        report.data | ({"rows": told} if told else {}),
    )


def _read(importer: Importer, options: Namespace) -> Spreadsheet:
    layout, columns = importer.layout, {}
    for pair in options.column:
        column, equals, heading = pair.partition("=")
        if not equals:
            raise Refused(_('Write a column as COLUMN=HEADING, not "%s".') % pair[:60])
        columns[layout.column_called(column)] = heading.strip()
    if str(options.file) == "-":
        data = contents_of(sys.stdin.buffer)
    else:
        with options.file.open("rb") as file:
            data = contents_of(file)
    reading = Reading(options.encoding, columns, has_header=not options.no_header)
    sheet = read_sheet(data, layout, reading, importer.hints())
    if problem := sheet.columns.problem:
        way_out = _(
            "Say which is which with --column COLUMN=HEADING, where COLUMN is one of %(columns)s. "
            "A heading may be a column's number, as --no-header --column %(first)s=1."
        )
        details = {"columns": ", ".join(layout.columns), "first": layout.required[0]}
        raise Refused(f"{problem} {way_out % details}")
    return sheet


def _fixed(importer: Importer, rows: list[Row], fixes: list[str]) -> list[Row]:
    cells: dict[int, dict[str, str]] = defaultdict(dict)
    for fix in fixes:
        if not (found := re.fullmatch(r"([0-9]{1,9}):([^=]+)=(.*)", fix)):
            raise Refused(_('Write a fix as ROW:COLUMN=VALUE, not "%s".') % fix[:60])
        cells[int(found[1])][importer.layout.column_called(found[2])] = tidy_text(found[3])
    for number in sorted(cells.keys() - {row.number for row in rows}):
        raise Refused(_("The file has no row %d to put right.") % number)
    return [row.fixed(cells.get(row.number, {})) for row in rows]


def _rows_in(text: str) -> Container[int]:
    return read_ranges(text) if text.strip(" ,;") else ()


def _as_json(line: ReportLine) -> dict[str, Any]:
    shown = {key: line.row[key] for key in ("name", "player", "opponent", "table") if line.row[key]}
    blank = dict.fromkeys(("name", "player", "opponent", "table"))
    outcome = {"fate": line.fate.value, "taken": line.taken, "why": line.why}
    return {"row": line.number} | blank | shown | outcome


def _ways_on(report: ImportReport) -> list[str]:
    passed = {line.fate for line in report.lines if line.optional and line.why and not line.taken}
    ways = []
    if passed & {RowFate.CHANGED, RowFate.REPEAT}:
        ways.append(_("What differs was not applied. To apply it, add --update, or --keep ROWS."))
    if RowFate.LEFT_OUT in passed:
        ways.append(_("To put a row back, add --keep ROWS."))
    return ways


def _how_it_was_read(sheet: Spreadsheet, options: Namespace) -> list[str]:
    """Whatever was a guess."""
    told = []
    for column in sheet.columns.guessed:
        remark = _('Took "%(heading)s" for the %(column)s. To change that, use --column.')
        told.append(remark % {"heading": sheet.columns.labels[column], "column": column})
    if not options.encoding and (sample := doubtful_cell(sheet)):
        remark = _(
            'Read as %(encoding)s, in which row %(row)d has "%(text)s". If that is garbled, take '
            "it back with --undo, and give --encoding mac-roman or --encoding windows-1252."
        )
        told.append(remark % (sample | {"encoding": encoding_name(sheet.encoding)}))
    return told
