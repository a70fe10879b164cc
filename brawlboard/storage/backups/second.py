"""Copies the automatic backups to a second folder, such as a USB stick that may be unplugged."""

import os
import shutil
import string
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.storage.backups.folder import Backup, keep_automatic_backup, kept_backups, thin_out
from brawlboard.storage.disk import replacing
from brawlboard.storage.laptop import choices, choose
from brawlboard.storage.trouble import Trouble, clear_trouble, note_trouble

# Made only when the owner chooses. Where it is absent, the stick is out or is somebody else's.
OUR_FOLDER = "Brawlboard backups"


def second_folder() -> Path | None:
    chosen = choices().second_folder
    return Path(chosen) if chosen else None


def second_backups() -> list[Backup]:
    folder = second_folder()
    with suppress(OSError):
        return kept_backups(folder) if folder else []
    return []


def use_second_folder(place: Path) -> Path:
    """Takes a backup and copies it there at once, so that a folder which will not do is refused."""
    if not (place.is_absolute() and os.path.isdir(place)):  # noqa: PTH112 (it never raises)
        problem = _("There is no folder “%(folder)s”. Plug the stick in, and give its whole path.")
        raise Refused(problem % {"folder": place})
    if place.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        raise Refused(_("That is in Brawlboard’s own data folder. Choose one somewhere else."))
    folder = place if place.name == OUR_FOLDER else place / OUR_FOLDER
    file = keep_automatic_backup()
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        _copy(file, folder)
    except OSError as error:
        raise Refused(_cannot_write(folder, error)) from None
    choose(second_folder=str(folder))
    clear_trouble(Trouble.COPY_FAILED)
    return folder


def stop_using_second_folder() -> None:
    choose(second_folder="")
    clear_trouble(Trouble.COPY_FAILED)


def copy_to_second_folder(file: Path) -> str | None:
    """Returns what went wrong, which the desk is told too. The backup itself stands regardless."""
    if folder := second_folder():
        try:
            _copy(file, folder)
        except OSError as error:
            note_trouble(Trouble.COPY_FAILED, cause := _cannot_write(folder, error))
            return cause
    clear_trouble(Trouble.COPY_FAILED)
    return None


def plugged_in_drives() -> list[Path]:
    """Where each system puts a stick."""
    if sys.platform == "win32":
        own = os.environ.get("SYSTEMDRIVE", "C:")[0]
        places = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:] if letter != own]
        return list(filter(os.path.isdir, places))
    places = []
    for pattern in ("Volumes/*", "media/*", "media/*/*", "run/media/*/*"):
        with suppress(OSError):
            places += [place for place in Path("/").glob(pattern) if os.path.ismount(place)]
    return sorted(place for place in places if os.access(place, os.W_OK))


def _copy(file: Path, folder: Path) -> None:
    with replacing(folder / file.name) as draft:
        shutil.copyfile(file, draft)
    thin_out(folder / file.name)


def _cannot_write(folder: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("%(folder)s is not there. Plug the stick back in.") % {"folder": folder}
    details = {"folder": folder, "cause": error.strerror}
    return _("%(folder)s cannot be written to: %(cause)s.") % details
