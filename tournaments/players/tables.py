import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from tournaments.models import Entry
from tournaments.shared.pages import EventTable, styled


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
