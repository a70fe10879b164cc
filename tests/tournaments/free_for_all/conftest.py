import pytest

from tests.factories import EntryFactory, EventFactory, FighterFactory, MembershipFactory


@pytest.fixture
def event(db):
    return EventFactory(slug="con")


@pytest.fixture
def ada(event):
    return EntryFactory(event=event, name="Ada")


@pytest.fixture
def bo(event, ada):
    kith = FighterFactory(name="Kith", recipe="(6) (8) (12) (12) (X)")
    return EntryFactory(event=event, name="Bo", fighter=kith)


@pytest.fixture
def cy(event, bo):
    return EntryFactory(event=event, name="Cy")


@pytest.fixture
def desk(client, event):
    """A browser that is signed in as the event's owner."""
    client.force_login(
        MembershipFactory(event=event).user, "django.contrib.auth.backends.ModelBackend"
    )
    return client
