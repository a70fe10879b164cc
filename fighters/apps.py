from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FightersConfig(AppConfig):
    name = "fighters"
    verbose_name = _("Fighters")
    default_auto_field = "django.db.models.BigAutoField"
