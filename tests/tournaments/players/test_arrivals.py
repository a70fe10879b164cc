"""Who may still come in, and under what name."""

from datetime import timedelta

import pytest
from django.utils import timezone

from brawlboard.core.errors import Conflict, Refused
from tournaments.codes import new_token
from tournaments.names import check_name
from tournaments.players.services.joining import join_event
from tournaments.rounds.services.room import check_in, mark_absent


@pytest.mark.parametrize("name", ["\u2800", "\u3164 \u115f", "\u200d\u2060", "\ufe0f", "\u00ad"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refused, match="name is missing"):
        check_name(name)


def test_blanks_cannot_make_one_name_look_like_another():
    assert check_name("Ada\u2800") == "Ada"
    assert check_name("👩\u200d🚀") == "👩\u200d🚀"


def with_e_absent(new_desk, format, **settings):
    desk = new_desk(format, "ABCDE", pair=False, self_join=True, **settings)
    mark_absent(entry=desk.entry("E"))
    desk.run("pair")
    return desk


def assert_turned_away(desk, why):
    with pytest.raises(Conflict, match=why):
        join_event(event=desk.event, name="F", fighter="", token=new_token())
    with pytest.raises(Conflict, match=why):
        check_in(event=desk.event, badges=[5], by=desk.entry("E"))
    assert not desk.entry("E").checked_in


def test_nobody_comes_in_after_the_cut(client, new_desk):
    desk = with_e_absent(new_desk, "swiss", rounds=1)
    desk.play_open()
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    desk.run("pair")
    assert_turned_away(desk, "The cut has been made")
    for page in ("/events/cup/join/", desk.entry("E").card_path):
        assert "The cut has been made" in client.get(page).text


def test_after_the_deadline_only_the_desk_adds_players(new_desk):
    desk = with_e_absent(new_desk, "swiss", ends_at=timezone.now() - timedelta(hours=2))
    assert_turned_away(desk, "too late to enter")
    assert check_in(event=desk.event) == 1


def test_a_full_bracket_tells_a_player_and_the_desk_each_what_they_can_do(new_desk):
    desk = with_e_absent(new_desk, "single-elimination")
    assert_turned_away(desk, "is full. Ask at the desk")
    with pytest.raises(Conflict, match="undo the start"):
        check_in(event=desk.event)
