"""The sheets that open and close an event."""

from django.utils.translation import gettext_noop

from tournaments.printing.base import Job, Sheet
from tournaments.selectors.standings import StandingRow, champions, event_standings


def crowned(job: Job) -> list[StandingRow]:
    return champions(event_standings(job.event)) if job.event.finished else []


POSTER = Sheet(
    id="poster",
    name=gettext_noop("Join poster"),
    summary=gettext_noop("The code to scan, and this event's rules on one page."),
    items=lambda job: [job.event],
    numbered=False,
    prints_address=True,
)

CERTIFICATE = Sheet(
    id="certificate",
    name=gettext_noop("Champion's certificate"),
    summary=gettext_noop("Ready to sign. Joint champions get one each."),
    when_empty=gettext_noop("There is no champion until the event is played and finished."),
    items=crowned,
    landscape=True,
    numbered=False,
)
