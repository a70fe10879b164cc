import codecs
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from brawlboard.forms import refusals_as_errors
from tournaments.files.reading import Spreadsheet, contents_of
from tournaments.imports.drafts import ImportDraft
from tournaments.imports.wording import label_of
from tournaments.shared.forms import ENCODINGS, UploadForm

AGAIN = _("Import it even if it came before")


class SourceForm(UploadForm):
    text = forms.CharField(
        label=_("Or paste the rows"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        help_text=_("Copied from a spreadsheet, or typed with commas."),
    )
    again = forms.BooleanField(label=AGAIN, required=False)

    def __init__(self, *, may_repeat: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["file"].required = False
        self.order_fields(["file", "text"])
        if not may_repeat:
            del self.fields["again"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        if bool(given["file"]) == bool(given["text"].strip()):
            raise forms.ValidationError(_("Choose a file or paste some rows, but not both."))
        if given["file"]:
            with refusals_as_errors():
                self.draft = ImportDraft(contents_of(given["file"]), encoding=given["encoding"])
        else:
            self.draft = ImportDraft(given["text"].encode(), pasted=True, encoding="utf-8")
        self.draft.again = given.get("again", False)
        return given


class ReadingForm(forms.Form):
    """How the file is read. It is only drawn: `ImportDraft.read_form` takes the answers."""

    rows = forms.CharField(widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label=_("Text encoding"),
        choices=ENCODINGS,
        required=False,
        help_text=_("Change this only if names come out garbled."),
    )
    no_header = forms.BooleanField(label=_("The first row is not headings"), required=False)
    again = forms.BooleanField(label=AGAIN, required=False)

    def __init__(self, draft: ImportDraft, sheet: Spreadsheet | None, columns: list[str]) -> None:
        super().__init__(initial={"no_header": not draft.has_header, "again": draft.again})
        if draft.pasted or (sheet and not sheet.encoding):
            del self.fields["encoding"]
        else:
            self.initial["encoding"] = draft.encoding or (_listed(sheet.encoding) if sheet else "")
        if sheet is None:
            return
        header, choices = sheet.columns.header, [("", str(_("None")))]
        for place, heading in enumerate(header.cells):
            if (values := header.values(place)) or heading.strip():
                name = heading.strip()[:60] or _("Column %d") % (place + 1)
                choices.append(
                    (header.label(place), f"{name} ({values[0][:24]})" if values else name)
                )
        for column in columns:
            field = forms.ChoiceField(label=label_of(column), choices=choices, required=False)
            self.fields[f"column-{column}"] = field
            self.initial[f"column-{column}"] = sheet.columns.labels.get(column, "")

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("column-")]


def _listed(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return next((k for k, _label in ENCODINGS if k and name.startswith(codecs.lookup(k).name)), "")
