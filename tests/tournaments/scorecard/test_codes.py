"""Badge codes, private codes, the kiosk and finding a fight."""

from django.test import Client

from tests.tournaments.hall import Hall
from tournaments.codes import in_groups
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.players.services import roster
from tournaments.players.services.roster import set_availability
from tournaments.scorecard.opponents import suggest_opponents
from tournaments.scorecard.views import joining

REPORT = {"key": "k", "opponent": "#2", "mark1": "W", "mark2": "W"}


def page(hall, name):
    return f"/events/{hall.event.slug}/{name}/"


def browser_at(address):
    browser = Client()
    browser.get(address)
    return browser


def test_a_scanned_badge_opens_a_challenge_on_the_scanners_own_card(client, hall):
    client.get(hall["Ada"].card_path)

    response = client.get(hall["Bo"].challenge_path, follow=True)

    assert response.redirect_chain == [(f"{hall['Ada'].card_path}?opponent=2", 302)]
    assert "Challenge <bdi>Bo</bdi>" in response.text


def test_a_worn_code_grants_nothing(client, hall):
    bo = hall["Bo"]
    shown = client.get(bo.challenge_path)
    as_private = client.post(page(hall, "me"), {"code": bo.challenge_code})

    assert bo.token not in shown.text + as_private.text
    assert "player" not in client.cookies
    assert "as short as a badge" in as_private.text


def test_a_new_phone_gives_its_private_code_and_goes_on_to_the_challenge(client, hall):
    typed = in_groups(hall["Ada"].private_code).lower()

    response = client.post(hall["Bo"].challenge_path, {"code": typed})

    assert response.url == f"{hall['Ada'].card_path}?opponent=2"


def test_typed_codes_still_work_after_the_laptops_address_has_changed(hall):
    phone = Client(headers={"host": "10.9.8.7:8000"})
    card = phone.post(page(hall, "me"), {"code": hall["Ada"].private_code}).url

    response = phone.get(f"{card}challenge/", {"code": f" {hall['Cy'].challenge_code.lower()}"})

    assert response.url == f"{card}?opponent=3"


def test_an_unknown_badge_code_is_refused_and_kept_in_the_form(client, hall):
    response = client.get(f"{hall['Ada'].card_path}challenge/", {"code": "00000"})

    assert response.status_code == 404
    assert "No badge at" in response.text
    assert 'value="00000"' in response.text


def test_guessing_badge_codes_is_slowed_and_real_ones_still_work(client, hall):
    tries = range(joining.MAX_WRONG_BADGE_CODES + 1)
    statuses = [client.get(page(hall, "challenge/00000")).status_code for _try in tries]

    assert statuses[-2:] == [404, 429]
    assert client.get(hall["Bo"].challenge_path).status_code == 200


def test_a_guesser_is_stopped_and_the_next_phone_on_that_address_is_not(hall):
    address, right = page(hall, "me"), {"code": hall["Ada"].private_code}
    guesser = browser_at(address)
    for _try in range(joining.MAX_WRONG_CODES):
        assert guesser.post(address, {"code": "0" * 12}).status_code == 422

    assert guesser.post(address, right).status_code == 429
    assert browser_at(address).post(address, right).status_code == 302


def test_a_guesser_who_keeps_changing_browser_cannot_close_the_kiosk(hall, monkeypatch):
    monkeypatch.setattr(joining, "MAX_WRONG_CODES_AN_ADDRESS", 2)
    address, right = page(hall, "kiosk"), {"code": hall["Ada"].private_code}
    kiosk = browser_at(address)
    kiosk.post(address, right)

    statuses = [browser_at(address).post(address, {"code": "0"}).status_code for _try in range(3)]

    assert statuses == [422, 422, 429]
    assert kiosk.post(address, right).status_code == 302
    assert Client().get(hall["Bo"].card_path).status_code == 200


def test_the_kiosk_takes_one_report_and_forgets_the_player(client, hall):
    ada = hall["Ada"]
    visit = client.post(page(hall, "kiosk"), {"code": ada.private_code}).url
    shown = client.get(visit)

    assert "is saved" in client.post(visit, REPORT).text
    assert client.post(visit, REPORT | {"key": "another"}).status_code == 403
    assert hall.matches == ["pending WW"]
    assert "player" not in client.cookies
    assert ada.token not in shown.text + str(client.cookies)


def test_a_visit_to_the_kiosk_opens_nobody_elses_card(client, hall):
    client.post(page(hall, "kiosk"), {"code": hall["Ada"].private_code})

    assert client.post(page(hall, "kiosk/3"), REPORT).status_code == 403
    assert hall.matches == []


def test_a_report_can_be_confirmed_at_the_kiosk(client, hall):
    hall.phone("Ada Bo WW")
    visit = client.post(page(hall, "kiosk"), {"code": hall["Bo"].private_code}).url

    client.post(visit, {"match": 1, "seen_version": 1})

    assert hall.matches == ["confirmed WW"]


def test_a_link_that_turns_up_in_a_photo_is_replaced_with_its_code(client, hall):
    old, desk = hall["Ada"], Client()
    visit = client.post(page(hall, "kiosk"), {"code": old.private_code}).url
    desk.force_login(hall.staff("organizer"), "django.contrib.auth.backends.ModelBackend")

    desk.post(f"/desk/events/{hall.event.slug}/players/1/do/replace-link/")

    assert client.get(old.card_path).status_code == 404
    assert client.post(visit, REPORT).status_code == 403
    assert client.post(page(hall, "me"), {"code": old.private_code}).status_code == 422
    assert client.get(hall.event.entries.get(badge=1).card_path).status_code == 200


def test_suggestions_put_new_opponents_first_and_leave_out_those_who_cannot_be_played(db):
    hall = Hall(["Ada", "Met", "Spent", "Gone", "Quiet", "New"])
    for name in ("Met", "Spent", "Gone", "New"):
        set_availability(entry=hall[name], is_open=True)
    hall.cards("Ada Met WW", *["Ada Spent WW"] * 3)
    roster.drop_player(entry=hall["Gone"])

    suggested = [each.opponent.name for each in suggest_opponents(PhoneCard(hall["Ada"]))]

    assert suggested == ["New", "Met", "Quiet"]


def test_whereabouts_show_on_other_cards_until_a_break_and_never_in_public(client, hall):
    availability = f"{hall['Bo'].card_path}availability/"
    client.post(availability, {"open": "", "whereabouts": "By the <b>lifts"})
    assert "By the &lt;b&gt;lifts" in client.get(hall["Ada"].card_path).text
    assert "lifts" not in client.get(hall["Bo"].get_absolute_url()).text

    client.post(availability, {"whereabouts": "By the <b>lifts"})
    assert "lifts" not in client.get(hall["Ada"].card_path).text
