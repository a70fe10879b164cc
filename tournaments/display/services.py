"""Telling the hall something."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import MAX_ANNOUNCEMENTS
from tournaments.models import Announcement, Event
from tournaments.models.events import MAX_ANNOUNCEMENT_LENGTH
from tournaments.names import tidy_text
from tournaments.shared.journal import Actor, changing, write_log


def announce(*, event: Event, text: str, by: Actor) -> Announcement:
    """The log leaves the words out, since they may name a player who is later anonymized."""
    text = tidy_text(text)
    if not 0 < len(text) <= MAX_ANNOUNCEMENT_LENGTH:
        raise Refused(_("An announcement takes 1 to %d characters.") % MAX_ANNOUNCEMENT_LENGTH)
    with changing(event, even_if_finished=True) as event:
        if same := event.announcements.filter(text=text).first():
            return same  # A double click or a retry.
        if event.announcements.count() >= MAX_ANNOUNCEMENTS:
            raise Conflict(_("%d announcements are up. Take one down first.") % MAX_ANNOUNCEMENTS)
        write_log(event, gettext_noop("Made an announcement"), by=by)
        return event.announcements.create(text=text)


def take_down(*, event: Event, announcement_id: int, by: Actor) -> None:
    with changing(event, even_if_finished=True) as event:
        if announcement := event.announcements.filter(pk=announcement_id).first():
            announcement.delete()
            write_log(event, gettext_noop("Took an announcement down"), by=by)
