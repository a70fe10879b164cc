import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from tournaments.models import LogEntry
from tournaments.shared.pages import EventTable, styled


class LogTable(EventTable):
    caption = _("Log")

    created_at = tables.DateTimeColumn("D H:i:s", verbose_name=_("When"))
    by = tables.Column(_("Who"), empty_values=(), attrs=styled("name"))
    message = tables.Column(_("What"), attrs=styled("name"))

    class Meta:
        orderable = False
        empty_text = _("Nothing in the log is about anyone by that name.")

    def render_by(self, record: LogEntry) -> str:
        return str(record.by_entry or record.by_staff or _("Server"))

    def render_message(self, record: LogEntry) -> SafeString:
        parts: list[object] = [record]
        if record.entry and record.entry != record.by_entry:
            parts.append(record.entry)
        if record.match_number:
            address = reverse("desk:match", args=[self.event.slug, record.match_number])
            label = _("match %d") % record.match_number
            parts.append(format_html('<a href="{}">{}</a>', address, label))
        return format_html_join(" · ", "<bdi>{}</bdi>", ((part,) for part in parts))
