import errno
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import Mock

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import FileResponse, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from brawlboard.core import limits
from brawlboard.core.uploads import accepts_uploads
from brawlboard.server.gateway import PART_BYTES
from brawlboard.server.scheduler import Lane
from tests.brawlboard.gateways import GONE, part, running_gateway
from tests.brawlboard.installations import wait_until

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

THREADS = Lane.WRITES.threads
LARGE_FILE = bytes(range(251)) * (PART_BYTES // 100)
CHUNKED = [("transfer-encoding", "chunked")]
SIZED = [("content-length", "3")]

writers_waiting = threading.Barrier(THREADS + 1, timeout=30)
readers_meeting = threading.Barrier(2, timeout=20)


def describe(request, name):
    return JsonResponse({"name": name, "cookies": request.COOKIES, **request.headers})


urlpatterns = [
    path("api/echo", csrf_exempt(lambda request: HttpResponse(request.body))),
    path("api/upload", accepts_uploads(csrf_exempt(lambda request: HttpResponse(request.body)))),
    path("api/wait", csrf_exempt(lambda request: HttpResponse(writers_waiting.wait()))),
    path("meet", lambda request: HttpResponse(readers_meeting.wait())),
    path("download", lambda request: FileResponse(io.BytesIO(LARGE_FILE))),
    path("describe/<name>", describe),
]


@pytest.fixture
def ask():
    with running_gateway(WSGIHandler()) as ask:
        yield ask


@pytest.mark.parametrize("headers", [SIZED, CHUNKED])
def test_a_whole_body_gets_through(ask, headers):
    answer = ask(
        "POST", "/api/echo", headers=headers, messages=[part(b"WL", more=True), part(b"W")]
    )

    assert (answer.status, answer.body) == (200, b"WLW")


@pytest.mark.parametrize(
    "error",
    [OSError(errno.ENOSPC, "No space"), OSError(errno.ENOENT, "No usable temporary directory")],
)
def test_an_upload_that_finds_no_room_blames_the_disk(ask, monkeypatch, settings, tmp_path, error):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr("tempfile.TemporaryFile", Mock(side_effect=error))

    answer = ask("POST", "/api/upload", headers=CHUNKED, messages=[part(b"x" * 200_000)])

    assert answer.status == 503
    assert b"The disk is full" in answer.body


@pytest.mark.parametrize("headers", [SIZED, CHUNKED])
@pytest.mark.parametrize("ending", [[GONE], []], ids=["cut off", "stalled"])
def test_half_a_body_is_never_used(ask, monkeypatch, headers, ending):
    monkeypatch.setattr(limits, "MAX_STALLED_SECONDS", 0.05)
    messages = [part(b"WL", more=True), *ending]

    assert ask("POST", "/api/echo", headers=headers, messages=messages).status == 408


def test_a_body_shorter_than_it_was_said_to_be_is_never_used(ask):
    assert ask("POST", "/api/echo", headers=SIZED, messages=[part(b"WL")]).status == 408


@pytest.mark.parametrize(("url", "status"), [("/api/echo", 413), ("/api/upload", 200)])
def test_chunks_count_towards_the_limit_of_the_view(ask, url, status):
    messages = [part(b"x" * limits.MAX_BODY_BYTES, more=True), part(b"x", more=True), part(b"")]

    assert ask("POST", url, headers=CHUNKED, messages=messages).status == status


def test_pages_are_shown_while_every_writer_waits(ask):
    with ThreadPoolExecutor(2 * THREADS) as phones:
        write = partial(ask, "POST", "/api/wait", messages=[part(b"")])
        writes = [phones.submit(write) for _ in range(2 * THREADS)]
        wait_until(lambda: writers_waiting.n_waiting == THREADS, seconds=20)

        assert ask("GET", "/describe/a").status == 200
        assert not any(write.done() for write in writes)
        writers_waiting.wait(), writers_waiting.wait()


def test_a_slow_page_does_not_hold_up_others_at_the_same_address(ask):
    with ThreadPoolExecutor(2) as staff:
        assert [each.status for each in staff.map(ask, ["GET"] * 2, ["/meet"] * 2)] == [200, 200]


def test_a_download_of_several_parts_arrives_whole(ask):
    assert ask("GET", "/download").body == LARGE_FILE


def test_the_path_and_repeated_headers_reach_the_view(ask):
    cookies = [("cookie", "a=1"), ("cookie", "b=2")]

    seen = ask("GET", "/describe/Zo%C3%AB", headers=cookies).body

    assert seen.startswith(b'{"name": "Zo\\u00eb", "cookies": {"a": "1", "b": "2"}')


def test_a_header_with_underscores_cannot_pass_for_the_proxys(ask):
    headers = [("x-forwarded-for", "real"), ("x_forwarded_for", "forged")]

    assert b'"X-Forwarded-For": "real"' in ask("GET", "/describe/a", headers=headers).body
