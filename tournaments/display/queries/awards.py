"""An event's awards: those that its results decide, and those given by hand."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.display.queries.live import live_standings
from tournaments.formats.history import Badge
from tournaments.models import Award, Entry, Event
from tournaments.shared.queries.season import newcomers_to
from tournaments.standings.awards import best_newcomers, biggest_upsets, most_matches
from tournaments.standings.contests import contests_in


@dataclass(frozen=True)
class Honour:
    title: str
    entry: Entry
    label: str
    reason: str = ""
    number: int | None = None  # Of an award given by hand.


def awards_of(event: Event) -> list[Honour]:
    """As things stand. The public sees them once the event is finished."""
    board = live_standings(event)
    rows = {row.entry.badge: row for row in board.rows}
    places = {
        badge: row.rank
        for badge, row in rows.items()
        if row.entry.status != Entry.Status.DISQUALIFIED
    }
    contests = contests_in(board.meetings.values())

    def honour(title: str, badge: Badge, reason: str = "", number: int | None = None) -> Honour:
        return Honour(title, rows[badge].entry, rows[badge].label, reason, number)

    def upset(winner: Badge, loser: Badge) -> str:
        return _("Placed %(low)s, and beat %(name)s, who placed %(high)s") % {
            "low": ordinal(places[winner]),
            "name": rows[loser].label,
            "high": ordinal(places[loser]),
        }

    played = {badge for contest in contests for badge in contest.players}
    given = Award.objects.filter(entry__event=event).select_related("entry")
    return [
        *(
            honour(_("Most matches"), badge, ngettext("%d match", "%d matches", count) % count)
            for badge, count in most_matches(contests, places).items()
        ),
        *(
            honour(
                _("Best newcomer"), badge, _("Placed %s on a first visit") % ordinal(places[badge])
            )
            for badge in best_newcomers(places, newcomers_to(event) & played)
        ),
        *(
            honour(_("Biggest upset"), winner, upset(winner, loser))
            for winner, loser in biggest_upsets(contests, places)
        ),
        *(
            Honour(each.title, each.entry, board.roster.label(each.entry), number=each.pk)
            for each in given
        ),
    ]
