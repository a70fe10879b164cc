"""Reads JSON into values that both databases can store and any page can show."""

import json
import math
import re
from typing import Any

# JSON can spell a null and half of a surrogate pair, which PostgreSQL and UTF-8 cannot hold. An
# escaped backslash and a whole pair are matched too, so that they can be passed over.
_UNSTORABLE = re.compile(
    r"(?P<fine>\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..)|\\u0000|\\u[dD][89a-fA-F][0-9a-fA-F]{2}"
)


def mend_escapes(source: str) -> str:
    """The same JSON, without the characters that cannot be stored."""
    if "\\u" not in source:
        return source
    return _UNSTORABLE.sub(lambda found: found["fine"] or "", source)


def load_storable(content: bytes) -> Any:
    """Raises what `json.loads` does, and ValueError for a number that is not finite."""
    source = mend_escapes(content.decode(json.detect_encoding(content)))
    return json.loads(source, parse_float=_finite, parse_constant=_finite)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number
