"""Carries out the Server page's orders, between one run of the workers and the next."""

import logging
import threading
import time
from contextlib import suppress

from django.db import connections
from django.utils.translation import gettext as _

from brawlboard.core.commands import explain
from brawlboard.core.errors import Refused
from brawlboard.server.network import EVERY_INTERFACE, is_likely, lan_address, own_addresses
from brawlboard.server.orders import Order, OrderOutcome, backup_to_restore, place_order
from brawlboard.server.running import Run, own_run
from brawlboard.storage.backups.folder import Occasion, new_backup_file
from brawlboard.storage.backups.restore import restore_backup
from brawlboard.storage.backups.salvage import salvage
from brawlboard.storage.backups.schedule import no_backup_running
from brawlboard.storage.laptop import choices

SECONDS_BETWEEN_LOOKS = 10

logger = logging.getLogger(__name__)


def obey(order: Order) -> OrderOutcome:
    """Whatever goes wrong, the server must come back and say so."""
    if order == Order.RESTART:
        return OrderOutcome()
    try:
        with no_backup_running:
            return OrderOutcome(_salvage() if order == Order.SALVAGE else _restore())
    except Exception as error:
        cause = str(error) if isinstance(error, Refused) else explain(error)
        if cause is None:
            logger.exception("The restore failed.")
        return OrderOutcome(_("The restore failed. %s") % (cause or error), has_failed=True)
    finally:
        connections.close_all()
        with suppress(OSError):
            backup_to_restore().unlink()


def _restore() -> str:
    restore_backup(backup_to_restore())
    return _("The backup is restored. Sign in with the password that you had when it was taken.")


def _salvage() -> str:
    file = new_backup_file(Occasion.SALVAGED)
    salvaged = salvage(file)
    restore_backup(file)
    return _("Brawlboard carries on from what could be read. %s Sign in again.") % salvaged


def follow_the_network() -> None:
    """A laptop is often started before it joins the venue's wifi, or carried there running."""

    def look_for_ever() -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(OSError, Refused):
                if (run := own_run()) and has_better_address(run):
                    place_order(Order.RESTART, run)

    threading.Thread(target=look_for_ever, name="network", daemon=True).start()


def has_better_address(run: Run) -> bool:
    """One that still works is left only for the owner's choice, so that nothing flaps."""
    if run.address not in EVERY_INTERFACE:
        return False
    own, given = own_addresses(), run.phones_address
    if choices().address in own:
        return choices().address != given
    if given in own and is_likely(given, own[given]):
        return False
    best = lan_address() or ""
    return best in own and is_likely(best, own[best])
