"""The list of matches, and the marks that show where one stands."""

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from brawlboard.templatetags.ui import marks
from tournaments.formats.multiplayer.report import TableReport
from tournaments.models import Entry, Match
from tournaments.models.matches import ResultFields
from tournaments.results.knock_on import is_struck
from tournaments.shared.pages import EventTable, styled

_TONES = {"confirmed": "good", "pending": "warn", "disputed": "bad", "open": "info"}
_CHECKS = {
    "sequence": ("✓", _("Sequence checked")),
    "scores": ("✓✓", _("Scores checked")),
    "replay": ("✓✓✓", _("Replay checked")),
}


def status_pill(match: ResultFields) -> SafeString:
    tone = _TONES.get(match.status, "plain")
    return format_html('<span class="pill pill--{}">{}</span>', tone, match.get_status_display())


def struck_pill(match: Match) -> SafeString:
    pill = '<span class="pill pill--warn">{}</span>'
    return format_html(pill, _("Struck off")) if is_struck(match) else SafeString()


def check_mark(match: ResultFields) -> SafeString:
    """Says which of the three checks a result passed."""
    if not match.depth:
        return SafeString()
    ticks, label = _CHECKS[match.depth]
    table = TableReport.kept_in(match.details)
    if (table.has_points if table else match.scores) and match.depth == "sequence":
        label = _("Sequence checked, scores not checked")
    mark = '<span class="check-mark"><span aria-hidden="true">{}</span> {}</span>'
    return format_html(mark, ticks, label)


class MatchTable(EventTable):
    caption = _("Matches")
    match_route = "events:match"

    number = tables.Column(_("Match"), attrs=styled("shrink"))
    players = tables.Column(_("Players"), orderable=False, attrs=styled("name"))
    result = tables.Column(_("Result"), orderable=False, empty_values=())
    depth = tables.Column(_("Check"), orderable=False, attrs=styled("wide-only"))
    played_at = tables.DateTimeColumn(
        "D H:i", verbose_name=_("Time"), attrs=styled("wide-only nowrap")
    )

    class Meta:
        empty_text = _("No matches to show. Each one appears here as it is reported.")

    def render_number(self, value: int) -> SafeString:
        address = reverse(self.match_route, args=[self.event.slug, value])
        return format_html('<a class="number-link" href="{}">{}</a>', address, value)

    def render_players(self, value: list[Entry | None]) -> SafeString:
        names = ((self.event.label(entry) if entry else _("to be decided"),) for entry in value)
        between = format_html(' <span class="muted">{}</span> ', _("v"))
        return format_html_join(between, "<bdi>{}</bdi>", names)

    def render_result(self, value: str, record: Match) -> SafeString:
        shown = "" if record.status == "confirmed" else status_pill(record)
        return format_html("{} {} {}", marks(value), shown, struck_pill(record))

    def render_depth(self, record: Match) -> SafeString:
        return check_mark(record)


class DeskMatchTable(MatchTable):
    match_route = "desk:match"

    class Meta:
        empty_text = _("No matches to show. Players report them, or you can enter them under Now.")
