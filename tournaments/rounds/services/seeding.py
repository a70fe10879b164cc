"""Seeding an event from its series."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.models import Entry, Event
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.season import season_of

BASES = {
    "rating": gettext_noop("Seeded the players by rating"),
    "season": gettext_noop("Seeded the players by the season table"),
}


def seed_event(*, event: Event, basis: str, by: Actor = None) -> list[Entry]:
    """Writes plain seeds, so that the desk can change one and an export pairs as the original.

    Returns those who got one, best first. Level members share a seed, and chance orders them.
    """
    if basis not in BASES:
        raise Refused(_('Seed by rating or by season, not by "%s".') % basis[:40])
    with changing(event) as event:
        if event.series is None:
            raise Conflict(_("%s is in no series, so it has nothing to be seeded by.") % event.name)
        if event.stage.started:
            raise Conflict(_("%s has started, so seeds would change nothing.") % event.name)
        rows = season_of(event.series).rows
        if basis == "rating":
            order = {row.badge: -row.rating for row in rows if row.rating is not None}
        else:
            order = {row.badge: row.rank for row in rows if row.rank is not None}
        entries = list(event.entries.select_related("member"))
        known = {e: order[e.member.badge] for e in entries if e.member and e.member.badge in order}
        if not known:
            raise Conflict(_("None of these players has a result in a finished event yet."))
        seed_of: dict[int, int] = {}
        for seed, figure in enumerate(sorted(known.values()), 1):
            seed_of.setdefault(figure, seed)
        seeds = {entry: seed_of[figure] for entry, figure in known.items()}
        if replaced := sum(each.seed not in (None, seeds.get(each)) for each in entries):
            note(_("Seeds that are replaced: %d.") % replaced)
        if event.stage.rules.paired and event.stage.paired_rules.ignores_seeds(
            event.stage.settings
        ):
            note(_("Round 1 is paired at random until you set first_round=seeded, under Settings."))
        for entry in entries:
            entry.seed = seeds.get(entry)
        Entry.objects.bulk_update(entries, ["seed"], batch_size=500)
        write_log(event, BASES[basis], by=by)
    return sorted(seeds, key=seeds.__getitem__)
