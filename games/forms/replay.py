"""Takes a game record that is pasted or uploaded."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class RecordForm(forms.Form):
    """Cleans to the first `record`, its `text`, and whether the sender `has_more`."""

    text = forms.CharField(
        label=_("Paste a game record"),
        required=False,
        widget=forms.Textarea({"rows": 5, "class": "mono", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_("JSON or JSON Lines, up to 1 MB. Nothing is saved."),
    )

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        text = self._uploaded_text() or self.cleaned_data["text"].lstrip("\ufeff")
        if not text:
            raise forms.ValidationError(_("Paste a record, or choose a file."))
        try:
            record, end = json.JSONDecoder().raw_decode(text)
        except json.JSONDecodeError as error:
            message = _("That is not JSON: it goes wrong at line %(line)d, column %(column)d.")
            where = {"line": error.lineno, "column": error.colno}
            raise forms.ValidationError(message % where) from None
        except (RecursionError, ValueError):
            message = _("That is nested too deeply, or has too long a number, to be a record.")
            raise forms.ValidationError(message) from None
        return {"record": record, "text": text[:end], "has_more": end < len(text)}

    def _uploaded_text(self) -> str:
        upload = self.cleaned_data["file"]
        content: bytes = upload.read() if upload else b""
        try:
            return content.decode(json.detect_encoding(content)).strip()
        except UnicodeDecodeError:
            raise forms.ValidationError(_("That file is not text in UTF-8 or UTF-16.")) from None
