"""What a card says as its entry, its matches and the event change."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.hall import Hall, PairedHall
from tournaments.codes import in_groups
from tournaments.events.services import finish_event
from tournaments.players.services import roster
from tournaments.results.services import claims, rulings


@pytest.mark.parametrize("third", [{"mark3": "W"}, {"mine2": "9", "theirs2": "1"}])
def test_a_round_that_was_missed_is_refused(client, hall, third):
    form = {"key": "k", "opponent": "#2", "mark1": "W"} | third

    assert (
        "Round 2 has no mark"
        in client.post(f"{hall['Ada'].card_path}report/", form).context["detail"]
    )
    assert hall.matches == []


def test_a_voided_match_is_shown_and_a_withdrawn_one_is_not(client, hall):
    hall.desk("Ada Bo WW")
    rulings.void_match(match=hall.match())
    claims.withdraw_report(match=hall.phone("Ada Cy WW").match, player=hall["Ada"])

    page = client.get(hall["Ada"].card_path).text

    assert "The desk voided match 1" in page
    assert "voided match 2" not in page


def test_a_voided_table_is_shown(client, db):
    hall = PairedHall("tables", names=("Ada", "Bo", "Cy"))
    rulings.void_match(match=hall.match())

    assert "The desk voided match 1" in client.get(hall["Ada"].card_path).text


def test_a_player_who_dropped_is_not_offered_or_said_to_have_no_meetings_left(client, hall):
    hall.desk("Ada Bo WW")
    roster.drop_player(entry=hall["Bo"])

    stayed, left = (client.get(hall[name].card_path).text for name in ("Ada", "Bo"))

    assert "No meetings left" not in stayed
    assert "Dropped" in stayed
    assert "Play again" not in stayed + left
    assert "You are out of this event" in left


def test_after_the_finish_nothing_is_said_to_be_waiting(client, hall):
    hall.phone("Ada Bo WW")
    finish_event(event=hall.event)

    page = client.get(f"{hall['Ada'].card_path}?sent=1").text

    assert "finished before it was settled" in page
    assert "counts once" not in page
    assert "count yet" not in page
    assert "challenge them" not in client.get(hall["Cy"].card_path).text


def test_a_withdrawn_report_has_no_receipt(client, db):
    hall = PairedHall("swiss")
    claims.withdraw_report(match=hall.phone("Ada Bo WW").match, player=hall["Ada"])

    assert "is saved" not in client.get(f"{hall['Ada'].card_path}?sent=1").text


def test_after_the_deadline_the_card_sends_results_to_the_desk(client, db):
    ended = timezone.now() - timedelta(hours=5)
    hall = Hall(starts_at=ended - timedelta(hours=1), ends_at=ended)

    page = client.get(hall["Ada"].card_path).text

    assert "Take yours to the desk" in page
    assert "Report a match" not in page
    assert "Find a fight" not in page


def test_the_card_shows_its_private_code_and_no_other_page_does(client, hall):
    ada = hall["Ada"]
    code = in_groups(ada.private_code)
    assert code in client.get(ada.card_path).text

    visit = client.post(f"/events/{hall.event.slug}/kiosk/", {"code": code}).url
    assert code not in client.get(visit).text + client.get(ada.get_absolute_url()).text


def test_no_dispute_is_offered_or_dropped_unsaid_once_a_bracket_has_played_on(client, db):
    hall = PairedHall("double-elimination", confirmation="trust")
    hall.phone("Ada Bo WLW")
    address = f"{hall['Bo'].card_path}report/"
    form = {"opponent": "#1", "mark1": "W", "mark2": "L", "mark3": "L"}
    assert "Yes, dispute theirs" in client.post(address, form | {"key": "a", "shown": "1:2:0"}).text
    hall.desk("Bo Ada WW")

    asked = client.post(address, form | {"key": "b", "shown": "1:3:0"}).text
    answered = client.post(address, form | {"key": "c", "meeting": "same", "asked": 1}).text

    assert "only the desk can change it now" in asked
    assert "Yes, dispute theirs" not in asked
    assert "Match 1 is confirmed. Ask the desk" in answered
