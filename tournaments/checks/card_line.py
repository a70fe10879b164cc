"""Reads a line of a paper card as a scorekeeper types it: `12wlw`, or `12 2-1 3` for meeting 3."""

import re
from dataclasses import dataclass

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _

_LINE = re.compile(r"#?(?P<badge>[0-9]{1,9})(?![0-9:-]) ?(?P<rest>.*)")
_MEETING = re.compile(r"(?P<result>.*[a-z]|.*[0-9] ?[-:] ?[0-9]+(?= )) ?(?P<meeting>[0-9]+)", re.I)


@dataclass(frozen=True)
class TypedLine:
    badge: int
    result: str
    meeting: str = ""


def read_typed_line(text: str) -> TypedLine:
    line = _LINE.fullmatch(" ".join(text.split()))
    if line is None:
        raise Refused(_("Start with the opponent's badge number, as in 12wlw or 12 2-1."))
    if numbered := _MEETING.fullmatch(line["rest"]):
        return TypedLine(int(line["badge"]), numbered["result"], numbered["meeting"])
    return TypedLine(int(line["badge"]), line["rest"])
