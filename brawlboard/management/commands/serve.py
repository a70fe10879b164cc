import io
import multiprocessing
import os
import time
from argparse import ArgumentParser
from contextlib import suppress
from itertools import count
from typing import Any

import segno
from django.conf import settings
from django.db import connection, connections
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.accounts import issue_setup_token
from brawlboard.core.addresses import is_loopback
from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.errors import Refused
from brawlboard.management import window
from brawlboard.management.rescue import prepare_or_rescue
from brawlboard.server.network import (
    EVERY_INTERFACE,
    free_port_from,
    lan_address,
    listening_address,
    url_of,
)
from brawlboard.server.runner import run_server
from brawlboard.server.running import Run, current_run, note_run, taking_charge
from brawlboard.storage.backups.schedule import start_automatic_backups
from brawlboard.storage.laptop import choices, choose
from brawlboard.storage.serving import serving

USUAL_PORT = 8000


class Command(BrawlboardCommand):
    help = "Serve Brawlboard, after setting up its database if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
        parser.add_argument("--lan", action="store_true", help="let in phones on this network")
        parser.add_argument(
            "--open",
            action="store_true",
            help="open the browser, on the Brawlboard that is running if there is one",
        )
        parser.add_argument("--demo", action="store_true", help="add the demo events")
        parser.add_argument("--workers", type=int, default=1, help="server processes (default: 1)")
        parser.add_argument(
            "--start-afresh", action="store_true", help="make a new database if it was lost"
        )

    def handle(self, *, workers: int, **options: Any) -> None:
        if workers < 1:
            raise Refused(_("--workers must be at least 1, not %(count)d.") % {"count": workers})
        options["workers"] = workers
        if options["open"]:
            self.serve_or_find(options)
        elif connection.vendor == "sqlite":
            with taking_charge() as is_in_charge:
                self.serve(options, is_in_charge=is_in_charge)
        else:  # Servers that share a PostgreSQL keep no files.
            self.serve(options, is_in_charge=False)

    def serve_or_find(self, options: dict[str, Any]) -> None:
        for tries in count():
            with taking_charge() as is_in_charge:
                if is_in_charge:
                    self.serve(options, is_in_charge=True)
                    return
            if (run := current_run()) and run.answers():
                self.say(_("Brawlboard is running already, at %(url)s/") % {"url": run.url})
                window.open_first_page(run, self.say)
                return
            if not tries:
                self.say(_("Brawlboard is starting in another window, which may have a question."))
            time.sleep(0.3)

    def serve(self, options: dict[str, Any], *, is_in_charge: bool) -> None:
        host = options["host"] or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        port = USUAL_PORT if options["port"] is None else options["port"]
        if options["open"]:
            port = self.find_port(options["host"], options["port"])
            # The window's threads make a fork unsafe.
            multiprocessing.set_start_method("spawn", force=True)
        address = listening_address(host, port)

        prepare_or_rescue(self.say, afresh=options["start_afresh"])
        if options["demo"]:
            self.say(_("Adding the demo events…"))
            import_string(settings.DEMO_CREATOR)(owner=None)

        run = Run(address, port, issue_setup_token() or "")
        phones_address = (address in EVERY_INTERFACE and lan_address()) or run.own_address
        # Workers are forked on some systems, and start afresh from the environment on others.
        settings.LAN_URL = os.environ["BRAWLBOARD_LAN_URL"] = url_of(phones_address, port)
        settings.SECRET_KEY = os.environ["BRAWLBOARD_SECRET_KEY"] = str(settings.SECRET_KEY)

        with serving():
            if is_in_charge:
                note_run(run)
            self.announce(run)
            if options["open"]:
                window.offer_new_password(self.say)
                window.open_when_ready(run, self.say)
            connections.close_all()  # A connection that workers would use must not cross a fork.
            start_automatic_backups()
            run_server(address=address, port=port, workers=options["workers"])

    def find_port(self, host: str | None, asked_for: int | None) -> int:
        wanted = asked_for or choices().port or USUAL_PORT
        port = free_port_from(wanted, host or "0.0.0.0")  # Phones may be let in later.
        if port != wanted:
            moved = _("Another program has port %(wanted)d, so Brawlboard is using %(port)d.")
            self.say(moved % {"wanted": wanted, "port": port})
        if not (asked_for or choices().port):
            with suppress(OSError):
                choose(port=port)
        return port

    def say(self, words: str) -> None:
        self.stdout.write(words)
        self.stdout.flush()

    def announce(self, run: Run) -> None:
        say, here, for_phones = self.say, run.url, settings.PUBLIC_URL or settings.LAN_URL
        say(_("Brawlboard is at %(url)s/ (Ctrl+C stops it).") % {"url": here})
        say(_("Its data folder is %(folder)s") % {"folder": settings.DATA_DIR})
        if is_loopback(for_phones):
            say(_("Only this computer can open it. For phones, join a network and use --lan."))
        elif not for_phones.startswith("https://"):
            say("\n" + _("Phones on this network can open %(url)s/") % {"url": for_phones})
            say(_qr_code(f"{for_phones}/"))
            warning = _("Traffic is not encrypted. Use a trusted network, and sign in only here.")
            say(self.style.WARNING(warning))
        if token := run.setup_token:
            say("\n" + _("Create the organizer’s account with this link. It works once:"))
            say(self.style.SUCCESS(f"  {here}{reverse('setup', args=[token])}") + "\n\n")


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(out=drawing, compact=True)
    return drawing.getvalue()
