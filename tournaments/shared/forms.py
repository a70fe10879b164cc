"""Fields and forms that several features build on."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from brawlboard.core.errors import Refused
from brawlboard.forms import refusals_as_errors
from tournaments.codes import new_token

_DASH = re.compile(r"\s*[-‐‑‒–—−]\s*")
_SPAN = re.compile(r"([0-9]{0,9})(?:(-)([0-9]{0,9}))?")


@dataclass(frozen=True)
class Ranges:
    spans: tuple[tuple[int, int | None], ...]  # The first and last of each. None has no end.

    def __contains__(self, number: Any) -> bool:
        return any(
            first <= number and (last is None or number <= last) for first, last in self.spans
        )

    def __str__(self) -> str:
        return ", ".join(
            str(first) if first == last else f"{first}-{last or ''}" for first, last in self.spans
        )


EVERYTHING = Ranges(((0, None),))


def read_ranges(text: str) -> Ranges:
    plain = _DASH.sub("-", unicodedata.normalize("NFKC", text).replace("#", ""))
    parts = re.findall(r"[^\s,;]+", plain)
    return Ranges(tuple(map(_read_span, parts))) if parts else EVERYTHING


def _read_span(part: str) -> tuple[int, int | None]:
    found = _SPAN.fullmatch(part)
    if not found or part == "-":
        raise Refused(
            gettext('"%s" is not a number or a range. Write it like 3, 17-30.') % part[:30]
        )
    first = int(found[1] or 1)
    if not found[2]:
        return first, first
    last = int(found[3]) if found[3] else None
    if last is not None and last < first:
        raise Refused(gettext("%s runs backwards. Put the smaller number first.") % part)
    return first, last


class RangesField(forms.CharField):
    def __init__(self, label: Any, example: str) -> None:
        widget = forms.TextInput({"placeholder": example, "autocomplete": "off"})
        super().__init__(label=label, required=False, max_length=500, widget=widget)

    def clean(self, value: Any) -> Ranges:
        with refusals_as_errors():
            return read_ranges(super().clean(value))


ENCODINGS = [
    ("", _("Work it out")),
    ("utf-8", "UTF-8"),
    ("utf-16", "UTF-16"),
    ("windows-1252", _("Western European (Windows)")),
    ("mac-roman", _("Western European (Mac)")),
    ("windows-1250", _("Central European")),
    ("windows-1251", _("Cyrillic")),
    ("windows-1254", _("Turkish")),
    ("cp932", _("Japanese")),
    ("gb18030", _("Chinese")),
    ("cp949", _("Korean")),
]


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )
    encoding = forms.ChoiceField(
        label=_("Text encoding"),
        choices=ENCODINGS,
        required=False,
        help_text=_("Change this only if names come out garbled."),
    )


class OnceForm(forms.Form):
    """A form that is safe to send twice."""

    key = forms.CharField(max_length=64, initial=new_token, widget=forms.HiddenInput)

    @property
    def idempotency_key(self) -> str:
        """Covers what was said too, so that going back and sending something else is not lost."""
        return ascii(sorted(self.cleaned_data.items()))

    def renew_key(self) -> None:
        """After a refusal, so that the same words get a fresh hearing once things have changed."""
        self.data = {name: self.data[name] for name in self.data} | {"key": new_token()}


# A shared screen must not offer one player's code to the next.
UNREMEMBERED = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
