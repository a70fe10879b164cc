"""The import screen: choose a file, see and put right its rows, save them, and undo that."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.files.reading import Spreadsheet
from tournaments.files.rows import is_error
from tournaments.imports.drafts import ImportDraft
from tournaments.imports.forms import ReadingForm, SourceForm
from tournaments.imports.importer import (
    Importer,
    ImportReport,
    ReportLine,
    RowChoices,
    RowFate,
    in_ranges,
)
from tournaments.imports.wording import doubtful_cell, encoding_name, label_of
from tournaments.models import Event
from tournaments.shared.access import DeskRequest
from tournaments.shared.pages import number_in, posted, refusals_as_messages, refusals_on

ROWS_SHOWN = 500
ROWS_IN_A_MESSAGE = 10
WHO = ("name", "player", "opponent", "table")
UNSHOWN = ("first_name", "last_name", "status")


@dataclass(frozen=True)
class Fix:
    name: str
    label: str
    value: str
    suggestions: list[str]


@dataclass
class ImportScreen:
    request: DeskRequest
    importer: Importer
    start: str  # The addresses of the screen itself,
    finish: str  # of where its preview is sent,
    then: str  # and of the page that shows what was imported.
    template: str = "tournaments/imports/choose.html"

    def respond(self, **context: Any) -> HttpResponse:
        sent = self.request.POST
        if "undo" in sent:
            with refusals_as_messages(self.request):
                undone = self.importer.undo(number_in(sent, "undo") or 0)
                messages.success(self.request, _("Undone: %s") % undone.summary)
            return redirect(self.start)
        if "rows" in sent:
            with refusals_as_messages(self.request):
                return self._go_on(ImportDraft.unpacked(str(sent["rows"])))
            return redirect(self.start)
        form = SourceForm(may_repeat=self.importer.may_repeat, **posted(self.request))
        if form.is_valid():
            with refusals_on(form):
                return self._begin(form.draft)
        return self.choose(form, **context)

    def choose(self, form: SourceForm | None = None, **context: Any) -> HttpResponse:
        form = form or SourceForm(may_repeat=self.importer.may_repeat)
        return self._render(self.template, form=form, latest=self.importer.latest(), **context)

    def _begin(self, draft: ImportDraft) -> HttpResponse:
        importer, told = self.importer, ""
        sheet = draft.read(importer)
        if draft.recall(self.request.user, importer.kind, sheet.columns):
            sheet, told = draft.read(importer), "remembered"
        if sheet.columns.problem:
            draft.has_header = not self._starts_with_a_row(sheet)
            return self._preview(draft, draft.read(importer))
        if importer.previews_always or "preview" in self.request.POST:
            return self._preview(draft, sheet, told=told)
        try:
            report = importer.save(sheet.rows, RowChoices(again=draft.again or None))
        except Refused as refusal:
            return self._preview(draft, sheet, refusal.on_screen, told)
        return self._done(report, report.listed(ROWS_IN_A_MESSAGE))

    def _starts_with_a_row(self, sheet: Spreadsheet) -> bool:
        """As a pasted list of names does."""
        columns, cells, hints = sheet.columns, sheet.columns.header.cells, self.importer.hints()
        if columns.layout.locate(cells):
            return False
        if len(cells) == 1:
            return not cells[0].strip().endswith(("?", ":"))
        return any(looks_right(cell.strip()) for looks_right in hints.values() for cell in cells)

    def _go_on(self, draft: ImportDraft) -> HttpResponse:
        sent = self.request.POST
        is_reread = draft.read_form(sent)
        try:
            sheet = draft.read(self.importer)
        except Refused as refusal:
            return self._preview(draft, None, refusal.on_screen)
        if "preview" in sent or "use" in sent or sheet.columns.problem:
            return self._preview(draft, sheet)
        if is_reread:
            return self._preview(draft, sheet, told="reread")
        choices = replace(draft.choices, skip={*draft.skip, *draft.wrong})
        try:
            report = self.importer.save(draft.rows(sheet), choices)
        except Refused:
            return self._preview(draft, sheet, told="refused")
        draft.remember(self.request.user, self.importer.kind)
        wrong = _("Rows that were wrong, and left out: %s.") % in_ranges(draft.wrong)
        return self._done(report, [wrong] if draft.wrong else [])

    def _done(self, report: ImportReport, remarks: list[str]) -> HttpResponse:
        way_back = _("The import page can undo this.") if report.done else ""
        messages.success(self.request, f"{report.summary} {way_back}".strip())
        if remarks := [*remarks, *report.remarks]:
            messages.warning(self.request, " ".join(remarks))
        return redirect(self.then)

    def _preview(
        self, draft: ImportDraft, sheet: Spreadsheet | None, problem: str = "", told: str = ""
    ) -> HttpResponse:
        importer, report = self.importer, None
        if sheet and sheet.columns.problem:
            guesses = sheet.columns.suggestions().items()
            if guesses := {
                key: label for key, label in guesses if key not in draft.columns
            }.items():
                draft.columns |= guesses
                sheet, told = draft.read(importer), "guessed"
        if sheet and sheet.columns.problem:
            problem = f"{sheet.columns.problem} {_('Say below which column is which.')}"
        elif sheet:
            try:
                report = importer.preview(draft.rows(sheet), draft.choices)
            except Refused as refusal:
                problem = refusal.on_screen
        lines = report.lines if report else []
        order = list(RowFate)
        shown = sorted(
            lines,
            key=lambda line: (
                line.fate != RowFate.WRONG,
                not line.row.unfixed,
                order.index(line.fate),
            ),
        )[:ROWS_SHOWN]
        columns = [column for column in importer.layout.columns if column not in importer.ignores]
        form = ReadingForm(draft, sheet, columns)
        rows = [self._row(line, draft, columns) for line in shown]
        draft.fields = {
            **{name: value for name, value in form.initial.items() if isinstance(value, str)},
            **{fix.name: fix.value for row in rows for fix in row["fixes"]},
        }
        draft.ticked = [line.number for line in shown if line.optional and line.taken]
        draft.unticked = [line.number for line in shown if line.optional and not line.taken]
        draft.wrong = [line.number for line in lines if line.fate == RowFate.WRONG]
        draft.already = [line.number for line in shown if line.fate == RowFate.ALREADY]
        form.initial["rows"] = draft.packed()
        return self._render(
            "tournaments/imports/preview.html",
            form=form,
            problem=problem,
            told=told
            or ("guessed" if sheet and sheet.columns.guessed and not draft.columns else ""),
            report=report,
            rows=rows,
            unshown=len(lines) - len(shown),
            counts={fate.value: n for fate, n in Counter(line.fate for line in lines).items()},
            repeats=[line for line in shown if line.fate == RowFate.REPEAT],
            has_badges=any(line.badge is not None for line in lines),
            encoding=encoding_name(sheet.encoding)
            if sheet and "encoding" in form.fields and sheet.encoding
            else "",
            in_doubt=sheet and doubtful_cell(sheet),
        )

    def _row(self, line: ReportLine, draft: ImportDraft, columns: list[str]) -> dict[str, Any]:
        row = line.row
        own = [
            each for each in columns if each in row.cells or each in self.importer.layout.required
        ]
        own = [column for column in own if column not in UNSHOWN]
        fixes = {
            column: Fix(f"fix-{row.number}-{column}", label_of(column), row[column], [])
            for column in draft.fixes.get(str(row.number), ())
        }
        if line.fate == RowFate.WRONG:
            fixes |= self._fixes(
                line, [column for column in columns if column in own or is_error(row[column])]
            )
        elif line.fate == RowFate.REPEAT:
            fixes["badge"] = Fix(f"fix-{row.number}-badge", label_of("badge"), row["badge"], [])
        rest = [column for column in own if column not in (*WHO, "badge") and row[column]]
        return {
            "line": line,
            "who": [row[column] for column in WHO if row[column]],
            "details": [(label_of(c), row[c]) for c in rest if row[c] != row["name"]],
            "fixes": list(fixes.values()),
        }

    def _fixes(self, line: ReportLine, columns: list[str]) -> dict[str, Fix]:
        """For the cells that seem to be at fault, or else for them all."""
        row, importer = line.row, self.importer
        offered = {column: importer.suggest(column, row[column]) for column in columns}
        at_fault = [
            column
            for column in columns
            if offered[column]
            or is_error(row[column])
            or (
                f'"{row[column][:20]}' in line.why
                if row[column]
                else column in importer.layout.required
            )
        ]
        return {
            column: Fix(
                f"fix-{row.number}-{column}", label_of(column), row[column], offered[column]
            )
            for column in at_fault or columns
        }

    def _render(self, template: str, **context: Any) -> HttpResponse:
        importer = self.importer
        if isinstance(importer.place, Event):
            context |= {"event": importer.place, "base": "tournaments/shared/desk_base.html"}
        else:
            context |= {"series": importer.place, "base": "tournaments/series/desk/base.html"}
        context |= {"screen": self, "importer": importer, "title": _(importer.title)}
        return render(self.request, template, context)
