import io
import multiprocessing
import os
import secrets
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

import segno
from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection, connections
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from brawlboard.accounts import is_setup_token, issue_setup_token
from brawlboard.core.addresses import is_loopback
from brawlboard.core.commands import BrawlboardCommand
from brawlboard.core.errors import Refused
from brawlboard.management import window
from brawlboard.management.obeying import follow_the_network, obey
from brawlboard.management.rescue import prepare_or_rescue
from brawlboard.server.logs import console
from brawlboard.server.network import (
    EVERY_INTERFACE,
    free_port_from,
    lan_address,
    listening_address,
    own_addresses,
    url_of,
)
from brawlboard.server.orders import Order, OrderOutcome, clear_orders
from brawlboard.server.runner import run_server
from brawlboard.server.running import Run, current_run, note_run, taking_charge
from brawlboard.server.visitors import forget_visits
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
        if workers > 1 and sys.platform == "win32":
            self.say(_("Windows can run only one worker, so --workers is ignored."))
            workers = 1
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
        run = self.first_run(options)
        prepare_or_rescue(self.say, afresh=options["start_afresh"])
        if options["demo"]:
            self.say(_("Adding the demo events…"))
            import_string(settings.DEMO_CREATOR)(owner=None)
        # Workers are forked on some systems, and start afresh from the environment on others.
        settings.SECRET_KEY = os.environ["BRAWLBOARD_SECRET_KEY"] = str(settings.SECRET_KEY)
        if options["open"]:
            _never_fork()

        while True:
            with serving():
                run = _with_links(run)
                if is_in_charge:
                    clear_orders()
                    forget_visits()
                    note_run(run)
                if run.follows:  # The window may be paused by now.
                    self.announce(run, console().say)
                else:
                    self.begin(run, opens=options["open"])
                connections.close_all()  # One that workers would use must not cross a fork.
                order = run_server(address=run.address, port=run.port, workers=options["workers"])
            if order is None or order == Order.STOP:
                return
            _never_fork()
            run = _next_run(run, obey(order))

    def first_run(self, options: dict[str, Any]) -> Run:
        fixed_host = options["host"] or ("0.0.0.0" if options["lan"] else None)
        port = usual = USUAL_PORT if options["port"] is None else options["port"]
        if options["open"]:
            usual = options["port"] or choices().port or USUAL_PORT
            port = free_port_from(usual, fixed_host or "0.0.0.0")  # Phones may be let in later.
            if port != usual:
                moved = _("Another program has port %(usual)d, so Brawlboard is using %(port)d.")
                self.say(moved % {"usual": usual, "port": port})
            if not (options["port"] or choices().port):
                usual = port
                with suppress(OSError):
                    choose(port=port)
        address = listening_address(fixed_host or _chosen_host(), port)
        return Run(secrets.token_hex(), address, port, usual_port=usual, is_fixed=bool(fixed_host))

    def begin(self, run: Run, *, opens: bool) -> None:
        self.announce(run, self.say)
        start_automatic_backups()
        if opens:
            self.say(_("Keep this window open. Closing it stops Brawlboard."))
            window.offer_new_password(self.say)
            window.open_when_ready(run, self.say)
            follow_the_network()

    def say(self, words: str) -> None:
        self.stdout.write(words)
        self.stdout.flush()

    def announce(self, run: Run, say: window.Say) -> None:
        here, for_phones = run.url, settings.PUBLIC_URL or settings.LAN_URL
        say(_("Brawlboard is at %(url)s/ (Ctrl+C stops it).") % {"url": here})
        say(_("Its data folder is %(folder)s") % {"folder": settings.DATA_DIR})
        if is_loopback(for_phones):
            say(_("Only this computer can open it."))
            say(_("For phones, join a network and let them in on the Server page, or use --lan."))
        elif not for_phones.startswith("https://"):
            say("\n" + _("Phones on this network can open %(url)s/") % {"url": for_phones})
            say(_qr_code(f"{for_phones}/"))
            warning = _("Traffic is not encrypted. Use a trusted network, and sign in only here.")
            say(self.style.WARNING(warning))
        if token := run.setup_token:
            say("\n" + _("Create the organizer’s account with this link. It works once:"))
            say(self.style.SUCCESS(f"  {here}{reverse('setup', args=[token])}") + "\n\n")


def _chosen_host() -> str:
    return "0.0.0.0" if choices().phones else "127.0.0.1"


def _with_links(run: Run) -> Run:
    """Settles the address that phones are given, and the link that sets up an empty install."""
    address = run.own_address
    if run.address in EVERY_INTERFACE:
        chosen = choices().address
        address = chosen if chosen in own_addresses() else lan_address() or address
    settings.LAN_URL = os.environ["BRAWLBOARD_LAN_URL"] = url_of(address, run.port)
    token = run.setup_token
    with suppress(DatabaseFailure):  # A damaged database is still served, as far as it can be.
        if not (token and is_setup_token(token)):
            token = issue_setup_token() or ""
    return replace(run, phones_address=address, setup_token=token)


def _next_run(last: Run, outcome: OrderOutcome) -> Run:
    address = last.address
    if not last.is_fixed and _chosen_host() != address:
        try:
            address = listening_address(_chosen_host(), last.port)
        except Refused as refusal:
            outcome = OrderOutcome(str(refusal), has_failed=True)
    return replace(
        last,
        id=secrets.token_hex(),
        address=address,
        follows=last.id,
        news=outcome.words,
        is_bad_news=outcome.has_failed,
    )


def _never_fork() -> None:
    """Other threads are at work by now, and a fork would copy any lock that they hold."""
    multiprocessing.set_start_method("spawn", force=True)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(out=drawing, compact=True)
    return drawing.getvalue()
