"""Saying that one is looking for a fight."""

from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, Refused
from tournaments.models import Entry
from tournaments.names import tidy_text
from tournaments.services.roster import changing_entry

MAX_WHEREABOUTS_LENGTH = 80


def set_availability(*, entry: Entry, is_open: bool, whereabouts: str = "") -> None:
    """Not logged: where somebody stood is no part of the event's record, or of a public page."""
    whereabouts = tidy_text(whereabouts) if is_open else ""
    if len(whereabouts) > MAX_WHEREABOUTS_LENGTH:
        raise Refused(_("Say where you are in at most %d characters.") % MAX_WHEREABOUTS_LENGTH)
    with changing_entry(entry) as entry:
        if is_open and not entry.active:
            raise Conflict(_("%s has dropped out. The desk can reinstate them.") % entry.name)
        entry.open_to_challenges, entry.whereabouts = is_open, whereabouts
        entry.save(update_fields=["open_to_challenges", "whereabouts"])
