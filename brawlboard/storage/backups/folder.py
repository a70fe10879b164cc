"""The backups that Brawlboard keeps by itself in the data folder, and their rotation."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.limits import MEGABYTE
from brawlboard.storage.backups.label import NO_LABEL, Label, database_identity, read_label
from brawlboard.storage.backups.write import write_backup
from brawlboard.storage.disk import free_bytes_at, make_private_folder
from brawlboard.storage.integrity import is_whole, reading

STAMP = "%Y%m%d-%H%M%S-%f"
# The newest automatic backup stays from each of the latest 6 minutes, 12 hours and 14 days that
# have one. Counting only those means that a laptop left shut for a month loses none.
KEPT_PER_PERIOD = {"%Y%m%d%H%M": 6, "%Y%m%d%H": 12, "%Y%m%d": 14}
ROOM_FOR_RESULTS = 50 * MEGABYTE
ABANDONED_AFTER = timedelta(hours=1)


class Occasion(StrEnum):
    AUTOMATIC = "automatic"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    SALVAGED = "salvaged"


FILE_NAME = re.compile(rf"({'|'.join(Occasion)})-(\d{{8}}-\d{{6}}-\d{{6}})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    file: Path
    occasion: Occasion
    taken_at: datetime
    size: int
    label: Label = NO_LABEL

    @property
    def when(self) -> str:
        """With its age, since few people know the time in UTC."""
        time = f"{self.taken_at:%a %d %b %Y, %H:%M} UTC"
        if self.taken_at > timezone.now():
            return time
        return _("%(age)s ago (%(time)s)") % {"age": timesince(self.taken_at), "time": time}


def kept_backups(folder: Path | None = None) -> list[Backup]:
    """Newest first, whatever the clock said. Other files in the folder are never touched."""
    backups = []
    for file in (folder or settings.BACKUP_DIR).glob("*.sqlite3"):
        if named := FILE_NAME.fullmatch(file.name):
            with suppress(FileNotFoundError, ValueError):  # Just rotated away, or no real date.
                taken_at = datetime.strptime(named[2], STAMP).replace(tzinfo=UTC)
                size = file.stat().st_size
                backups.append(Backup(file, Occasion(named[1]), taken_at, size, read_label(file)))
    return sorted(backups, key=lambda backup: (backup.label.serial, backup.taken_at), reverse=True)


def latest_whole_backup(*, database: int | None = None) -> Backup | None:
    """Of any database, unless one is named by its identity."""
    for backup in kept_backups():
        if backup.size and database in (None, backup.label.database):
            with suppress(sqlite3.Error), reading(backup.file) as opened:
                if is_whole(opened):
                    return backup
    return None


def new_backup_file(occasion: Occasion) -> Path:
    make_private_folder(settings.DATA_DIR)
    make_private_folder(settings.BACKUP_DIR)
    return Path(settings.BACKUP_DIR, f"{occasion}-{timezone.now():{STAMP}}.sqlite3")


def keep_backup(occasion: Occasion) -> Path:
    file = new_backup_file(occasion)
    serial = 1 + max((backup.label.serial for backup in kept_backups()), default=0)
    # The others are never rotated, and must leave the database as they found it.
    database = database_identity() if occasion == Occasion.AUTOMATIC else 0
    write_backup(file, Label(database, serial))
    return file


def keep_automatic_backup() -> Path:
    """Take one and thin out this database's others, unless it would take the results' room."""
    latest = kept_backups()[:1]
    if latest and free_bytes() < 3 * latest[0].size + ROOM_FOR_RESULTS:
        raise Refused(_("The disk is nearly full, so no backup was taken. Free some space."))
    file = keep_backup(Occasion.AUTOMATIC)
    thin_out(file)
    return file


def thin_out(newest: Path) -> None:
    """Of the backups beside it, only those of the same database."""
    own, beside = read_label(newest).database, kept_backups(newest.parent)
    for backup in outdated([each for each in beside if each.label.database == own]):
        with suppress(PermissionError):  # Windows keeps one that is open. It goes next time.
            backup.file.unlink(missing_ok=True)
    _remove_abandoned_drafts(newest.parent)


def outdated(newest_first: list[Backup]) -> list[Backup]:
    automatic = [backup for backup in newest_first if backup.occasion == Occasion.AUTOMATIC]
    kept: set[Backup] = set()
    for period, count in KEPT_PER_PERIOD.items():
        newest_in: dict[str, Backup] = {}
        for backup in automatic:
            newest_in.setdefault(f"{backup.taken_at:{period}}", backup)
        kept.update(list(newest_in.values())[:count])
    return [backup for backup in automatic if backup not in kept]


def free_bytes() -> int:
    return free_bytes_at(settings.BACKUP_DIR)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A backup that was killed halfway leaves its draft behind."""
    cutoff = (timezone.now() - ABANDONED_AFTER).timestamp()
    for draft in folder.glob(".*.part*"):
        if draft.stat().st_mtime < cutoff:
            draft.unlink(missing_ok=True)
