import pytest

from tests.tournaments.floor.hall import Hall


@pytest.fixture
def hall(db):
    return Hall()
