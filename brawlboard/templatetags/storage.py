"""The warning that heads every staff page while storage is in trouble."""

from typing import Any

from django import template
from django.template import Context

from brawlboard.server.running import run_at_hand
from brawlboard.storage.backups.folder import free_bytes
from brawlboard.storage.trouble import GRAVE, Trouble, troubles

register = template.Library()


@register.inclusion_tag("server/_troubles.html", takes_context=True)
def storage_troubles(context: Context) -> dict[str, Any]:
    found = troubles()
    if not found.keys().isdisjoint(GRAVE):  # These explain the failures that follow from them.
        found.pop(Trouble.SAVE_FAILED, None)
        found.pop(Trouble.BACKUP_FAILED, None)
    return {
        "troubles": found.items(),
        "free_bytes": free_bytes() if found else None,
        "runs_the_server": context["user"].is_superuser,
        "is_at_the_laptop": bool(found and run_at_hand(context["request"])),
    }
