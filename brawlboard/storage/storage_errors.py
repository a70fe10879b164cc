"""Turns a failure of the disk or the database into words that an organizer can act on."""

import errno

from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils.translation import gettext as _

from brawlboard.storage.integrity import is_damage, is_live_file_lost
from brawlboard.storage.trouble import Trouble, note_trouble

POSTGRESQL_DISK_FULL = "53100"
# Connection trouble, a refused sign-in, a missing database, no resources, and a shutdown.
POSTGRESQL_UNAVAILABLE = ("08", "28", "3D", "53", "57")


def explain_storage_error(error: BaseException) -> str | None:
    """What went wrong with storage, or None when `error` is about something else."""
    advice = _advice_for(error)
    # Cleaning up after such a failure often fails too, and that second error is the one we get.
    if advice is None and error.__context__:
        return explain_storage_error(error.__context__)
    return advice


def note_damage(error: BaseException | None) -> None:
    """Whoever meets damage first tells the desk, which may never read that part itself."""
    while error and not is_damage(error):
        error = error.__context__
    if error:
        note_trouble(Trouble.DAMAGED)


def _advice_for(error: BaseException) -> str | None:
    cause = error.__cause__ if isinstance(error, DatabaseError | InterfaceError) else error
    sqlite_code: str = getattr(cause, "sqlite_errorname", "")
    sqlstate: str | None = getattr(cause, "sqlstate", "")

    # tempfile tries a write in each folder that it knows, and reports only that none would do.
    out_of_room = isinstance(error, OSError) and (
        error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
        or "No usable temporary directory" in str(error)
    )
    if out_of_room or sqlite_code == "SQLITE_FULL" or sqlstate == POSTGRESQL_DISK_FULL:
        return _("The disk is full, so nothing was saved. Free some space and try again.")
    if sqlite_code.startswith("SQLITE_IOERR"):
        return _("The disk is full or failing, so nothing was saved. Check it and try again.")
    if sqlite_code.startswith("SQLITE_BUSY"):
        return _("The database is busy, so nothing was saved. Try again in a moment.")
    if is_damage(error):
        return _(
            "The database file is damaged. Whoever runs the server should save what can still be "
            "read, on the Server page or with “salvage”, and then restore that or a backup."
        )
    if sqlite_code == "SQLITE_READONLY_DBMOVED" or (
        sqlite_code == "SQLITE_ERROR" and is_live_file_lost()
    ):
        return _(
            "The database file has gone, so nothing was saved. Whoever runs the server should "
            "stop Brawlboard and start it again, and it will offer to restore the latest backup."
        )
    if sqlite_code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return _("The database cannot be written. Check the data folder’s space and permissions.")
    # psycopg gives no state at all when it never reached the server.
    if isinstance(error, OperationalError | InterfaceError) and (
        sqlstate is None or sqlstate.startswith(POSTGRESQL_UNAVAILABLE)
    ):
        return _("The database cannot be reached. Check that it is running, and try again.")
    return None
