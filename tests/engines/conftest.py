"""The players' flows and printing, in WebKit and Firefox. `make test` leaves this folder out.

Nothing here skips: a browser that is missing is a failure."""

from threading import Thread

import pytest

from tests.engines import browsers
from tests.engines.phone import Phone
from tests.engines.venue import Venue


@pytest.fixture(scope="session")
def display(tmp_path_factory):
    with browsers.display(tmp_path_factory.mktemp("display")) as environment:
        yield environment


@pytest.fixture(scope="session")
def webkit(tmp_path_factory, display):
    with browsers.webkit(tmp_path_factory.mktemp("webkit"), display) as driver:
        driver.set_window_size(450, 900)
        yield driver


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with browsers.firefox(tmp_path_factory.mktemp("firefox")) as driver:
        driver.set_window_size(450, 900)
        yield driver


@pytest.fixture(params=["webkit", "safari-15", "firefox"])
def engine(request):
    return request.param


@pytest.fixture
def venue(engine, transactional_db):
    """On a port of its own, so that a browser has nothing stored for it."""
    with Venue(is_safari_15=engine == "safari-15") as venue:
        Thread(target=venue.serve_forever, args=[0.05]).start()
        yield venue
        venue.shutdown()
    assert venue.failures == []


@pytest.fixture
def phone(request, engine, venue):
    """A test also fails on a script error, or a breach of the security policy."""
    phone = Phone(request.getfixturevalue("firefox" if engine == "firefox" else "webkit"), venue)
    yield phone
    venue.has_wifi = True
    phone.open("/healthz")
    problems = phone.run("return sessionStorage.problems")
    phone.driver.delete_all_cookies()  # Which all ports share.
    phone.driver.get("about:blank")
    assert problems is None
