"""Card entry, staff and anonymizing, through the desk's pages."""

import re

import pytest
from django.apps import apps
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from brawlboard.core.errors import Refused
from tests.factories import PASSWORD, EntryFactory, EventFactory
from tests.tournaments.hall import Hall
from tournaments.checks.card_line import TypedLine, read_typed_line
from tournaments.dice_table import services
from tournaments.display.queries.standings import event_standings
from tournaments.events.services import finish_event
from tournaments.models import CardLine, Player, Result


class Desk:
    def __init__(self, hall, role=None):
        self.client, self.root = Client(), f"/desk/events/{hall.event.slug}/"
        if role:
            self.client.force_login(hall.staff(role), "django.contrib.auth.backends.ModelBackend")

    def get(self, path, **query):
        return self.client.get(self.root + path, query)

    def post(self, path, **data):
        return self.client.post(self.root + path, data, follow=True)

    def invite(self, role="scorekeeper"):
        return re.search(r"/invite/\w+/", self.post("staff/", role=role).text)[0]

    def accept(self, link, name="night-owl"):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.client.post(link, {"username": name, **passwords})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12wlw", TypedLine(12, "wlw")),
        ("#12 W L W 3", TypedLine(12, "W L W ", "3")),
        ("12ww2", TypedLine(12, "ww", "2")),
        ("12 2-1", TypedLine(12, "2-1")),
        ("12 12-10", TypedLine(12, "12-10")),
        ("12 2-1 3", TypedLine(12, "2-1", "3")),
    ],
)
def test_a_typed_line_is_a_badge_a_result_and_perhaps_a_meeting(text, expected):
    typed = read_typed_line(text)

    assert (typed.badge, typed.meeting) == (expected.badge, expected.meeting)
    assert typed.result.strip() == expected.result.strip()


@pytest.mark.parametrize("text", ["wlw", "122-1"])
def test_a_typed_line_needs_its_badge_number_set_apart(text):
    with pytest.raises(Refused, match="badge number"):
        read_typed_line(text)


def test_a_slip_is_flagged_while_it_is_typed_and_an_unfinished_line_is_not(hall):
    desk = Desk(hall, "scorekeeper")
    typed = ["2", "2w", "2wl", "2wlw", "2 2", "2 2-", "2 1-", "2wwl", "2x", "9", "1", "2 3-0"]

    slips = [line for line in typed if desk.get("cards/1/check/", line=line).json()["slip"]]

    assert slips == ["2wwl", "2x", "9", "1", "2 3-0"]


def test_a_line_sent_twice_goes_in_once_and_can_be_corrected_by_its_number(hall):
    desk = Desk(hall, "scorekeeper")
    for key, line in [("a", "2ww"), ("a", "2ww"), ("b", "2ww"), ("c", "2ll1")]:
        desk.post("cards/1/", key=key, line=line)

    assert list(CardLine.objects.values_list("meeting", "result")) == [(1, "LL"), (2, "WW")]


def test_an_unknown_badge_number_is_refused_and_the_line_is_kept(hall):
    response = Desk(hall, "scorekeeper").post("cards/1/", key="a", line="99ww")

    assert "nobody in this event has badge #99" in response.text
    assert 'value="99ww"' in response.text


def test_a_line_that_somebody_has_corrected_is_not_removed(hall):
    line = hall.line("Ada Bo WW 1")
    hall.line("Ada Bo LL 1")

    response = Desk(hall, "scorekeeper").post(f"cards/1/lines/{line.pk}/remove/", seen_result="WW")

    assert "changed that line to LL" in response.text
    assert hall.matches == ["pending LL"]


def test_two_people_called_alex_kim_are_told_apart_by_badge_number(db):
    hall = Hall(["Alex Kim", "Bo"])
    EntryFactory(event=hall.event, name="Alex Kim")
    desk = Desk(hall, "scorekeeper")

    def upload(player):
        rows = f"player,opponent,result\n{player},Bo,WW\n".encode()
        return desk.post("cards/", file=SimpleUploadedFile("cards.csv", rows))

    assert re.search("Row 2: .* could be Alex Kim #1 or Alex Kim #3", upload("Alex Kim").text)
    upload("#3")
    assert [entry.badge for entry in hall.match().players] == [3, 2]


def test_a_night_volunteer_enters_and_settles_and_cannot_change_the_event(hall):
    volunteer = Desk(hall)
    volunteer.accept(Desk(hall, "owner").invite())

    volunteer.post("", key="a", player="Ada", opponent="Cy", result="WW")
    hall.cards("Ada Bo WW", "Bo Ada WW")
    assert volunteer.get("").text.count("paper card</p>") == 2
    volunteer.post("matches/2/", seen_version=1, result="LL")

    assert hall.matches == ["confirmed LL", "confirmed WW"]
    for path in ("settings/", "settings/delete/", "staff/", "players/1/anonymize/"):
        assert volunteer.post(path, confirm=hall.event.slug).status_code == 403
    assert volunteer.client.get(f"/desk/events/{EventFactory().slug}/").status_code == 403
    assert volunteer.client.get("/desk/new/").status_code == 403


