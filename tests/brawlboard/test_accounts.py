import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.contrib.auth.models import User
from django.db import connection

from brawlboard import accounts
from brawlboard.core import limits
from brawlboard.core.errors import Conflict, Refused

PASSWORD = "a long tavern song"
FORM = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}

demo_owners = []


def note_demo(*, owner):
    demo_owners.append(owner)


def sign_in(client, username, password=PASSWORD, **options):
    fields = {"username": username, "password": password}
    return client.post("/accounts/login/", fields, **options).status_code


@pytest.mark.parametrize("wants_demo", [True, False])
def test_the_setup_link_makes_a_signed_in_superuser_once(client, db, settings, wants_demo):
    settings.DEMO_CREATOR = f"{__name__}.note_demo"
    demo_owners.clear()
    link = f"/setup/{accounts.issue_setup_token()}/"

    assert client.post(link, FORM | {"demo": wants_demo}).status_code == 302

    ada = User.objects.get(is_staff=True, is_superuser=True)
    assert demo_owners == ([ada] if wants_demo else [])
    assert client.get("/server/").status_code == 200
    assert client.post(link, FORM | {"username": "bo"}).status_code == 404
    assert accounts.issue_setup_token() is None


def test_only_the_newest_setup_link_works(client, db):
    old, new = accounts.issue_setup_token(), accounts.issue_setup_token()

    statuses = [client.get(f"/setup/{token}/").status_code for token in (old, "guess", new)]

    assert statuses == [404, 404, 200]


def test_a_weak_password_keeps_the_link_and_the_name(client, db):
    token = accounts.issue_setup_token()

    page = client.post(f"/setup/{token}/", FORM | {"password1": "dice", "password2": "dice"})

    assert "too short" in page.text
    assert list(page.context["form"].errors) == ["password1"]
    assert 'value="ada"' in page.text
    assert accounts.is_setup_token(token)


def test_a_link_used_by_several_at_once_makes_one_account(transactional_db):
    token = accounts.issue_setup_token()

    def claim(name):
        with suppress(Conflict), closing(connection):
            accounts.create_first_organizer(token=token, username=name, password=PASSWORD)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(claim, ["ada", "bo", "cy", "di"]))

    assert User.objects.count() == 1


def test_wrong_passwords_pause_one_name_at_one_address_until_a_reset(client, db):
    for name in ("ada", "bo"):
        accounts.add_organizer(username=name, password=PASSWORD)
    for _ in range(limits.MAX_LOGIN_FAILURES):
        sign_in(client, "ada", "wrong")

    assert sign_in(client, "ada") == 429
    assert sign_in(client, "bo") == 302
    accounts.reset_password(username="ada", password="another long song")
    assert sign_in(client, "ada", "another long song") == 302


def test_guesses_from_elsewhere_do_not_lock_the_organizer_out(client, db):
    accounts.add_organizer(username="ada", password=PASSWORD)
    for _ in range(limits.MAX_LOGIN_FAILURES):
        sign_in(client, "ada", "wrong", REMOTE_ADDR="10.0.0.9")

    assert sign_in(client, "ada") == 302


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, ""], ids=["nul", "long", "empty"])
def test_an_odd_name_just_fails_to_sign_in(client, db, name):
    assert sign_in(client, name) == 200


def test_changing_a_password_needs_the_old_one(admin_client, admin_user):
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}

    wrong = admin_client.post("/accounts/password/", new | {"old_password": "guess"})
    right = admin_client.post("/accounts/password/", new | {"old_password": "password"})

    admin_user.refresh_from_db()
    assert (wrong.status_code, right.status_code) == (200, 302)
    assert admin_user.check_password(PASSWORD)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("ADA", PASSWORD, "already"), ("b o", PASSWORD, "valid username"), ("bo", "", "too short")],
)
def test_a_bad_new_organizer_is_refused(db, name, password, cause):
    accounts.add_organizer(username="ada", password=PASSWORD)

    with pytest.raises(Refused, match=cause):
        accounts.add_organizer(username=name, password=password)


def test_the_server_page_and_its_backup_are_for_superusers_alone(client, admin_client):
    def statuses():
        return {client.post(url, FORM).status_code for url in ("/server/", "/server/backup/")}

    assert statuses() == {302}
    admin_client.post("/server/", FORM | {"username": "bo"})
    assert sign_in(client, "bo") == 302
    assert statuses() == {403}


def test_a_downloaded_backup_holds_the_data(transactional_db, admin_client, tmp_path):
    (tmp_path / "download").write_bytes(admin_client.post("/server/backup/").getvalue())

    with closing(sqlite3.connect(tmp_path / "download")) as backup:
        assert backup.execute("SELECT username FROM auth_user").fetchall() == [("admin",)]
