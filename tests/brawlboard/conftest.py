import shutil
import uuid
from urllib.parse import quote

import psycopg
import pytest
from django.conf import settings

from tests.brawlboard.installations import Installation

DATABASE = dict(settings.DATABASES["default"])


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("migrated"))
    installation.run("backup", tmp_path_factory.mktemp("backup") / "first")
    return installation.folder


@pytest.fixture
def blank(tmp_path):
    """An installation that has never been run."""
    return Installation(tmp_path / "blank")


@pytest.fixture
def installation(tmp_path, migrated_folder):
    """An installation on SQLite that is migrated, and has no organizer yet."""
    return Installation(shutil.copytree(migrated_folder, tmp_path / "data"))


@pytest.fixture
def on_postgresql(tmp_path):
    """An installation whose PostgreSQL database is empty."""
    if "postgresql" not in DATABASE["ENGINE"]:
        pytest.skip("Runs when DATABASE_URL names a PostgreSQL server.")
    user, password, host = (quote(DATABASE[part], safe="") for part in ("USER", "PASSWORD", "HOST"))
    server = f"postgres://{user}:{password}@{host}:{DATABASE['PORT'] or 5432}"
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield Installation(tmp_path / "postgresql", {"DATABASE_URL": f"{server}/{name}"})
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
