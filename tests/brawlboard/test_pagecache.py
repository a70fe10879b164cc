import gzip
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import path

from brawlboard.server import front, scheduler
from brawlboard.server.pagecache import cached_by_version
from brawlboard.server.pagestore import Page, PageStore
from tests.brawlboard.gateways import running_gateway

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

board = SimpleNamespace()


def board_version(slug):
    version = board.version
    board.after_reading()
    return version


@cached_by_version(board_version)
def board_page(request, slug):
    text = f"{slug} at {board.version} for {request.user}"
    board.renders += 1
    response = HttpResponse(text)
    board.while_rendering(request, response)
    return response


urlpatterns = [path("<slug>/", board_page)]


@pytest.fixture(autouse=True)
def _fresh_board():
    vars(board).update(version="v1", renders=0, through_django=0, while_rendering=lambda *_: None)
    board.after_reading = lambda: None


@pytest.fixture
def get():
    """A request through the whole stack."""
    handler = WSGIHandler()

    def django(environ, start_response):
        board.through_django += 1
        return handler(environ, start_response)

    def get(url="/con/", **headers):
        return ask("GET", url, headers=[(k.replace("_", "-"), v) for k, v in headers.items()])

    with running_gateway(django) as ask:
        yield get


def test_a_repeat_is_answered_ahead_of_django_with_the_same_headers(get):
    first, second = get(), get()

    assert second == first
    assert "Content-Security-Policy" in second.headers
    assert (board.renders, board.through_django) == (1, 1)


def test_an_unchanged_poll_gets_304_until_a_write(get):
    etag = get().headers["ETag"]
    unchanged = get(if_none_match=etag)
    board.version = "v2"
    changed = get(if_none_match=etag)

    assert (unchanged.status, unchanged.body) == (304, b"")
    assert (changed.status, changed.body) == (200, b"con at v2 for AnonymousUser")


def test_gzip_goes_only_to_those_who_accept_it(get):
    zipped, plain = get(accept_encoding="gzip, br"), get(accept_encoding="gzip;q=0")

    assert gzip.decompress(zipped.body) == plain.body
    assert "Content-Encoding" not in plain.headers
    assert int(plain.headers["Content-Length"]) == len(plain.body)


def test_path_query_language_and_htmx_each_get_their_own_page(get, settings):
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    for _ in range(2):
        get(), get("/other/"), get("/con/?page=2"), get(hx_request="true")
        assert get(accept_language="de").headers["Content-Language"] == "de"

    assert board.renders == 5


def test_a_page_first_seen_by_an_organizer_is_still_a_strangers(admin_client):
    assert admin_client.get("/con/").text == "con at v1 for AnonymousUser"


@pytest.mark.parametrize(
    "personal_touch",
    [
        lambda request, response: response.set_cookie("mine", "1"),
        lambda request, response: get_token(request),
        lambda request, response: request.session.get("mine"),
        lambda request, response: setattr(response, "status_code", 404),
    ],
    ids=["cookie", "csrf", "session", "error"],
)
def test_a_personal_page_is_never_stored(get, personal_touch):
    board.while_rendering = personal_touch

    get(), get()

    assert board.renders == 2


def test_a_deleted_thing_is_not_served_from_the_cache(get):
    get()
    board.version = None

    assert get().body.startswith(b"con at None")


def hold_next_render():
    begun, may_end = threading.Event(), threading.Event()
    board.while_rendering = lambda *_: (begun.set(), may_end.wait(30))
    return begun, may_end


def test_others_get_the_previous_version_while_one_request_renders(get):
    get()
    board.version = "v2"
    begun, may_end = hold_next_render()
    with ThreadPoolExecutor() as pool:
        renderer = pool.submit(get)
        begun.wait(30)
        meanwhile = get()
        may_end.set()

    assert b"v1" in meanwhile.body
    assert b"v2" in renderer.result().body
    assert board.renders == 2


def test_others_get_the_previous_version_while_its_renderer_waits_for_a_turn(get, monkeypatch):
    get()
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 30)
    monkeypatch.setattr(front, "SECONDS_TO_BEGIN", 30)
    begun, may_end = hold_next_render()
    with ThreadPoolExecutor() as pool:
        pool.submit(get, "/slow/")
        begun.wait(30)
        board.version = "v2"
        phones = as_completed([pool.submit(get), pool.submit(get)], timeout=30)
        meanwhile = next(phones).result()
        board.version = "v3"
        may_end.set()

        assert b"v1" in meanwhile.body
        assert b"v3" in next(phones).result().body


def test_a_write_during_a_render_is_seen_by_the_next_request(get):
    get()
    board.version = "v2"
    begun, may_end = hold_next_render()
    with ThreadPoolExecutor() as pool:
        pool.submit(get)
        begun.wait(30)
        board.version = "v3"
        threading.Timer(0.1, may_end.set).start()

        assert b"v3" in get().body


def test_a_crowd_that_needs_a_newer_page_sends_only_one_request_to_django(get):
    get()
    board.version = "v2"
    begun, may_end = hold_next_render()
    with ThreadPoolExecutor(9) as pool:
        pool.submit(get)
        begun.wait(30)
        board.version = "v3"
        threading.Timer(0.1, may_end.set).start()
        bodies = set(pool.map(lambda _: get().body, range(8)))

    assert (bodies, board.through_django) == ({b"con at v3 for AnonymousUser"}, 3)


def test_a_request_never_shares_a_version_that_was_read_before_it_came(get):
    get()
    read, may_end = threading.Event(), threading.Event()
    board.after_reading = lambda: (read.set(), may_end.wait(30))
    with ThreadPoolExecutor() as pool:
        pool.submit(get)
        read.wait(30)
        board.version = "v2"
        threading.Timer(0.1, may_end.set).start()

        assert b"v2" in get().body


def test_a_crowd_on_a_cold_cache_shares_one_render(get):
    _, may_end = hold_next_render()
    threading.Timer(0.1, may_end.set).start()
    with ThreadPoolExecutor(8) as pool:
        bodies = set(pool.map(lambda _: get().body, range(8)))

    assert (len(bodies), board.renders, board.through_django) == (1, 1, 1)


@pytest.mark.parametrize(("max_pages", "max_bytes"), [(2, 1000), (1000, 25)])
def test_the_least_recently_used_page_makes_room(max_pages, max_bytes):
    store = PageStore(max_pages=max_pages, max_bytes=max_bytes)
    page = Page("v1", str, as_of=0, etag="", body=b"x" * 10, gzipped=b"", headers=[])
    store.put("a", page)
    store.put("b", page)
    store.ready("a", "v1")

    store.put("c", page)

    assert [key for key in "abc" if store.latest(key)] == ["a", "c"]
