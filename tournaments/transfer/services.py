"""Exporting a whole event, and restoring one."""

from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from django.apps import apps
from django.db import transaction

from brawlboard.storage.backups.restore import note_restore
from brawlboard.storage.snapshots import snapshot
from games.models import PlayedGame
from tournaments.events.services import claim_slug
from tournaments.migrations._claims_of_release_1 import find_claims
from tournaments.models import Event, Membership, Player, TableGame
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.dice_table import seat_token
from tournaments.shared.queries.events import CAUGHT_UP, find_event, restore_note_name
from tournaments.transfer.archive.fighters import restore_fighters
from tournaments.transfer.archive.loading import Loader
from tournaments.transfer.archive.proving import prove_all_belong, prove_event
from tournaments.transfer.archive.reading import blaming, open_archive
from tournaments.transfer.archive.writing import write_archive

if TYPE_CHECKING:
    from django.contrib.auth.models import User


@dataclass(frozen=True)
class Restored:
    event: Event
    notes: list[str]


def export_event(*, event: Event, file: IO[bytes]) -> None:
    """Write the event as it is at one instant. The file holds private links and contacts."""
    with snapshot():
        write_archive(find_event(event.slug), file)


def restore_event(*, file: IO[bytes], slug: str = "", owner: "User | None" = None) -> Restored:
    """Add the file's event, whole or not at all, under `slug` or else its own."""
    with open_archive(file) as archive, transaction.atomic():
        loader = Loader(archive)
        event = loader.build_event()
        notes = restore_fighters(archive)
        claim_slug(event, slug or event.slug)
        loader.load_tables(event)
        prove_all_belong(loader.keys[Player].values(), loader.keys[PlayedGame].values())
        prove_event(event)
        if archive.version == 1:
            with blaming('"matches"'):
                find_claims(apps, event=event)
        for code, former_code in loader.former_codes.items():
            _keep_seats(TableGame.objects.get(game__code=code), former_code)
        if owner:
            event.memberships.create(user=owner, role=Membership.Role.OWNER)
        note_restore(restore_note_name(event))
    return Restored(event, notes)


def mark_caught_up(*, event: Event, by: Actor = None) -> None:
    """Ends the desk's warning that a restored event lacks its latest results."""
    with changing(event) as event:
        write_log(event, CAUGHT_UP, by=by)


def _keep_seats(table: TableGame, former_code: str) -> None:
    """A seat's token is made from its game's code, so a game with a new code needs new ones."""
    for entry in table.entries:
        held = table.game.seats.filter(token=seat_token(entry, PlayedGame(code=former_code)))
        held.update(token=seat_token(entry, table.game))
