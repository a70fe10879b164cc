"""What is said about a match after it has its result."""

import re

import pytest

from tests.tournaments.hall import Hall
from tournaments.models import Receipt
from tournaments.results.services.claims import SameMeeting, confirm_report
from tournaments.results.services.rulings import WhichMatch


def test_confirming_a_walkover_does_not_stop_the_player_coming_back(new_desk):
    desk = new_desk("swiss", "AB")
    desk.run("drop", "B")

    confirm_report(match=desk.event.matches.get(), player=desk.entry("A"))
    desk.run("reinstate", "B")

    assert desk.match_of("A")["status"] == "open"


def test_anonymizing_reaches_the_receipt_for_a_table(new_desk, client):
    desk = new_desk("tables", ["Quill", "Bo", "Cy"], confirmation="trust")
    headers = {"Authorization": f"Bearer {desk.entry('Bo').token}", "Idempotency-Key": "a"}
    url = "/api/v1/events/cup/matches/1/report"
    client.post(url, {"result": "Quill; Quill"}, "application/json", headers=headers)

    desk.run("anonymize", "Quill")

    answer = Receipt.objects.get().answer
    assert answer["winners"] == ["Anonymous 1"]
    assert "Quill" not in str(answer)


def test_a_stale_tab_is_asked_about_a_report_that_its_owner_has_since_confirmed(db, client):
    hall = Hall()
    hall.phone("Bo Ada LL")
    card = hall["Ada"].card_path

    def form_on_the_card():
        hidden = r'<input type="hidden" name="(seen_up_to|unreported)" value="(.*?)">'
        typed = {"opponent": "#2", "mark1": "W", "mark2": "W"}
        return dict(re.findall(hidden, client.get(card).text)) | typed

    stale = form_on_the_card()
    confirm_report(match=hall.match(), player=hall["Ada"])

    assert "Is yours the same match?" in client.post(f"{card}report/", stale | {"key": "a"}).text
    assert hall.matches == ["confirmed WW"]
    client.post(f"{card}report/", form_on_the_card() | {"key": "b"})
    assert hall.matches == ["confirmed WW", "pending WW"]


@pytest.mark.parametrize(("route", "question"), [("phone", SameMeeting), ("desk", WhichMatch)])
def test_the_right_result_is_asked_about_when_the_desk_has_it_backwards(db, route, question):
    hall = Hall()
    hall.desk("Ada Bo LWL")

    with pytest.raises(question):
        getattr(hall, route)("Ada Bo WLW", new_meeting=None)

    getattr(hall, route)("Ada Bo WW", new_meeting=None)
    assert len(hall.matches) == 2
