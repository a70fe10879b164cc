"""Putting pictures on badges."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Refused
from tournaments.files.pictures import redraw
from tournaments.models import Art, Entry, Event
from tournaments.paper.queries import fighters_in
from tournaments.shared.journal import Actor, changing, write_log


def set_player_art(*, entry: Entry, content: bytes, name: str, by: Actor) -> Art:
    jpeg = redraw(content, name)
    with changing(entry.event, even_if_finished=True) as event:
        if not event.entries.filter(pk=entry.pk).exists():
            raise Refused(_("%s is no longer in this event.") % entry)
        event.art.filter(entry=entry).delete()
        write_log(event, gettext_noop("Set a player's badge art"), by=by, entry=entry)
        return event.art.create(entry=entry, jpeg=jpeg)


def set_fighter_art(*, event: Event, fighter: str, content: bytes, name: str, by: Actor) -> Art:
    jpeg = redraw(content, name)
    with changing(event, even_if_finished=True) as event:
        if fighter not in fighters_in(event):
            raise Refused(_("Nobody in this event uses %s.") % fighter[:80])
        event.art.filter(fighter_name=fighter).delete()
        write_log(event, gettext_noop("Set the badge art of %(fighter)s"), by=by, fighter=fighter)
        return event.art.create(fighter_name=fighter, jpeg=jpeg)


def remove_art(*, event: Event, art_id: int, by: Actor) -> None:
    with changing(event, even_if_finished=True) as event:
        if art := event.art.defer("jpeg").filter(pk=art_id).first():
            write_log(event, gettext_noop("Removed badge art"), by=by, entry=art.entry)
            art.delete()
