"""The formats, in plain Python. A new one is a file here and a line in this list."""

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from tournaments.formats.base import Format
from tournaments.formats.free_for_all import FreeForAll

FORMATS: dict[str, Format] = {
    each.id: each
    for each in [
        FreeForAll(),
    ]
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        details = {"name": name[:40], "known": ", ".join(FORMATS)}
        raise Refused(_('There is no format "%(name)s". Choose from %(known)s.') % details)
    return FORMATS[name]
