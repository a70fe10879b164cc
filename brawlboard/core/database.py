"""Brings the database up to date before a command or the server uses it."""

from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

from brawlboard.core.disk import make_private_folder


def prepare_database() -> None:
    make_private_folder(settings.DATA_DIR)
    call_command("migrate", verbosity=0, skip_checks=True)
    import_string(settings.CATALOGUE_LOADER)()
