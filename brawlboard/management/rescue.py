"""Asks whoever starts the server what to do about a database that is lost or damaged."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.management.window import Say, is_attended
from brawlboard.storage.backups.folder import Occasion, latest_whole_backup, new_backup_file
from brawlboard.storage.backups.restore import restore_backup, set_damaged_file_aside
from brawlboard.storage.backups.salvage import salvage
from brawlboard.storage.database import LostDatabase, prepare_database
from brawlboard.storage.integrity import is_live_file_damaged
from brawlboard.storage.trouble import Trouble, clear_trouble, note_trouble

Choices = dict[str, Callable[[], None]]


def prepare_or_rescue(say: Say, *, afresh: bool) -> None:
    """With nobody there to ask, a lost database is refused, and a damaged one served as it is."""
    if is_live_file_damaged():
        note_trouble(Trouble.DAMAGED)
        say(_("The database is damaged."))
        if is_attended():
            _mend(say)
        elif backup := latest_whole_backup():
            say(_("The latest backup is %(file)s.") % {"file": backup.file})
    else:
        clear_trouble(Trouble.DAMAGED)
    try:
        prepare_database(afresh=afresh)
    except LostDatabase as lost:
        if not is_attended():
            raise
        say(lost.what_happened)
        start_afresh = _("Start afresh, with no events or accounts. The backups are kept")
        _ask(say, _going_back(say) | {start_afresh: partial(prepare_database, afresh=True)})


def _mend(say: Say) -> None:
    choices: Choices = {}
    going_back = _going_back(say)  # Before the salvaged copy is among the backups.
    file = new_backup_file(Occasion.SALVAGED)
    try:
        say(str(salvage(file)))
        say(_("What could still be read is saved in %(file)s.") % {"file": file})
        choices[_("Carry on from what could still be read")] = partial(_restore, say, file)
    except Refused as refusal:
        say(str(refusal))
    if not (choices or going_back):
        say(_("There is no backup here."))
        afresh = _("Start afresh, and restore a backup from elsewhere if you have one")
        choices[afresh] = partial(_start_afresh, say)
    _ask(say, choices | going_back)


def _start_afresh(say: Say) -> None:
    say(_("The damaged file is kept as %(file)s.") % {"file": set_damaged_file_aside()})
    clear_trouble(Trouble.DAMAGED)


def _going_back(say: Say) -> Choices:
    if (backup := latest_whole_backup()) is None:
        return {}
    choice = _("Restore the latest backup, taken %s. Later results must be entered again")
    return {choice % backup.when: partial(_restore, say, backup.file)}


def _restore(say: Say, file: Path) -> None:
    restore_backup(file)
    say(_("Restored %(file)s.") % {"file": file})


def _ask(say: Say, choices: Choices) -> None:
    choices = choices | {_("Stop, and change nothing"): _stop}
    numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
    say("".join(f"\n  {number}  {choice}" for number, choice in numbered.items()) + "\n\n")
    answer = ""
    while answer not in numbered:
        try:
            answer = input(_("Type a number and press Enter. If in doubt, choose 1: ")).strip()
        except EOFError:
            _stop()
    choices[numbered[answer]]()


def _stop() -> None:
    raise Refused(_("Brawlboard was not started, and nothing was changed."))
