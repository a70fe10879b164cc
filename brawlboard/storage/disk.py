"""Writes files so that a crash or a full disk leaves the old file or the new one, never half."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
        draft.replace(target)
        if os.name == "posix":  # Windows cannot open a folder, and journals the rename itself.
            _sync(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
