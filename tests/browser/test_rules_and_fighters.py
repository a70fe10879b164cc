import pytest
from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from playwright.sync_api import expect

from brawlboard import urls
from tests.sweeps import slow

HOST_PAGE = """{% extends "base.html" %}{% block content %}<h1>Card</h1><form>
{% include "games/partials/score_helper.html" with my_name="Ann" my_recipe="(4) (X)" their_name="Bo" their_recipe="(6) (8)" %}
</form>{% endblock %}"""  # noqa: E501


def host_page(request):
    return HttpResponse(Template(HOST_PAGE).render(RequestContext(request)))


urlpatterns = [path("host/", host_page), *urls.urlpatterns]


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@slow
def test_a_player_finds_a_fighter_and_reads_the_rules(new_phone, catalogue, assert_accessible):
    phone = new_phone()
    phone.goto("/fighters/")
    phone.get_by_label("Name, set or dice").fill("sudsy")
    expect(phone.get_by_role("status")).to_have_text("1 fighter")
    assert_accessible(phone)

    phone.get_by_role("link", name="Sudsy the Mug Monster").click()
    expect(phone.get_by_text("X is 4 to 20")).to_be_visible()
    assert_accessible(phone)

    for address in ("/rules/", "/rules/skills/", "/rules/variants/counterattack/"):
        phone.goto(address)
        assert_fits(phone)
        assert_accessible(phone)


def test_the_chosen_theme_outlasts_the_page(new_page):
    page = new_page(color_scheme="light")
    page.goto("/rules/")
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_referee_rules_as_faces_are_typed(new_phone, assert_accessible):
    phone = new_phone()
    phone.goto("/referee/")
    phone.get_by_label("First fighter").fill("(4) (X)")
    phone.get_by_label("Second fighter").fill("(20)")
    phone.get_by_role("button", name="Set the table").click()
    for index, face in enumerate("347"):
        phone.get_by_label("Shows").nth(index).fill(face)
    expect(phone.locator("#ruling")).to_contain_text("Choose the size of X")
    phone.get_by_label("Size").select_option("8")
    expect(phone.get_by_role("heading", name="First fighter must attack")).to_be_visible()
    assert_fits(phone)
    assert_accessible(phone)

    phone.get_by_label("Shows").last.fill("8")
    expect(phone.get_by_role("heading", name="First fighter must pass")).to_be_visible()


@slow
def test_a_replay_steps_on_into_the_next_round(new_phone, assert_accessible):
    phone = new_phone()
    phone.goto("/referee/replay/?example")
    phone.get_by_role("button", name="Next").click()
    expect(phone.locator("replay-viewer:defined .replay-step:visible")).to_contain_text("Step 2 of")
    assert_fits(phone)
    assert_accessible(phone)

    phone.get_by_role("slider", name="Step").press("End")
    phone.get_by_role("button", name="Next").click()
    expect(phone.get_by_text("Round 2 begins.")).to_be_visible()


def test_the_replay_and_the_scoring_page_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/referee/replay/?example")
    page.get_by_role("button", name="Round 2").click()
    expect(page.get_by_text("Round 2 begins.")).to_be_visible()
    expect(page.locator(".replay-step").last).to_be_visible()

    page.goto("/referee/score/?first=(4)&second=(6)")
    page.get_by_role("checkbox", name="d6").check()
    page.get_by_role("button", name="Add it up").click()
    expect(page.locator(".stat dd")).to_have_text(["8", "0"])


@pytest.mark.urls(__name__)
def test_the_score_helper_tells_the_form_around_it(new_phone, assert_accessible):
    phone = new_phone()
    phone.goto("/host/")
    phone.evaluate("document.addEventListener('round-scored', e => { window.heard = e.detail })")
    phone.get_by_text("Work out a round's score").click()
    phone.get_by_label("Size of X").select_option("13")
    phone.get_by_role("checkbox", name="d4").check()
    phone.get_by_role("checkbox", name="d6").check()
    expect(phone.locator(".stat dd")).to_have_text(["12.5", "8"])
    assert phone.evaluate("[...new FormData(document.forms[0])]") == []
    assert_accessible(phone)

    phone.context.set_offline(True)
    phone.get_by_role("checkbox", name="d8").check()
    expect(phone.get_by_role("button", name="Mark this round")).to_be_disabled()
    phone.get_by_role("button", name="Try again").wait_for()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Try again").click()
    phone.get_by_role("button", name="Mark this round as won").click()
    assert phone.evaluate("window.heard") == {"mine": 20.5, "theirs": 4, "mark": "W"}

    phone.evaluate("document.querySelector('score-helper').setAttribute('their-recipe', '(30)')")
    phone.get_by_text("Work out a round's score").click()
    expect(phone.get_by_role("checkbox", name="d30")).to_be_visible()
