from datetime import timedelta

import pytest
from django.utils import timezone

from brawlboard.core.errors import Refused
from tests import lived_in
from tests.factories import OrganizerFactory
from tests.tournaments.doings import command, configure, players_file
from tournaments.events.copying import copy_event
from tournaments.events.services import create_event, finish_event
from tournaments.formats import FORMATS
from tournaments.models import Event
from tournaments.players.services.roster import anonymize_player, drop_player
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.stages import add_stage
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import current_settings, find_event


@pytest.mark.parametrize("format", [name for name, rules in FORMATS.items() if rules.paired])
def test_a_copy_has_the_same_rules_stages_and_staff_and_can_be_played(db, format):
    source = lived_in.paired(format, owner=OrganizerFactory(), room="Cellar")
    add_stage(event=source, format="single-elimination", cut=4)
    command("copy", "cup", "next", "--with-players")
    copy = find_event("next")
    assert current_settings(copy) == current_settings(source)
    for rows, fields in {
        "stages": ("format", "cut", "chosen_settings"),
        "memberships": ("user", "role"),
        "entries": ("name", "badge", "fighter_name"),
    }.items():
        old, new = (list(getattr(each, rows).values_list(*fields)) for each in (source, copy))
        assert new == old
    assert not copy.matches.exists()
    assert not copy.entries.filter(token__in=source.entries.values("token")).exists()
    pair_next(event=copy)
    assert copy.matches.exists()


def test_players_come_whatever_their_badges_and_names(db):
    source = create_event(slug="cup", format="swiss")
    players_file(source, "name,badge\nAda,0\nAda,999999\nBo,7\nCy,8")
    drop_player(entry=source.entries.get(badge=7))
    anonymize_player(entry=source.entries.get(badge=8))
    copy = copy_event(source=source, with_players=True)
    assert list(copy.entries.values_list("badge", "status")) == [
        (badge, "active") for badge in (0, 7, 999999)
    ]
    assert not copy_event(source=source).entries.exists()


def test_a_banned_fighter_keeps_out_only_its_player(db):
    source = lived_in.free_for_all()
    configure(source, ban="Giant")
    answer = command("copy", "con", "next", "--with-players", "--json")
    assert answer["players"] == 3
    assert "Ada #1 is left out" in answer["consequences"][0]
    assert current_settings(find_event("next"))["ban"] == ["Giant"]


def test_the_hours_keep_their_weekday_and_clock_time(db):
    hours = {"starts_at": "2020-03-03 19:00", "ends_at": "2020-03-03 22:00"}
    source = create_event(slug="a", format="swiss", settings=hours | {"timezone": "Europe/London"})
    copy = copy_event(source=source)
    assert f"{copy.starts_at.astimezone(copy.zone):%a %H:%M}" == "Tue 19:00"
    assert timedelta(hours=-1) < copy.ends_at - timezone.now() < timedelta(days=7, hours=1)
    configure(source, starts_at="2090-03-21 19:00", ends_at="")
    assert f"{copy_event(source=source).starts_at:%m-%d %H:%M}" == "03-28 18:00"


def test_an_address_that_is_taken_changes_nothing(db):
    source = create_event(slug="cup", format="swiss")
    with pytest.raises(Refused, match="already exists"):
        copy_event(source=source, slug="cup")
    assert Event.objects.count() == 1


def test_the_button_counts_the_weeks_and_a_second_click_makes_nothing(client, db):
    owner = OrganizerFactory()
    source = create_event(slug="week-9", name="Week 9", format="swiss", owner=owner)
    finish_event(event=source)
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    assert "Run this again" in client.get("/desk/events/week-9/").text
    for _click in range(2):
        answer = client.post("/desk/events/week-9/again/", {"key": "a" * 32})
        assert answer.url == "/desk/events/week-10/"
    assert [each.name for each in Event.objects.all()] == ["Week 10", "Week 9"]


def test_a_copy_stays_in_its_series_with_the_same_members(db):
    club = create_series(slug="club")
    players_file(create_event(slug="one", format="swiss", series=club), "name,badge\nAda,1\nBo,2")
    late = create_event(slug="late", format="swiss")
    players_file(late, "name,badge\nCy,1\nAda,2\nDi,3\nDi,4")
    add_event(series=club, event=late)
    before = club.members.count()
    copy = copy_event(source=late, with_players=True)
    assert copy.series == club
    assert {each.member for each in copy.entries.all()} == {e.member for e in late.entries.all()}
    assert all(each.badge == each.member.badge for each in copy.entries.all())
    assert club.members.count() == before
