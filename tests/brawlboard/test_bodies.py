import io

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from brawlboard.core import limits
from brawlboard.server.bodies import GuardedBodies

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

urlpatterns = [path("api/echo", csrf_exempt(lambda request: HttpResponse(request.body)))]

CHUNKED = {"HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": ""}
SIZED = {"CONTENT_LENGTH": "3"}


@pytest.fixture
def send(rf):
    def send(stream, headers):
        statuses = []
        environ = rf.post("/api/echo").environ | headers | {"wsgi.input": stream}
        answer = GuardedBodies(WSGIHandler())(environ, lambda status, _: statuses.append(status))
        return int(statuses[0][:3]), b"".join(answer)

    return send


@pytest.mark.parametrize("headers", [SIZED, CHUNKED])
def test_a_whole_body_gets_through(send, headers):
    assert send(io.BytesIO(b"WLW"), headers) == (200, b"WLW")


def test_half_a_body_is_never_used(send):
    assert send(io.BytesIO(b"WL"), SIZED)[0] == 408


def test_chunks_count_towards_the_limit(send):
    assert send(io.BytesIO(b"x" * (limits.MAX_BODY_BYTES + 1)), CHUNKED)[0] == 413
