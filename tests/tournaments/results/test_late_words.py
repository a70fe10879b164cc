"""What is said about a match after it has its result."""

from tournaments.models import Receipt
from tournaments.results.services.claims import confirm_report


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
