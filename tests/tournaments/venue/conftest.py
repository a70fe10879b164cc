import pytest

from tests.hall import staff_of


@pytest.fixture
def desk_of(client, db):
    """Signs the client in as a member of an event's staff, and gives the desk's address."""

    def desk_of(event, role="owner"):
        backend = "django.contrib.auth.backends.ModelBackend"
        client.force_login(staff_of(event, role), backend=backend)
        return f"/desk/events/{event.slug}"

    return desk_of
