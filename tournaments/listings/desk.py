import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from tournaments.listings.base import EventTable, styled
from tournaments.models import Entry, LogEntry


class RosterTable(EventTable):
    caption = _("Players")

    badge = tables.Column(_("Badge"), attrs=styled("shrink num"))
    name = tables.Column(_("Player"), order_by="key", attrs=styled("name"))
    fighter_name = tables.Column(_("Fighter"), attrs=styled("name"))
    seed = tables.Column(_("Seed"), attrs=styled("num wide-only"))

    class Meta:
        empty_text = _("No players to show. Add them one at a time, or from a file.")
        row_attrs = {"class": lambda record: "" if record.active else "is-muted"}

    def render_name(self, record: Entry) -> SafeString:
        address = reverse("desk:player", args=[self.event.slug, record.badge])
        link = format_html('<a href="{}"><bdi>{}</bdi></a>', address, record.name)
        if record.active and record.checked_in:
            return link
        note = _("Not checked in") if record.active else record.get_status_display()
        return format_html('{} <span class="pill pill--warn">{}</span>', link, note)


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
