"""The backups that Brawlboard keeps by itself in the data folder, and their rotation."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.limits import MEGABYTE
from brawlboard.storage.backups.write import write_backup
from brawlboard.storage.disk import make_private_folder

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


FILE_NAME = re.compile(rf"({'|'.join(Occasion)})-(\d{{8}}-\d{{6}}-\d{{6}})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    file: Path
    occasion: Occasion
    taken_at: datetime
    size: int


def kept_backups() -> list[Backup]:
    """Newest first. Other files in the folder are not ours, and are never touched."""
    backups = []
    for file in settings.BACKUP_DIR.glob("*.sqlite3"):
        if named := FILE_NAME.fullmatch(file.name):
            taken_at = datetime.strptime(named[2], STAMP).replace(tzinfo=UTC)
            backups.append(Backup(file, Occasion(named[1]), taken_at, file.stat().st_size))
    return sorted(backups, key=lambda backup: backup.taken_at, reverse=True)


def keep_backup(occasion: Occasion) -> Path:
    make_private_folder(settings.DATA_DIR)
    make_private_folder(settings.BACKUP_DIR)
    file: Path = settings.BACKUP_DIR / f"{occasion}-{timezone.now():{STAMP}}.sqlite3"
    write_backup(file)
    return file


def keep_automatic_backup() -> Path:
    """Take one and thin out the rest, unless it would take the room that results need."""
    latest = kept_backups()[:1]
    if latest and free_bytes() < 3 * latest[0].size + ROOM_FOR_RESULTS:
        raise Refused(_("The disk is nearly full, so no backup was taken. Free some space."))
    file = keep_backup(Occasion.AUTOMATIC)
    for backup in outdated(kept_backups()):
        backup.file.unlink(missing_ok=True)
    _remove_abandoned_drafts()
    return file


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
    folder: Path = settings.BACKUP_DIR
    return shutil.disk_usage(next(filter(Path.exists, [folder, *folder.parents]))).free


def _remove_abandoned_drafts() -> None:
    """A backup that was killed halfway leaves its draft behind."""
    cutoff = (timezone.now() - ABANDONED_AFTER).timestamp()
    for draft in settings.BACKUP_DIR.glob(".*.part*"):
        if draft.stat().st_mtime < cutoff:
            draft.unlink(missing_ok=True)
