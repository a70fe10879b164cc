"""Running an event again: the same settings, stages, fighter lists and staff, and no results."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Refused
from tournaments.event_options import TIME_OPTIONS
from tournaments.events.services import MAX_NAME_LENGTH, create_event
from tournaments.models import Entry, Event
from tournaments.players.services.joining import Applicant, Intake
from tournaments.players.services.roster import ANONYMIZED
from tournaments.shared.consequences import note
from tournaments.shared.journal import changing, write_log
from tournaments.shared.queries.events import Role, current_settings

WEEK = timedelta(weeks=1)
COUNTER = re.compile(r"(?<![\d.:/-])\d{1,3}$")  # "Week 3" has one. A year or a date is none.


def copy_event(
    *,
    source: Event,
    slug: str | None = None,
    name: str = "",
    with_players: bool = False,
    by: User | None = None,
) -> Event:
    with changing(source, even_if_finished=True) as source:
        first, *later = source.stages.all()
        slug = next_slug(source.slug) if slug is None else slug
        played_as = source.stage.settings
        settings = {k: v for k, v in current_settings(source).items() if k not in played_as}
        settings |= _next_hours(source)
        del settings["allow"], settings["ban"]  # Copied as rows, since a fighter may be hidden now.
        event = create_event(
            slug=slug,
            format=first.format,
            name=name or (slug if source.name == source.slug else _next_name(source.name)),
            settings=settings,
            series=source.series,
        )
        event.stages.update(chosen_settings=first.settings)
        for stage in later:
            event.stages.create(
                number=stage.number,
                format=stage.format,
                cut=stage.cut,
                chosen_settings=stage.settings,
            )
        for rule in source.fighter_rules.all():
            event.fighter_rules.create(fighter_id=rule.fighter_id, allowed=rule.allowed)
        for art in source.art.filter(entry=None):
            event.art.create(fighter_name=art.fighter_name, jpeg=art.jpeg)
        for member in source.memberships.all():
            event.memberships.create(user_id=member.user_id, role=member.role)
        if by:
            event.memberships.update_or_create(user=by, defaults={"role": Role.OWNER})
        with changing(event) as event:
            write_log(event, gettext_noop("Copied from %(source)s"), by=by, source=source.name)
            if with_players:
                _bring_players(event, source, by)
    if event.starts_at:
        start = f"{event.starts_at.astimezone(event.zone):%Y-%m-%d %H:%M}"
        note(
            _("Play starts at %s, and no result is taken before then. Settings can change that.")
            % start
        )
    return event


def _bring_players(event: Event, source: Event, by: User | None) -> None:
    """Leaving early last time keeps nobody out. One who cannot come holds up nobody else."""
    anonymized = source.log.filter(message=ANONYMIZED, entry__isnull=False).values("entry")
    coming = source.entries.exclude(status=Entry.Status.DISQUALIFIED).exclude(pk__in=anonymized)
    intake = Intake(event)
    for old in coming.select_related("player", "member"):
        fighter = old.fighter_name
        try:
            if fighter:
                intake.admission.admit(fighter)
        except Refused as refusal:
            if event.stage.rules.needs_fighter:
                note(_("%(player)s is left out: %(why)s") % {"player": old, "why": refusal})
                continue
            note(_("%(player)s has no fighter yet: %(why)s") % {"player": old, "why": refusal})
            fighter = ""
        if event.stage.rules.needs_fighter and not fighter:
            note(_("%s is left out, having no fighter.") % old)
            continue
        applicant = Applicant(name=old.name, fighter=fighter, badge=old.badge, member=old.member)
        entry = intake.take(applicant, old.player)
        entry.fixed_table, entry.club = old.fixed_table, old.club
    if added := intake.save():
        message = gettext_noop("Copied players from %(source)s: %(count)d")
        write_log(event, message, by=by, source=source.name, count=len(added))


def _next_hours(source: Event) -> dict[str, datetime]:
    """The same weekday and clock times, in the first later week that is not over already."""
    clock_times = {
        option.key: moment.astimezone(source.zone)
        for option in TIME_OPTIONS
        if (moment := getattr(source, option.key))
    }
    if not clock_times:
        return {}
    # With no end, an evening is taken to be over after a day.
    last = max(clock_times.values()) + timedelta(days=clock_times.keys() == {"starts_at"})
    weeks = max(1, (timezone.now() - last) // WEEK + 1)
    return {key: (moment + weeks * WEEK).astimezone(UTC) for key, moment in clock_times.items()}


def _next_name(name: str) -> str:
    return COUNTER.sub(lambda found: str(int(found[0]) + 1), name)[:MAX_NAME_LENGTH]


def next_slug(slug: str) -> str:
    numbered = re.fullmatch(r"(.*\D)(\d{1,3})", slug)
    stem, last = (numbered[1], int(numbered[2])) if numbered else (f"{slug}-", 1)
    slugs = (f"{stem[:55]}{number}" for number in count(last + 1))
    return next(each for each in slugs if not Event.objects.filter(slug=each).exists())
