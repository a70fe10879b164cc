"""The fighters that an event names. All events share them, so a restore overwrites none."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.models import Fighter
from fighters.names import name_key
from fighters.services import add_fighter, replace_house_recipe
from tournaments.models import Event, Seat
from tournaments.transfer.archive.layout import FIGHTERS, Row
from tournaments.transfer.archive.reading import Archive, blaming, row_of

FIELDS = ("name", "recipe", "biography")


def fighter_rows(event: Event) -> Iterator[Row]:
    seats = Seat.objects.filter(match__event=event).order_by()
    names = {
        *event.fighter_rules.values_list("fighter__name", flat=True),
        *event.entries.values_list("fighter_name", flat=True),
        *seats.values_list("fighter_name", flat=True).distinct(),
        *seats.values_list("secret_pick", flat=True).distinct(),
    }
    # The databases sort text differently.
    rows = Fighter.objects.filter(name__in=names).values(*FIELDS)
    return iter(sorted(map(dict, rows), key=lambda row: str(row["name"])))


def restore_fighters(archive: Archive) -> list[str]:
    """Add those that this server lacks. Returns a note for each that has other dice here."""
    notes = []
    alone = not Event.objects.exists()
    for number, row in archive.rows(FIGHTERS):
        with blaming(row_of(FIGHTERS, number)):
            given = _checked(row)
            fighter = Fighter.objects.filter(key=name_key(given["name"])).first()
            if fighter is None:
                add_fighter(**given)
            elif fighter.recipe == given["recipe"]:
                continue
            elif alone and fighter.has_house_recipe:
                replace_house_recipe(fighter=fighter, recipe=given["recipe"])
            else:
                notes.append(_other_dice(fighter))
    return notes


def _checked(row: object) -> Row:
    if not isinstance(row, dict) or {key: type(row[key]) for key in row} != dict.fromkeys(
        FIELDS, str
    ):
        raise Refused(_("A fighter has these, each as text: %s.") % ", ".join(FIELDS))
    return row


def _other_dice(fighter: Fighter) -> str:
    note = _(
        "%s has other dice on this server. Players who have that fighter keep the dice that they "
        "entered with, and anyone who picks it now gets this server's."
    )
    return note % fighter.name
