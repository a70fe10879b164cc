"""Where a fighter is in use. The app that would delete it lies below this one."""

from django.db.models import Q

from fighters.models import Fighter
from tournaments.models import Art, Entry, Event, FighterRule, Seat, SignUp


def events_using(fighter: Fighter) -> list[str]:
    """The names of the events in which it is entered, picked, pictured, allowed or banned."""
    named = Q(fighter_name=fighter.name)
    seats = Seat.objects.filter(named | Q(secret_pick=fighter.name))
    using = Q(pk__in=seats.values("match__event"))
    using |= Q(pk__in=FighterRule.objects.filter(fighter=fighter).values("event"))
    for model in (Entry, SignUp, Art):
        using |= Q(pk__in=model.objects.filter(named).values("event"))
    return sorted(Event.objects.filter(using).values_list("name", flat=True))
