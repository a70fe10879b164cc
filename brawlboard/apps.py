from django.apps import AppConfig
from django.utils.translation import gettext, ngettext

from brawlboard.core.i18n import translate_with


class BrawlboardConfig(AppConfig):
    name = "brawlboard"

    def ready(self) -> None:
        translate_with(gettext, ngettext)