def test_an_invitation_survives_a_preview_and_works_once(hall):
    link = Desk(hall, "owner").invite()

    assert Client().get(link).status_code == 200
    assert Desk(hall).accept(link).status_code == 302
    assert Desk(hall).accept(link, "latecomer").status_code == 404
    assert ">Sign in</a>" in Client().get(link).text


@pytest.mark.parametrize(("host", "warns"), [("localhost", True), ("testserver", False)])
def test_an_invitation_says_when_phones_cannot_reach_it(hall, host, warns):
    owner = Desk(hall, "owner")

    page = owner.client.post(f"{owner.root}staff/", {"role": "scorekeeper"}, HTTP_HOST=host)

    assert ("Phones cannot reach this address" in page.text) == warns


def test_an_invitation_can_be_withdrawn_or_run_out(hall):
    owner = Desk(hall, "owner")
    links = [owner.invite(), owner.invite()]

    owner.post(f"staff/invitations/{hall.event.invitations.first().pk}/withdraw/")
    hall.event.invitations.update(expires_at=timezone.now())

    assert [Desk(hall).accept(link).status_code for link in links] == [404, 404]


def test_an_invitation_promotes_and_never_demotes(hall):
    owner, keeper = Desk(hall, "owner"), Desk(hall, "scorekeeper")
    link = owner.invite("organizer")

    owner.client.post(link)
    keeper.client.post(link)

    roles = hall.event.memberships.values_list("role", flat=True)
    assert sorted(roles) == ["organizer", "owner"]


def test_removed_staff_lose_the_desk_and_their_invitations_and_an_owner_stays(hall):
    owner, helper = Desk(hall, "owner"), Desk(hall, "organizer")
    link = helper.invite("organizer")
    owners, helpers = hall.event.memberships.order_by("pk")

    assert "cannot be removed" in helper.post(f"staff/{owners.pk}/remove/").text
    owner.post(f"staff/{helpers.pk}/remove/")

    assert helper.get("").status_code == 403
    assert helper.client.post(link).status_code == 404


def test_a_stale_ruling_is_refused_and_shows_the_newer_one(hall):
    hall.cards("Ada Bo WW", "Bo Ada WW")
    Desk(hall, "scorekeeper").post("matches/1/", seen_version=1, result="WLW")

    response = Desk(hall, "scorekeeper").post("matches/1/", seen_version=1, result="LL")

    assert "It is now WLW" in response.text
    assert hall.matches == ["confirmed WLW"]


def test_a_report_that_has_changed_since_it_was_ticked_is_not_confirmed(hall):
    desk = Desk(hall, "scorekeeper")
    hall.line("Ada Bo WW 1")
    seen = re.search(r'name="seen" value="(.*?)"', desk.get("").text)[1]
    hall.line("Ada Bo LL 1")

    assert "It is now LL" in desk.post("matches/confirm/", ticked=1, seen=seen).text
    assert hall.matches == ["pending LL"]


def test_anonymizing_leaves_the_name_nowhere_and_the_standings_alone(client, catalogue):
    hall = Hall(["Zoë Quill", "Bo"])
    zoe, bo = hall.entries.values()
    Player.objects.filter(entries=zoe).update(full_name="Z. Quill", contact="quill@example.org")
    marks = {"mark1": "W", "mark2": "W"}
    client.post(f"{zoe.card_path}report/", {"key": "a", "opponent": "#2", **marks})
    client.post(f"{bo.card_path}report/", {"key": "b", "opponent": "#1", **marks})
    client.post(f"{bo.card_path}matches/1/confirm/")
    services.challenge_at_table(player=zoe, opponent=bo)
    Result.objects.update(record={"players": [{"fighter": "Avis", "name": "zoë quill"}]})
    hall.event.announcements.create(text="Zoë Quill, come to the desk")
    finish_event(event=hall.event)
    before = [(row.entry.badge, row.rank, row.tally) for row in event_standings(hall.event)]

    Desk(hall, "organizer").post("players/1/anonymize/", sure="on")

    rows = [row for model in apps.get_models() for row in model.objects.all()]
    assert "quill" not in serializers.serialize("json", rows).lower()
    assert [(row.entry.badge, row.rank, row.tally) for row in event_standings(hall.event)] == before
    assert "Anonymous 1" in client.get(hall.event.get_absolute_url()).text


def test_anonymizing_leaves_the_same_persons_other_events_alone(hall):
    elsewhere = EntryFactory(player=hall["Ada"].player, name="Ada")
    Player.objects.filter(entries=elsewhere).update(contact="ada@example.org")

    Desk(hall, "organizer").post("players/1/anonymize/", sure="on")

    assert hall.event.entries.get(badge=1).player.contact == ""
    assert Player.objects.get(entries=elsewhere).contact == "ada@example.org"
