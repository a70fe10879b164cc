from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from tests.tournaments.doings import configure, enter, matches, report
from tournaments.checks.submission import Submission
from tournaments.results.services.claims import SameMeeting, confirm_report, dispute_report
from tournaments.results.services.rulings import (
    confirm_matches,
    correct_result,
    enter_result,
    settle_match,
    void_match,
)
from tournaments.shared.journal import Stale


def test_the_mirror_image_confirms_a_report_and_supplies_its_order(event, ada, bo):
    report(ada, bo, "2-1")
    report(bo, ada, "LWL")
    assert matches(event, "status", "result", "winner") == [("confirmed", "WLW", "Ada")]


def test_a_different_report_disputes_it(event, ada, bo):
    report(ada, bo, "WLW")
    match = report(bo, ada, "WW")
    assert matches(event, "status", "winner") == [("disputed", None)]
    assert [seat.claim for seat in match.seats.all()] == ["WLW", "WW"]


def test_a_report_answers_the_waiting_one_that_it_mirrors(event, ada, bo):
    report(ada, bo, "WW")
    report(ada, bo, "LL")
    report(bo, ada, "WW")
    assert matches(event, "result", "status") == [("WW", "pending"), ("LL", "confirmed")]


def test_a_new_meeting_is_a_new_match_even_if_it_mirrors_a_waiting_report(event, ada, bo):
    report(ada, bo, "WW")
    report(bo, ada, "LL", new_meeting=True)
    assert matches(event, "status") == [("pending",), ("pending",)]


def test_the_card_asks_before_it_starts_a_dispute(event, ada, bo):
    report(ada, bo, "WW")
    with pytest.raises(SameMeeting, match="LL on your card"):
        report(bo, ada, "WW", new_meeting=None)
    assert matches(event, "status") == [("pending",)]


def test_on_trust_a_report_counts_at_once_and_its_mirror_adds_nothing(event, ada, bo):
    configure(event, confirmation="trust")
    report(ada, bo, "WW")
    report(bo, ada, "LL")
    assert matches(event, "status") == [("confirmed",)]
    report(bo, ada, "LL")
    assert matches(event, "status") == [("confirmed",), ("confirmed",)]


def test_a_trusted_report_can_be_disputed_but_a_confirmed_one_cannot(event, ada, bo):
    agreed = confirm_report(match=report(ada, bo, "WW"), player=bo)
    with pytest.raises(Conflict, match="is confirmed"):
        dispute_report(match=agreed, player=bo)
    configure(event, confirmation="trust")
    assert dispute_report(match=report(ada, bo, "WW"), player=bo).status == "disputed"


@pytest.mark.parametrize("answer", [confirm_report, dispute_report])
def test_only_the_opponent_answers_a_report(event, ada, bo, cy, answer):
    match = report(ada, bo, "WW")
    for wrong_player in (ada, cy):
        with pytest.raises(NotAllowed):
            answer(match=match, player=wrong_player)


def test_a_fourth_meeting_is_refused_whoever_reports_it(event, ada, bo):
    enter(ada, bo, "WW")
    dispute_report(match=report(ada, bo, "WLW"), player=bo)
    pending = report(ada, bo, "WW", new_meeting=True)
    for fourth in (
        lambda: report(ada, bo, "WW", new_meeting=True),
        lambda: report(bo, ada, "WW", new_meeting=True),
        lambda: enter_result(
            player=bo, opponent=ada, submission=Submission("WW"), new_meeting=True
        ),
    ):
        with pytest.raises(Conflict, match="already met 3 times"):
            fourth()

    void_match(match=pending)
    report(bo, ada, "WW", new_meeting=True)
    with pytest.raises(Conflict, match="already met 3 times"):
        correct_result(match=pending, submission=Submission("WW"))


def test_a_result_that_names_the_same_player_twice_is_refused(ada):
    for submit in (report, enter):
        with pytest.raises(Refused, match="named twice"):
            submit(ada, ada, "WW")


def test_the_desk_settles_or_voids_what_is_waiting_and_nothing_else(event, ada, bo):
    first, second = report(ada, bo, "WW"), report(ada, bo, "WW")
    settle_match(match=first, submission=Submission("LL"))
    settle_match(match=second, submission=Submission("void"))
    assert matches(event, "status", "winner") == [("confirmed", "Bo"), ("void", None)]
    with pytest.raises(Conflict, match="not pending or disputed"):
        settle_match(match=first, submission=Submission("WW"))


def test_confirming_in_bulk_leaves_disputes_alone(event, ada, bo, cy):
    dispute_report(match=report(ada, bo, "WW"), player=bo)
    report(ada, cy, "WW")
    report(bo, cy, "WW")
    assert confirm_matches(event=event, numbers=[1, 2]) == 1
    assert matches(event, "status") == [("disputed",), ("confirmed",), ("pending",)]


def test_a_stale_correction_is_refused_and_shows_the_newer_result(ada, bo):
    match = enter(ada, bo, "WW")
    correct_result(match=match, submission=Submission("WLW"), seen_version=1)
    with pytest.raises(Stale, match="now WLW"):
        correct_result(match=match, submission=Submission("LL"), seen_version=1)


class TestHours:
    @pytest.fixture
    def clock(self, event, monkeypatch):
        """Play closes at 10:00 on the 2nd, and hand-in at 10:30."""
        hours = {"starts_at": "2027-05-01 10:00", "ends_at": "2027-05-02 10:00"}
        configure(event, **hours, hand_in_by="2027-05-02 10:30")
        close = datetime(2027, 5, 2, 10, tzinfo=UTC)
        return lambda **after: monkeypatch.setattr(
            timezone, "now", lambda: close + timedelta(**after)
        )

    def test_a_match_finished_at_0955_is_accepted_at_1002(self, clock, ada, bo):
        clock(minutes=2)
        assert (
            report(ada, bo, "WW", time="09:55").played_at.isoformat() == "2027-05-02T09:55:00+00:00"
        )
        assert report(ada, bo, "WW").status == "pending"

    def test_after_the_deadline_only_the_desk_takes_results(self, clock, ada, bo):
        clock(minutes=31)
        with pytest.raises(Conflict, match="handed in by 2027-05-02 10:30"):
            report(ada, bo, "WW")
        assert enter(ada, bo, "WW").status == "confirmed"

    def test_nobody_reports_before_the_start(self, clock, ada, bo):
        clock(hours=-25)
        for submit in (report, enter):
            with pytest.raises(Conflict, match="play starts at 2027-05-01 10:00"):
                submit(ada, bo, "WW")

    def test_a_match_played_after_the_close_is_refused(self, clock, ada, bo):
        clock(minutes=10)
        with pytest.raises(Conflict, match="outside the event's hours"):
            enter(ada, bo, "WW", time="2027-05-02 10:05")
