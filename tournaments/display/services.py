"""Telling the hall something, and honouring somebody before it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from brawlboard.core.limits import MAX_ANNOUNCEMENTS
from tournaments.models import Announcement, Award, Entry, Event
from tournaments.models.awards import MAX_TITLE_LENGTH
from tournaments.models.events import MAX_ANNOUNCEMENT_LENGTH
from tournaments.names import tidy_text
from tournaments.shared.journal import Actor, changing, changing_entry, write_log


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


def give_award(*, entry: Entry, title: str, by: Actor) -> Award:
    """The log leaves the title out, as it does an announcement's words."""
    title = tidy_text(title)
    if not 0 < len(title) <= MAX_TITLE_LENGTH:
        raise Refused(_("An award's title takes 1 to %d characters.") % MAX_TITLE_LENGTH)
    with changing_entry(entry, even_if_finished=True) as entry:
        if same := entry.awards.filter(title=title).first():
            return same
        write_log(entry.event, gettext_noop("Gave an award"), by=by, entry=entry)
        return entry.awards.create(title=title)


def take_back_award(*, event: Event, award_id: int, by: Actor) -> None:
    with changing(event, even_if_finished=True) as event:
        if award := Award.objects.filter(entry__event=event, pk=award_id).first():
            award.delete()
            write_log(event, gettext_noop("Took an award back"), by=by, entry=award.entry)
