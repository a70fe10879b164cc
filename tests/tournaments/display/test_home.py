from datetime import timedelta

from django.utils import timezone

from tests.tournaments.doings import players_file
from tournaments.events.services import create_event, finish_event


def make(name, format="free-for-all", **settings):
    return create_event(slug=name.lower(), name=name, format=format, settings=settings)


def test_own_cards_come_first_and_then_now_coming_and_over(client, db):
    now, day = timezone.now(), timedelta(days=1)
    make("Sooner", starts_at=now + day, room="Cellar", description="Bring <b>dice</b>")
    make("Later", "swiss", starts_at=now + 2 * day)
    make("Running")
    make("Forgotten", ends_at=now - day, self_join=True)
    finish_event(event=make("Done"))
    secret = make("Secret", "swiss", unlisted=True)
    assert "Secret" not in client.get("/").text

    [ada] = players_file(secret, "name\nAda")
    client.get(ada.card_path)
    page = client.get("/")
    order = ["Your cards", "Secret", "On now", "Running", "Coming up", "Sooner", "Cellar"]
    order += ["&lt;b&gt;dice", "Later", ">Over<", ">Done<", "Forgotten"]
    assert sorted(order, key=page.text.index) == order
    assert ada.token not in page.text + client.cookies["cards"].value
    assert "Open to join" not in page.text
    assert "private" in page["Cache-Control"]


def test_a_made_up_cookie_finds_no_unlisted_event(client, db):
    client.cookies["cards"] = f"{make('Secret', unlisted=True).pk}-"
    assert "Secret" not in client.get("/").text


def test_a_kiosk_shows_nobody_s_cards(client, db):
    [ada] = players_file(make("Cup", "swiss"), "name\nAda")
    client.get(ada.card_path)
    client.get("/events/cup/kiosk/")
    assert "Your cards" not in client.get("/").text
