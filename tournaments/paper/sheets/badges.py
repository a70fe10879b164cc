"""What a player wears, and the slip that they keep in a pocket."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

from tournaments.models import Art, Entry
from tournaments.paper.queries import Gallery
from tournaments.paper.sheets.base import Job, Sheet

NO_PLAYERS = gettext_noop("Add some players first.")


@dataclass(frozen=True)
class Wearer:
    entry: Entry
    art: Art | None


def wearers(job: Job) -> list[Wearer]:
    gallery = Gallery(job.event)
    return [Wearer(entry, gallery.worn_by(entry)) for entry in job.entries]


BADGES = Sheet(
    id="badges",
    name=gettext_noop("Name badges"),
    summary=gettext_noop("Six to a page, for 4 × 3 inch holders. Scan one to challenge."),
    when_empty=NO_PLAYERS,
    items=wearers,
    per_page=6,
    asks=("badges",),
    prints_address=True,
)

BUTTONS = Sheet(
    id="buttons",
    name=gettext_noop("Round buttons"),
    summary=gettext_noop("Nine to a page, for a 2¼-inch button press."),
    when_empty=NO_PLAYERS,
    items=wearers,
    per_page=9,
    asks=("badges",),
    prints_address=True,
)

PRIVATE_SLIPS = Sheet(
    id="private-slips",
    name=gettext_noop("Private slips"),
    summary=gettext_noop("Each opens one player's own scorecard. Hand it to them alone."),
    when_empty=NO_PLAYERS,
    items=lambda job: job.entries,
    per_page=6,
    asks=("badges",),
    prints_address=True,
    private=True,
)
