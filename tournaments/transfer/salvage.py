"""Makes the rows of a salvaged copy agree again, where one of two that say the same was lost."""

from collections import Counter

from django.db.models import Count, Exists, F, Max, OuterRef, Q
from django.utils.translation import gettext as _

from tournaments.formats.history import Status
from tournaments.models import Event, Match, Result
from tournaments.models.matches import ResultFields

REPEATED = [field.name for field in ResultFields._meta.fields]


def mend_salvaged(alias: str) -> Counter[str]:
    """Works on the copy called `alias`, and decides nothing anew. Returns what had to go."""
    matches, results = Match.objects.using(alias), Result.objects.using(alias)
    versions = results.filter(match=OuterRef("pk"))

    for match in matches.filter(Exists(versions.filter(version__gt=OuterRef("version")))):
        latest = results.filter(match=match).values(*REPEATED).latest("version")
        matches.filter(pk=match.pk).update(**latest)
    unrecorded = matches.filter(
        ~Exists(versions.filter(version=OuterRef("version"))), version__gt=0
    )
    note = _("Written again after the database was damaged")
    results.bulk_create(
        Result(**row, source=Result.Source.RULES, note=note)
        for row in unrecorded.values(*REPEATED, match_id=F("pk"))
    )
    logged = Event.objects.using(alias).annotate(last=Max("log__version"))
    for key, last in logged.filter(last__gt=F("version")).values_list("pk", "last"):
        Event.objects.using(alias).filter(pk=key).update(version=last)

    seated = matches.annotate(
        places=Count("seats"), last=Max("seats__position"), taken=Count("seats__entry")
    )
    played = [Status.OPEN, Status.PENDING, Status.DISPUTED, Status.CONFIRMED]
    lacks_a_player = Q(taken__lt=2, status__in=played) | Q(places__lt=2, status=Status.FORFEIT)
    broken = seated.filter(Q(places=0) | Q(last__gte=F("places")) | lacks_a_player)
    lost = list(broken.values_list("pk", flat=True))
    matches.filter(pk__in=lost).delete()
    return Counter({Match._meta.db_table: len(lost)})
