"""Makes the secret key on first use, and keeps it where every server process finds it."""

import secrets
from pathlib import Path

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _


def load_secret_key() -> str:
    # Imported late, since settings.py imports this module.
    from django.conf import settings
    from django.db import connection

    if connection.vendor == "sqlite":
        return _key_in_file(settings.DATA_DIR / "secret-key")
    return _key_in_database()


def _key_in_file(file: Path) -> str:
    from filelock import FileLock

    from brawlboard.storage.disk import make_private_folder, replacing

    make_private_folder(file.parent)
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.read_bytes().strip():
            with replacing(file) as draft:
                draft.write_text(secrets.token_urlsafe(50))
        key = file.read_bytes().decode(errors="replace").strip()
    if "\ufffd" in key or not "".join(key.split()).isprintable():
        problem = _(
            "%(file)s is damaged. Delete it, and a new key is made. "
            "Staff then sign in again, and nothing else is lost."
        )
        raise Refused(problem % {"file": file})
    return key


def _key_in_database() -> str:
    """Servers that share a PostgreSQL database must share a key, or sign-ins would not carry."""
    from brawlboard.models import ServerValue
    from brawlboard.storage.database import prepare_database

    prepare_database()
    stored, _is_new = ServerValue.objects.get_or_create(
        name=ServerValue.SECRET_KEY, defaults={"value": secrets.token_urlsafe(50)}
    )
    return stored.value
