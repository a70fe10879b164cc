"""Puts a site's files in a zip, or in a folder that may hold other people's files too.

A list of what was written goes with them. Publishing again replaces or removes a file only if it
is on that list and has not been edited since.
"""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused

LIST = ".brawlboard-site.json"

Marks = dict[str, list[str]]  # For each file, the digests of what we may have left in it.


def as_zip(files: Mapping[str, bytes], key: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {**files, LIST: _listing(key, _marks_of(files))}.items():
            member = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
            member.external_attr = 0o100644 << 16  # A web server must be able to read it.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def save_in(folder: Path, files: Mapping[str, bytes], key: str) -> list[str]:
    """Returns the old pages that stay only because somebody edited them."""
    before, now = _read_list(folder, key), _marks_of(files)
    either = {name: [*before.get(name, ()), *now.get(name, ())] for name in before | now}
    _refuse_any(folder, [name for name in now if _is_in_the_way(folder, name, either[name])])

    _write(folder / LIST, _listing(key, either))  # So that a run which is cut short can be redone.
    for name, content in files.items():
        _write(folder / name, content)
    old = [name for name in sorted(before.keys() - now.keys()) if (folder / name).is_file()]
    edited = [name for name in old if _is_in_the_way(folder, name, before[name])]
    for name in set(old) - set(edited):
        (folder / name).unlink()
        with suppress(OSError):  # It stops at the first folder that is not empty.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _write(folder / LIST, _listing(key, now | {name: before[name] for name in edited}))
    return edited


def _digest(content: bytes) -> str:
    """Git and FTP change line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()[:32]


def _marks_of(files: Mapping[str, bytes]) -> Marks:
    return {name: [_digest(content)] for name, content in files.items()}


def _listing(key: str, marks: Marks) -> bytes:
    return json.dumps({"of": key, "files": marks}, indent=0, sort_keys=True).encode()


def _read_list(folder: Path, key: str) -> Marks:
    if folder.exists() and not folder.is_dir():
        raise Refused(_("%s is a file. Name a folder for the site.") % folder)
    try:
        listing = json.loads((folder / LIST).read_bytes())
        owner, marks = listing["of"], {name: list(m) for name, m in listing["files"].items()}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError):
        problem = _("%s, the list of the old site's files, is damaged. Publish to another folder.")
        raise Refused(problem % (folder / LIST)) from None
    if owner != key:
        problem = _("%(folder)s holds the site of the %(owner)s. Publish to another folder.")
        raise Refused(problem % {"folder": folder, "owner": owner})
    return marks


def _is_in_the_way(folder: Path, name: str, ours: Iterable[str]) -> bool:
    path = folder / name
    if path.is_symlink() or not path.resolve().is_relative_to(folder.resolve()):
        return True
    if path.is_file():
        return _digest(path.read_bytes()) not in ours
    return path.exists() or any((folder / each).is_file() for each in Path(name).parents)


def _refuse_any(folder: Path, names: list[str]) -> None:
    if names:
        problem = _(
            "Publishing would replace files in %(folder)s that Brawlboard did not write, or that "
            "were edited since: %(names)s. Move them, or publish to another folder."
        )
        shown = ", ".join(sorted(names)[:5]) + ("…" if names[5:] else "")
        raise Refused(problem % {"folder": folder, "names": shown})


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all. `replacing` would make a file that no web server may read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.brawlboard-part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
