"""Signing up ahead, from the home page to a place."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import OrganizerFactory
from tests.sweeps import slow
from tournaments.events.services import create_event


def sign_up(phone, name):
    phone.goto("/")
    phone.get_by_role("link", name="Spring Cup").click()
    phone.get_by_role("link", name="Join this event").click()
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").click()
    phone.wait_for_url("**/card/**")
    return phone


@slow
def test_a_waiting_phone_learns_of_its_place(new_phone, laptop, sign_in, assert_accessible):
    owner = OrganizerFactory()
    settings = {"self_join": True, "starts_at": timezone.now() + timedelta(days=2)}
    create_event(slug="cup", name="Spring Cup", format="swiss", settings=settings, owner=owner)
    sign_in(laptop, owner)
    laptop.goto("/desk/events/cup/settings/")
    expect(laptop.get_by_label("Limit on places")).to_be_hidden()
    laptop.get_by_text("Places and waiting list").click()
    laptop.get_by_label("Limit on places").fill("1")
    laptop.get_by_role("button", name="Save").click()
    expect(laptop.get_by_text("The settings are saved.")).to_be_visible()

    ada, bo = sign_up(new_phone(), "Ada"), sign_up(new_phone(), "Bo")
    bo.goto("/")
    assert_accessible(bo)
    bo.get_by_role("link", name="Your card for").click()
    expect(bo.get_by_role("heading", name="number 1 on the waiting list")).to_be_visible()
    expect(bo.get_by_role("link", name="My card")).to_have_attribute("aria-current", "page")
    assert_accessible(bo)

    ada.get_by_text("Your link and your entry").click()
    ada.get_by_label("I am not coming").check()
    ada.get_by_role("button", name="Withdraw").click()
    expect(ada.get_by_role("heading", name="You have withdrawn")).to_be_visible()
    bo.get_by_role("link", name="Open my card").click()
    bo.wait_for_url("**/?welcome")
