"""Changes to a player who is in the event already."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotFound, Refused
from brawlboard.core.rows import only
from fighters.names import name_key
from tournaments.codes import new_private_code, new_token
from tournaments.formats.history import Status
from tournaments.models import Entry, Player
from tournaments.names import check_name, player_key, tidy_text
from tournaments.selectors.admission import Admission
from tournaments.services.journal import Actor, changing, write_log
from tournaments.services.upkeep import admit_arrivals, keep_up


@contextmanager
def changing_entry(entry: Entry, *, even_if_finished: bool = False) -> Iterator[Entry]:
    """Like `changing`, and yields the entry as it now stands."""
    with changing(entry.event, even_if_finished=even_if_finished) as event:
        current = only(event.entries.filter(pk=entry.pk))
        if current is None:
            raise NotFound(_("%s has been removed from the event.") % entry)
        yield current


def edit_player(
    *, entry: Entry, name: str, seed: int | None, full_name: str, contact: str, by: Actor = None
) -> None:
    with changing_entry(entry) as entry:
        entry.name = check_name(name)
        entry.key, entry.seed = player_key(entry.name), seed
        entry.save(update_fields=["name", "key", "seed"])
        Player.objects.filter(pk=entry.player_id).update(
            full_name=tidy_text(full_name), contact=tidy_text(contact)
        )
        write_log(entry.event, gettext_noop("Edited a player's details"), by=by, entry=entry)


def may_change_fighter(entry: Entry) -> bool:
    if entry.event.finished or entry.table_places.filter(table_game__called_off=False).exists():
        return False
    return not entry.fighter_name or not entry.seats.exclude(match__status=Status.VOID).exists()


def change_fighter(*, entry: Entry, fighter: str, by: Actor = None) -> None:
    """Players may until they have played. The desk always may, and past matches keep the old."""
    with changing_entry(entry) as entry:
        if not fighter.strip() and not entry.event.stage.rules.paired:
            raise Refused(_("%s has no fighter, and a free-for-all needs one.") % entry.name)
        if name_key(fighter) == name_key(entry.fighter_name):
            return
        if isinstance(by, Entry) and not may_change_fighter(entry):
            raise Conflict(_("Your fighter is fixed now that you have played. Ask at the desk."))
        entry.seats.filter(fighter_name="").exclude(match__result="").update(
            fighter_name=entry.fighter_name, recipe=entry.recipe, has_recipe=entry.has_recipe
        )
        entry.copy_fighter(Admission(entry.event).admit(fighter) if fighter.strip() else None)
        entry.save(update_fields=["fighter_name", "recipe", "has_recipe"])
        message = gettext_noop("Changed fighter to %(fighter)s")
        write_log(entry.event, message, by=by, entry=entry, fighter=entry.fighter_name or "-")


def drop_player(*, entry: Entry, by: Actor = None) -> None:
    """Their results stay, and so does the rank that those earn. An open match is forfeited."""
    with changing_entry(entry) as entry:
        if not entry.active:
            raise Conflict(_("%s has already dropped out.") % entry)
        entry.status, entry.open_to_challenges = Entry.Status.DROPPED, False
        entry.save(update_fields=["status", "open_to_challenges"])
        write_log(entry.event, gettext_noop("Dropped out"), by=by, entry=entry)
        keep_up(entry.event.stage, by=by)


def reinstate_player(*, entry: Entry, by: Actor = None) -> None:
    with changing_entry(entry) as entry:
        if entry.active:
            raise Conflict(_("%s is still playing.") % entry)
        entry.status = Entry.Status.ACTIVE
        entry.save(update_fields=["status"])
        write_log(entry.event, gettext_noop("Reinstated a player"), by=by, entry=entry)
        admit_arrivals(entry.event.stage, by=by, take_bye=True)


def remove_player(*, entry: Entry, by: Actor = None) -> None:
    """For somebody who was added by mistake."""
    with changing_entry(entry) as entry:
        if entry.seats.exists() or entry.participations.exists():
            raise Conflict(_("%s has taken part, so drop them instead.") % entry)
        write_log(entry.event, gettext_noop("Removed badge #%(badge)d"), by=by, badge=entry.badge)
        entry.delete()
        Player.objects.filter(pk=entry.player_id, entries=None).delete()


def replace_private_link(*, entry: Entry, by: Actor = None) -> Entry:
    """The old link and the old private code stop working at once."""
    with changing_entry(entry, even_if_finished=True) as entry:
        entry.token, entry.private_code = new_token(), new_private_code()
        entry.save(update_fields=["token", "private_code"])
        write_log(entry.event, gettext_noop("Replaced a private link"), by=by, entry=entry)
    return entry
