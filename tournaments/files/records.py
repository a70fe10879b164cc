"""A game record that arrives as a file. The referee judges what it says."""

import json
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_BODY_BYTES


def read_record(data: bytes) -> Any:
    if len(data) > MAX_BODY_BYTES:
        raise Refused(_("A game record can be at most 1 MB."))
    try:
        return json.loads(data, parse_constant=int)  # `int` refuses NaN and Infinity.
    except (ValueError, RecursionError) as error:
        raise Refused(_("That file is not one game record in JSON: %s") % error) from None
