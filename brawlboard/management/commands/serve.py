import io
import os
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.db import connections
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.accounts import issue_setup_token
from brawlboard.core.addresses import is_loopback
from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.errors import Refused
from brawlboard.management.rescue import prepare_or_rescue
from brawlboard.server.network import EVERY_INTERFACE, lan_address, listening_address, url_of
from brawlboard.server.runner import run_server
from brawlboard.storage.backups.schedule import start_automatic_backups
from brawlboard.storage.serving import serving


class Command(BrawlboardCommand):
    help = "Serve Brawlboard, after setting up its database if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let in phones on this network")
        parser.add_argument("--demo", action="store_true", help="add the demo events")
        parser.add_argument("--workers", type=int, default=1, help="server processes (default: 1)")
        parser.add_argument(
            "--start-afresh", action="store_true", help="make a new database if it was lost"
        )

    def handle(
        self, *, host: str | None, port: int, lan: bool, demo: bool, workers: int, **options: Any
    ) -> None:
        if workers < 1:
            raise Refused(_("--workers must be at least 1, not %(count)d.") % {"count": workers})
        address = listening_address(host or ("0.0.0.0" if lan else "127.0.0.1"), port)

        prepare_or_rescue(self.stdout.write, afresh=options["start_afresh"])
        if demo:
            self.stdout.write(_("Adding the demo events…"))
            import_string(settings.DEMO_CREATOR)(owner=None)

        here = url_of("127.0.0.1" if address in EVERY_INTERFACE else address, port)
        for_phones = (
            url_of(lan_address() or "127.0.0.1", port) if address in EVERY_INTERFACE else here
        )
        # Workers are forked on some systems, and start afresh from the environment on others.
        settings.LAN_URL = os.environ["BRAWLBOARD_LAN_URL"] = for_phones
        settings.SECRET_KEY = os.environ["BRAWLBOARD_SECRET_KEY"] = str(settings.SECRET_KEY)

        with serving():
            self.announce(settings.PUBLIC_URL or here, settings.PUBLIC_URL or for_phones)
            connections.close_all()  # A connection that workers would use must not cross a fork.
            start_automatic_backups()
            run_server(address=address, port=port, workers=workers)

    def announce(self, here: str, for_phones: str) -> None:
        say = self.stdout.write
        say(_("Brawlboard is at %(url)s/ (Ctrl+C stops it).") % {"url": here})
        say(_("Its data folder is %(folder)s") % {"folder": settings.DATA_DIR})
        if is_loopback(for_phones):
            say(_("Only this computer can open it. For phones, join a network and use --lan."))
        elif not for_phones.startswith("https://"):
            say("\n" + _("Phones on this network can open %(url)s/") % {"url": for_phones})
            say(_qr_code(f"{for_phones}/"))
            warning = _("Traffic is not encrypted. Use a trusted network, and sign in only here.")
            say(self.style.WARNING(warning))
        if token := issue_setup_token():
            say("\n" + _("Create the organizer’s account with this link. It works once:"))
            say(self.style.SUCCESS(f"  {here}{reverse('setup', args=[token])}") + "\n\n")
        self.stdout.flush()


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(out=drawing, compact=True)
    return drawing.getvalue()
