"""Members, their passes, and a series as a file."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from brawlboard.core.errors import Refused
from tests.factories import FighterFactory, OrganizerFactory, UserFactory
from tests.tournaments.doings import enter, players_file, report
from tournaments.events.services import create_event, delete_event, finish_event
from tournaments.models import Entry, Event, Member, Series
from tournaments.players.services import roster
from tournaments.rounds.services.pairing import pair_next
from tournaments.series.services.archive import export_series, restore_series
from tournaments.series.services.events import add_event
from tournaments.series.services.members import remove_member
from tournaments.series.services.setup import add_series_staff, create_series, delete_series
from tournaments.shared.queries.events import Role, events_of

pytestmark = pytest.mark.django_db

BACKEND = "django.contrib.auth.backends.ModelBackend"


@pytest.fixture
def club():
    FighterFactory(name="Avis")
    return create_series(slug="club")


def week(slug, series, *rows, columns="name", format="free-for-all", **settings):
    event = create_event(slug=slug, format=format, series=series, seed=1, settings=settings)
    if rows:
        players_file(event, "\n".join([f"{columns},fighter", *(f"{row},Avis" for row in rows)]))
    return event


def run(*words):
    call_command("series", *map(str, words), "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def who(event):
    return {entry.badge: str(entry.member) for entry in event.entries.all()}


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Series, Member, Entry)]


def test_a_name_enters_the_member_who_has_it_under_their_badge(club):
    week("one", club, "Ada", "Bo")

    assert who(week("two", club, "Cy", "bo")) == {2: "Bo #2", 3: "Cy #3"}


def test_a_shared_name_is_refused_until_a_badge_or_a_contact_decides(club, tmp_path):
    (file := tmp_path / "m.csv").write_text("name,contact\nSam,a@x.org\nSam,b@x.org\nSam,a@x.org")
    assert run("import-players", "club", file) == {"added": 2, "already": 1}
    event, before = week("one", club), stored()

    with pytest.raises(Refused, match='Row 3: "Sam" could be Sam #1 or Sam #2'):
        players_file(event, "name,fighter\nNew,Avis\nSam,Avis")

    assert stored() == before
    players_file(event, "name,fighter,contact,badge\nSam,Avis,B@x.org,\nSam,Avis,,1")
    assert who(event) == {1: "Sam #1", 2: "Sam #2"}


def test_a_late_event_keeps_its_badges_and_links_and_matches_by_contact_first(club, client):
    week("one", club, "Ada,ada@x.org", "Bo,", columns="name,contact")
    late = week("late", None, "Bo,", "Cy,", "Countess,ada@x.org", columns="name,contact")
    link = late.entries.get(name="Cy").card_path

    run("add", "club", "late")

    assert who(late) == {1: "Bo #2", 2: "Cy #3", 3: "Ada #1"}
    assert client.get(link).status_code == 200
    assert players_file(late, "name,fighter,badge\nBo,Avis,1\nAda,Avis,") == []


def test_a_late_event_with_a_name_in_doubt_waits_to_be_told(club):
    week("one", club, "Sam,1", "Sam,2", columns="name,badge")
    late, before = week("late", None, "Sam,7", columns="name,badge"), stored()

    with pytest.raises(CommandError, match="Sam #1 or Sam #2"):
        run("add", "club", "late")

    assert stored() == before
    run("add", "club", "late", "--match", "#7=#2")
    assert who(late) == {7: "Sam #2"}


def test_merging_keeps_every_result_unless_both_played_in_one_event(club):
    one, two = week("one", club, "Ada", "Bo"), week("two", club, "Ada L", "Bo", "Ada")
    enter(*one.entries.all(), "WW")
    enter(two.entries.get(name="Ada L"), two.entries.get(name="Bo"), "WW")
    before = stored()

    with pytest.raises(CommandError, match="have both played in one"):
        run("merge", "club", "Ada", "Bo")

    assert stored() == before
    run("merge", "club", "Ada", "#3")
    assert who(two) == {2: "Bo #2", 3: "Ada #1"}
    assert [each.seats.count() for each in club.members.get(badge=1).entries.all()] == [1, 1]


def send(client, event, token):
    body = {"opponent": "Bo", "result": "WW"}
    address, headers = f"/api/v1/events/{event.slug}/results", {"Authorization": f"Bearer {token}"}
    return client.post(address, body, content_type="application/json", headers=headers)


def test_a_pass_is_the_token_of_each_event_that_its_holder_entered(club, client):
    one, two = week("one", club, "Ada", "Bo"), week("two", club, "Bo", "Cy")
    token = run("links", "club")[0]["token"]

    assert send(client, one, token).status_code == 201
    refusal = send(client, two, token)
    assert refusal.status_code == 403
    assert "Ada has not entered two" in refusal.json()["detail"]
    assert not two.matches.exists()


def test_one_events_link_never_gives_away_the_pass(club, client):
    event = week("one", club, "Ada", self_join=True)
    entry = event.entries.get()
    form = {"name": "Ada", "fighter": "Avis", "token": entry.token}

    pages = [client.get(entry.card_path), client.post("/events/one/join/", form, follow=True)]

    shown = "".join(page.text for page in pages) + str(client.cookies)
    assert entry.token in shown
    assert entry.member.token not in shown


def test_typing_a_members_name_on_a_phone_does_not_make_one_that_member(club, client):
    week("one", club, "Ada")
    event = week("two", club, self_join=True)
    form = {"name": "Ada", "fighter": "Avis", "token": "a" * 32}

    assert "Is that you?" in client.post("/events/two/join/", form).text
    for _resent in range(2):
        client.post("/events/two/join/", form | {"other_than": "1"})

    assert who(event) == {2: "Ada #2"}


def test_somebody_on_a_waiting_list_has_a_pass_and_keeps_it(club, client):
    event = week("one", club, "Ada", self_join=True, max_players=1)
    for _resent in range(2):
        client.post("/events/one/join/", {"name": "Bo", "fighter": "Avis", "token": "b" * 32})
    assert "waiting for a place" in client.get("/series/club/me/", follow=True).text

    roster.remove_player(entry=event.entries.get())

    assert who(event) == {2: "Bo #2"}


def test_replacing_a_pass_ends_every_link(club, client):
    week("one", club, "Ada"), week("two", club, "Ada")
    member = club.members.get()
    links = [member.card_path, f"/events/one/card/{member.token}/"]
    links += [entry.card_path for entry in member.entries.all()]
    assert {client.get(link).status_code for link in links} == {200}

    roster.replace_pass(member=member)

    assert {client.get(link).status_code for link in links} == {404}


def test_a_new_name_and_anonymizing_reach_every_event(club):
    one, _two = week("one", club, "Ada"), week("two", club, "Ada")

    roster.edit_player(entry=one.entries.get(), name="Eve", seed=None, full_name="", contact="e@x")
    assert {each.name for model in (Entry, Member) for each in model.objects.all()} == {"Eve"}

    roster.anonymize_player(entry=one.entries.get())
    assert {each.name for each in Entry.objects.all()} == {"Anonymous 1"}
    assert list(club.members.values_list("name", "contact")) == [("Anonymous 1", "")]


def test_the_pass_shows_a_table_and_a_report_to_confirm(club, client):
    brawl, swiss = week("brawl", club, "Ada", "Bo"), week("cup", club, "Ada", "Cy", format="swiss")
    pair_next(event=swiss)
    ada, bo = brawl.entries.all()
    link = ada.member.card_path
    tag = client.get(link)["ETag"]
    assert client.get(link, headers={"If-None-Match": tag}).status_code == 304

    report(bo, ada, "WW")

    page = client.get(link, headers={"If-None-Match": tag}).text
    assert "Table <strong>1</strong>" in page
    assert "A report waits for you to confirm it: v <bdi>Bo</bdi>" in page


def test_the_desk_is_warned_of_somebody_who_is_playing_elsewhere(club, client):
    pair_next(event=week("cup", club, "Ada", "Bo", format="swiss"))
    side = week("side", club, "Ada", "Cy", format="swiss")
    warning = "Ada is playing in cup, at table 1."
    client.force_login(OrganizerFactory(is_superuser=True), BACKEND)

    assert warning in client.get("/desk/events/side/rounds/").text
    pair_next(event=side, publish=False)
    assert warning in client.get("/desk/events/side/rounds/").text
    assert warning in pair_next(event=side).cautions


def test_staff_of_the_series_are_staff_of_its_events_alone(club):
    inside, _outside, user = week("one", club), week("two", None), UserFactory()
    add_series_staff(series=club, user=user, role=Role.SCOREKEEPER)
    (client := Client()).force_login(user, BACKEND)

    assert list(events_of(user)) == [inside]
    pages = ("one/", "one/settings/", "two/")
    assert [client.get(f"/desk/events/{page}").status_code for page in pages] == [200, 403, 403]


def test_last_weeks_badge_opens_this_weeks_event(club, client):
    old, new = week("one", club, "Ada", "Bo"), week("two", club, "Ada", "Bo")
    finish_event(event=old)
    client.get(club.members.get(name="Ada").card_path)

    page = client.get(old.entries.get(name="Bo").challenge_path, follow=True)

    assert page.redirect_chain[-1][0] == f"{new.entries.get(name='Ada').card_path}?opponent=2"


def test_a_members_badge_code_is_typed_in_any_event_that_they_entered(club, client):
    typed = week("one", club, "Ada", "Bo").entries.get(name="Ada").card_path + "challenge/"
    week("two", club, "Cy")
    _ada, bo, cy = club.members.all()

    assert client.get(typed, {"code": bo.challenge_code}).url.endswith("?opponent=2")
    assert "Cy, who has not entered one" in client.get(typed, {"code": cy.challenge_code}).text


def test_only_a_member_in_no_event_is_removed_and_their_number_rests(club):
    event = week("one", club, "Ada", "Typo")
    with pytest.raises(Refused, match="has entered an event"):
        remove_member(member=club.members.get(name="Typo"))

    roster.remove_player(entry=event.entries.get(name="Typo"))
    remove_member(member=club.members.get(name="Typo"))

    assert who(week("two", club, "Bo")) == {3: "Bo #3"}


def test_an_organizer_of_the_series_makes_an_event_in_it(club, client):
    client.force_login(user := OrganizerFactory(), BACKEND)
    address = reverse("desk:create") + "?format=swiss&series=club"
    assert "format=swiss&amp;series=club" in client.get(address.replace("format=swiss&", "")).text
    assert "Only an organizer of club" in client.post(address, {"name": "Cup"}).text

    add_series_staff(series=club, user=user, role=Role.ORGANIZER)
    client.post(address, {"name": "Cup"})

    assert Event.objects.get().series == club


def exported(series):
    export_series(series=series, file=(file := io.BytesIO()))
    return file.getvalue()


@pytest.fixture
def file(club):
    """Of a series that has since been deleted, with its events."""
    enter(*week("one", club, "Zoë", "Bo").entries.all(), "WLW")
    add_event(series=club, event=week("late", None, "Bo", "李雷"))
    run("settings", "club", "--set", "place_points=10,7", "--set", "best_events=3")
    content = exported(club)
    delete_series(series=club)
    for event in Event.objects.all():
        delete_event(event=event)
    return content


def test_a_restored_series_writes_the_same_file_and_its_passes_work(file, client):
    series, _notes = restore_series(file=io.BytesIO(file))

    assert exported(series) == file
    token = json.loads(file)["members"][1]["token"]
    assert client.get(f"/events/late/card/{token}/").status_code == 200


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=2), "newer release"),
        (lambda data: data.update(format="brawlboard-event"), "not a whole series"),
        (lambda data: data["entries"].pop(), "has no member"),
        (lambda data: data["members"][1].update(badge=1), "same badge"),
        (lambda data: data["series"].update(rank_by="luck"), "rank_by"),
        (lambda data: data["events"]["late"].pop("entries"), 'Event "late"'),
    ],
)
def test_a_damaged_file_is_refused_whole(file, spoil, cause):
    spoil(data := json.loads(file))

    with pytest.raises(Refused, match=cause):
        restore_series(file=io.BytesIO(json.dumps(data).encode()))

    assert stored() == [[], [], []]
