"""Events to look round before running a real one."""

from typing import TYPE_CHECKING

from django.db import transaction

from tournaments.models import Event, Series

if TYPE_CHECKING:
    from django.contrib.auth.models import User

from tournaments.demo import series, services

# Each slug, and what builds an event under it.
DEMOS = {
    "demo": services.free_for_all,
    "demo-swiss": services.swiss,
    "demo-double-elimination": services.double_elimination,
    "demo-single-elimination": services.single_elimination,
    "demo-round-robin": services.round_robin,
    "demo-swiss-6": services.swiss_6,
    "demo-tables": services.tables,
}
# Their events' slugs begin with their own.
SERIES_DEMOS = {"demo-league": series.league, "demo-con": series.convention}


def create_demo_events(owner: "User | None" = None) -> None:
    """Adds those that are missing. The first in the list is made last, so that it shows first."""
    for slug, build in SERIES_DEMOS.items():
        with transaction.atomic():
            events = Event.objects.filter(slug__startswith=f"{slug}-")
            if not (Series.objects.filter(slug=slug).exists() or events.exists()):
                build(slug, owner)
    for slug, build in reversed(DEMOS.items()):
        with transaction.atomic():
            if not Event.objects.filter(slug=slug).exists():
                build(slug, owner)
