"""What holds for every request: headers, limits, refusals and logs."""

import logging

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path

from brawlboard.core import limits
from brawlboard.core.addresses import absolute_url, client_address
from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from brawlboard.core.redaction import RedactingFormatter
from brawlboard.core.throttle import TooManyRequests
from brawlboard.core.uploads import accepts_uploads
from brawlboard.urls import handler404, handler500  # noqa: F401

pytestmark = pytest.mark.urls(__name__)

REFUSALS = {
    403: NotAllowed("<b>why"),
    404: NotFound("<b>why"),
    409: Conflict("<b>why"),
    422: Refused("<b>why"),
    429: TooManyRequests(7),
}


def measure(request, **kwargs):
    return HttpResponse(str(len(request.body)))


def refuse(request, status):
    raise REFUSALS[status]


@transaction.atomic
def write_a_lot(request):
    User.objects.bulk_create(User(username=f"{n:0>150}") for n in range(5000))
    return HttpResponse()


urlpatterns = [
    path("api/small", measure),
    path("upload", accepts_uploads(lambda request: measure(request))),
    path("events/con/card/<token>/", measure),
    path("refuse/<int:status>", refuse),
    path("api/refuse/<int:status>", refuse),
    path("write", write_a_lot),
    path("api/write", write_a_lot),
]


def test_pages_carry_the_security_headers(client):
    headers = client.get("/upload").headers

    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"


def test_a_private_page_is_neither_cached_nor_indexed(client):
    headers = client.get("/events/con/card/a1b2c3d4e5f6/").headers

    assert (headers["Cache-Control"], headers["X-Robots-Tag"]) == ("private, no-store", "noindex")


@pytest.mark.parametrize(
    ("url", "limit"), [("/api/small", limits.MAX_BODY_BYTES), ("/upload", limits.MAX_UPLOAD_BYTES)]
)
def test_a_body_may_reach_its_limit_but_not_pass_it(client, url, limit):
    assert client.post(url, b"x" * limit, content_type="text/plain").text == str(limit)
    assert client.post(url, b"x" * (limit + 1), content_type="text/plain").status_code == 413


def test_the_api_refuses_in_json(client):
    too_large = client.post("/api/small", b"x" * 2_000_000, content_type="text/plain")

    assert "1 MB" in too_large.json()["detail"]
    assert "nothing at this address" in client.get("/api/nowhere").json()["detail"]


@pytest.mark.parametrize("status", REFUSALS)
def test_an_uncaught_refusal_is_explained(client, status):
    page, answer = client.get(f"/refuse/{status}"), client.get(f"/api/refuse/{status}")

    assert page.status_code == answer.status_code == status
    assert "<b>" not in page.text
    assert answer.json() == {"detail": str(REFUSALS[status])}
    assert answer.get("Retry-After") == ("7" if status == 429 else None)


@pytest.mark.parametrize("url", ["/write", "/api/write"])
def test_a_full_disk_is_explained_and_saves_nothing(client, transactional_db, url):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")  # Stays at the present size.
        else:
            cursor.execute(
                "CREATE FUNCTION pg_temp.no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_room AFTER INSERT ON auth_user"
                " EXECUTE FUNCTION pg_temp.no_room()"
            )
    response = client.post(url)
    connection.close()  # Both tricks end with the connection.

    assert response.status_code == 503
    assert "The disk is full" in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "line",
    [
        "Not Found: /events/con/card/s3cret-T0ken_/report/",
        "Not Found: /events/card/card/s3cret-T0ken_/",
        "Forbidden: /invite/s3cret-T0ken_/",
        "/play/7/seat/s3cret-T0ken_/move",
        "/accounts/login/?next=%2Fsetup%2Fs3cret-T0ken_%2F",
        "Authorization: Bearer s3cret-T0ken_",
    ],
)
def test_logs_hide_private_links_even_in_tracebacks(line):
    record = logging.makeLogRecord({"msg": line, "exc_info": (OSError, OSError(line), None)})

    logged = RedactingFormatter().format(record)

    assert "s3cret" not in logged
    assert logged.count("[hidden]") == 2


def test_a_forwarded_address_is_believed_only_from_our_proxy(rf, settings):
    request = rf.get("/", headers={"X-Forwarded-For": "10.0.0.1, 10.0.0.2"})
    assert client_address(request) == "127.0.0.1"

    settings.BEHIND_HTTPS_PROXY = True
    assert client_address(request) == "10.0.0.2"


def test_links_made_on_localhost_work_on_phones(rf, settings):
    settings.LAN_URL = "http://192.168.1.20:8000"

    assert absolute_url("/a", rf.get("/", HTTP_HOST="localhost")) == "http://192.168.1.20:8000/a"
    assert absolute_url("/a", rf.get("/", HTTP_HOST="desk.local")) == "http://desk.local/a"
