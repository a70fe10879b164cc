"""Numbers as a print dialog takes them: `3, 17-30, 45-`."""

import re
import unicodedata
from dataclasses import dataclass

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _

_DASH = re.compile(r"\s*[-‐‑‒–—−]\s*")
_SPAN = re.compile(r"([0-9]{0,9})(?:(-)([0-9]{0,9}))?")


@dataclass(frozen=True)
class Ranges:
    spans: tuple[tuple[int, int | None], ...]  # The first and last of each. None has no end.

    def __contains__(self, number: int) -> bool:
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
        raise Refused(_('"%s" is not a number or a range. Write it like 3, 17-30.') % part[:30])
    first = int(found[1] or 1)
    if not found[2]:
        return first, first
    last = int(found[3]) if found[3] else None
    if last is not None and last < first:
        raise Refused(_("%s runs backwards. Put the smaller number first.") % part)
    return first, last
