import multiprocessing

import pytest

from tests.factories import EntryFactory, EventFactory


@pytest.fixture(autouse=True)
def _real_commits(transactional_db):
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("These tests fork.")


@pytest.fixture
def players():
    event = EventFactory(slug="con", first__chosen_settings={"wins_needed": 2, "max_meetings": 3})
    return [EntryFactory(event=event, name=name) for name in ("Ada", "Bo")]
