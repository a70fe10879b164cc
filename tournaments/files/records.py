"""A game record that arrives as a file. The referee judges what it says."""

from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_BODY_BYTES
from brawlboard.core.storable import load_storable


def read_record(data: bytes) -> Any:
    if len(data) > MAX_BODY_BYTES:
        raise Refused(_("A game record can be at most 1 MB."))
    try:
        return load_storable(data)
    except (ValueError, RecursionError) as error:
        raise Refused(_("That file is not one game record in JSON: %s") % error) from None
