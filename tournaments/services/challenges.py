"""Saying that one is looking for a fight."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.models import Entry
from tournaments.names import tidy_text
from tournaments.services.journal import write_log
from tournaments.services.roster import changing_entry

MAX_WHEREABOUTS_LENGTH = 80


def set_availability(*, entry: Entry, is_open: bool, whereabouts: str = "") -> None:
    """The log leaves out the whereabouts, which are no part of the event's record."""
    whereabouts = tidy_text(whereabouts) if is_open else ""
    if len(whereabouts) > MAX_WHEREABOUTS_LENGTH:
        raise Refused(_("Say where you are in at most %d characters.") % MAX_WHEREABOUTS_LENGTH)
    with changing_entry(entry) as entry:
        if is_open and not entry.active:
            raise Conflict(_("%s has dropped out. The desk can reinstate them.") % entry.name)
        entry.open_to_challenges, entry.whereabouts = is_open, whereabouts
        entry.save(update_fields=["open_to_challenges", "whereabouts"])
        message = gettext_noop("Looked for a fight") if is_open else gettext_noop("Took a break")
        write_log(entry.event, message, by=entry, entry=entry)
