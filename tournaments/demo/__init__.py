"""Events to look round before running a real one."""

from typing import TYPE_CHECKING

from django.db import transaction

from tournaments.demo import free_for_all, multiplayer, paired
from tournaments.models import Event

if TYPE_CHECKING:
    from django.contrib.auth.models import User

# Each slug, and what builds an event under it.
DEMOS = {
    "demo": free_for_all.build,
    "demo-swiss": paired.swiss,
    "demo-double-elimination": paired.double_elimination,
    "demo-single-elimination": paired.single_elimination,
    "demo-round-robin": paired.round_robin,
    "demo-swiss-6": paired.swiss_6,
    "demo-tables": multiplayer.build,
}


def create_demo_events(owner: "User | None" = None) -> None:
    """Adds those that are missing. The first in the list is made last, so that it shows first."""
    for slug, build in reversed(DEMOS.items()):
        with transaction.atomic():
            if not Event.objects.filter(slug=slug).exists():
                build(slug, owner)
