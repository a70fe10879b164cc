"""The product's settings, pointed at a scratch folder so that tests never touch real data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

SCRATCH = Path(tempfile.mkdtemp(prefix="brawlboard-tests-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

for name in [name for name in os.environ if name.startswith("BRAWLBOARD_")]:
    del os.environ[name]
os.environ["BRAWLBOARD_DATA_DIR"] = str(SCRATCH)

from brawlboard.settings import *  # noqa: E402, F403
from brawlboard.settings import DATABASES  # noqa: E402

SECRET_KEY = "for-tests-only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of every static file.

database = DATABASES["default"]
database["CONN_MAX_AGE"] = 0
if "sqlite" in database["ENGINE"]:
    # A file, so that threads and live servers share it. Scratch data need not be synced.
    database["TEST"] = {"NAME": str(SCRATCH / "test.sqlite3")}
    database["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
