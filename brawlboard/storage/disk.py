"""Writes files so that a crash or a full disk leaves the old file or the new one, never half."""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SECONDS_FOR_READERS = 2


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def free_bytes_at(folder: Path) -> int:
    """On the disk that holds `folder`, or that would."""
    return shutil.disk_usage(next(filter(os.path.exists, [folder, *folder.parents]))).free


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a draft to write, readable by its owner alone, which then becomes `target`."""
    try:
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".part")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        _rename(draft, target)
        if os.name == "posix":  # Windows cannot open a folder, and journals the rename itself.
            _sync(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anything has either file open, as a reader or a virus scanner may."""
    give_up = time.monotonic() + SECONDS_FOR_READERS
    while sys.platform == "win32" and time.monotonic() < give_up:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        if sys.platform == "darwin":  # Its fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Not every kind of drive has this.
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
                return
        os.fsync(handle)
    except OSError as error:
        # Some sticks and network drives cannot sync a folder.
        if not (path.is_dir() and error.errno in {errno.EINVAL, errno.ENOTSUP}):
            raise
    finally:
        os.close(handle)
