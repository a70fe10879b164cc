import gc
import os
from datetime import timedelta
from pathlib import Path

import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.module_loading import import_string

from brawlboard.server.pagecache import pages
from brawlboard.storage.trouble import NOTED, clear_trouble
from tests.sweeps import examples

CONFORMANCE_DIR = Path(__file__).resolve().parents[2] / "shared" / "conformance"

# The test tools fill the heap, and at the default pace much of a run goes on sweeping it.
gc.set_threshold(100_000)

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=examples(60),
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Call with a reason to skip a test that lacks something. In CI, nothing may be lacking."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def conformance(unavailable):
    """The folder of conformance files."""
    if not CONFORMANCE_DIR.is_dir():
        unavailable("The conformance files are not beside this checkout.")
    return CONFORMANCE_DIR


@pytest.fixture
def catalogue(db):
    """Loads the whole catalogue of fighters."""
    import_string(settings.CATALOGUE_LOADER)()


@pytest.fixture(autouse=True)
def _empty_caches():
    cache.clear()
    pages.clear()
    clear_trouble(*NOTED)


@pytest.fixture(scope="session", autouse=True)
def _commands_stay_in_scratch_folders():
    """A command that a test starts must not inherit the address of a real database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DATABASE_URL", raising=False)
        yield


@pytest.fixture
def clock_ahead(monkeypatch):
    """`clock_ahead(seconds=70)` puts the server's clock that far ahead of the real one."""
    now = timezone.now
    return lambda **by: monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**by))
