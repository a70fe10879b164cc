"""Requests that no page of ours makes. PostgreSQL fails on any NUL that reaches it."""

import io
import logging

import pytest
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.urls import path

from brawlboard.urls import handler400, handler404  # noqa: F401

pytestmark = pytest.mark.django_db


def look_up(request):
    name = request.GET.get("name") or request.POST["name"]
    return HttpResponse(str(User.objects.filter(username=name).count()))


urlpatterns = [path("look-up", look_up)]


@pytest.mark.parametrize(
    "url",
    ["/fighters/a%00/", "/events/a%00/", "/api/v1/events/a%00/standings", "/play/a%00/"],
)
def test_a_nul_in_a_path_finds_nothing(client, url, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get(url).status_code == 404


@pytest.mark.urls(__name__)
def test_a_nul_in_a_query_is_left_out(client):
    User.objects.create(username="ada")

    assert client.get("/look-up?name=a%00da").text == "1"


@pytest.mark.urls(__name__)
def test_a_nul_in_a_body_that_no_form_checks_is_not_our_error(client):
    assert client.post("/look-up", {"name": "a\0da"}).status_code in (200, 400)


def test_a_wrong_host_is_logged_in_one_line(client, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["brawl.example.org"]
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "stream", log := io.StringIO())

    assert client.get("/", headers={"Host": "other.example.org"}).status_code == 400

    [line] = log.getvalue().splitlines()
    assert "other.example.org" in line
