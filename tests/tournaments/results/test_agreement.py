"""A match that was played once counts once, whatever the route. The cases with a click in them are
in tests/browser/test_counting_once.py."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.db.models import F
from django.utils import timezone

from brawlboard.core.errors import Conflict, Refused
from tests.sweeps import IS_THOROUGH
from tests.tournaments.doings import configure
from tests.tournaments.hall import Hall, PairedHall, rows_of
from tournaments.checks.submission import Submission
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.imports.importer import RowChoices
from tournaments.models import Claim, Entry, Result
from tournaments.results.evidence import contradicted, lookalikes
from tournaments.results.services import claims, rulings
from tournaments.results.services.claims import SameMeeting
from tournaments.results.services.result_files import ResultImporter, import_results
from tournaments.results.services.rulings import WhichMatch
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.journal import Stale

pytestmark = pytest.mark.django_db

POLICIES = pytest.mark.parametrize("confirmation", ["opponent", "trust"])


def an_hour_passes():
    Result.objects.update(created_at=F("created_at") - timedelta(hours=1))


def may(hall, name, number=1):
    card = PhoneCard(Entry.objects.get(pk=hall[name].pk))
    return set(card.say_in(hall.match(number)).may)


def scored(hall, player, opponent, result, scores):
    return claims.report_result(
        player=hall[player], opponent=hall[opponent], submission=Submission(result, scores)
    )


def post_result(client, hall, name, **body):
    return client.post(
        f"/api/v1/events/{hall.event.slug}/results",
        body,
        content_type="application/json",
        headers={"Authorization": f"Bearer {hall[name].token}"},
    )


def test_both_finalists_under_trust_leave_the_reset_open():
    hall = PairedHall("double-elimination", confirmation="trust")
    final = hall.with_the_final_open()
    assert hall.phone("Bo Ada WLW").match == final == hall.phone("Ada Bo LWL").match
    assert hall.matches == ["confirmed LWL", "confirmed WW", "open"]


def test_a_finalists_phone_just_after_the_desk_leaves_the_reset_open():
    hall = PairedHall("double-elimination")
    final = hall.with_the_final_open()
    hall.desk("Bo Ada WW")
    assert hall.phone("Bo Ada 2-0").match == final
    assert hall.matches == ["confirmed LL", "confirmed WW", "open"]


def test_a_card_that_has_moved_on_to_the_reset_asks_about_the_final():
    hall = PairedHall("double-elimination", confirmation="trust")
    final = hall.with_the_final_open()
    hall.phone("Bo Ada WLW")
    with pytest.raises(SameMeeting) as asked:
        hall.phone("Ada Bo WLL", new_meeting=None, match=final.number + 1)
    assert [choice.match for choice in asked.value.choices] == [final.number]


def test_two_rows_of_one_file_are_two_matches():
    hall = PairedHall("double-elimination")
    hall.with_the_final_open()
    import_results(event=hall.event, rows=rows_of("Bo Ada WW", "Bo Ada WW"))
    assert hall.matches == ["confirmed LL", "confirmed LL", "confirmed WW"]


@pytest.mark.parametrize("wait", [lambda: None, an_hour_passes])
def test_a_report_after_a_dispute_is_the_other_side_of_it(hall, wait):
    claims.dispute_report(match=hall.phone("Ada Bo WW").match, player=hall["Bo"])
    wait()
    hall.phone("Bo Ada WLW")
    assert hall.matches == ["disputed"]
    assert [seat.claim for seat in hall.match().seats.all()] == ["WW", "WLW"]
    hall.phone("Bo Ada WLW", new_meeting=True)
    assert hall.matches == ["disputed", "pending LWL"]


def test_an_old_dispute_with_both_accounts_takes_no_more(hall):
    hall.phone("Ada Bo WW"), hall.phone("Bo Ada WW")
    an_hour_passes()
    assert hall.phone("Bo Ada WLW").is_new


@pytest.mark.parametrize("disputed", [False, True])
def test_a_files_row_settles_a_match_that_waits_and_says_so(hall, disputed):
    match = hall.phone("Ada Bo WW").match
    if disputed:
        claims.dispute_report(match=match, player=hall["Bo"])
    imported = ResultImporter(hall.event).save(rows_of("Bo Ada LWL", "Ada Bo LL"), RowChoices())
    assert hall.matches == ["confirmed LL", "confirmed WLW"]
    assert "It settled match 1," in imported.summary


def test_the_desk_is_asked_and_may_say_that_it_is_another_match(hall):
    hall.phone("Ada Bo WW")
    with pytest.raises(WhichMatch):
        hall.desk("Ada Bo WLW", new_meeting=None)
    hall.desk("Ada Bo WLW", new_meeting=True)
    assert hall.matches == ["confirmed WLW", "pending WW"]


def test_a_report_joins_a_fresh_ruling_that_it_agrees_with_once(hall):
    hall.desk("Ada Bo WLW")
    assert [hall.phone("Bo Ada LWL").is_new for _ in range(2)] == [False, True]
    assert hall.match().version == 1


def test_after_half_an_hour_a_page_still_asks_and_the_api_goes_by_the_time_given(hall, client):
    hall.desk("Ada Bo WLW")
    an_hour_passes()
    with pytest.raises(SameMeeting, match="The desk has recorded LWL"):
        hall.phone("Bo Ada LWL", new_meeting=None)
    then = (timezone.now() - timedelta(minutes=55)).isoformat(timespec="minutes")
    late = post_result(client, hall, "Bo", opponent="Ada", result="LWL", time=then)
    assert (late.status_code, late.json()["id"]) == (200, 1)
    assert post_result(client, hall, "Ada", opponent="Bo", result="WLW").status_code == 201


@POLICIES
@pytest.mark.parametrize("second", ["WLL", "WW"])
def test_reports_that_differ_are_a_question_or_a_dispute(confirmation, second):
    hall = Hall(confirmation=confirmation)
    hall.phone("Ada Bo WLW")
    with pytest.raises(SameMeeting):
        hall.phone(f"Bo Ada {second}", new_meeting=None)
    hall.phone(f"Bo Ada {second}")
    assert hall.matches == ["disputed"]


STORIES = {
    "both claim it, and the cards agree": ["Ada Bo WW", "Bo Ada WW", "Ada Bo WW .", "Bo Ada LL ."],
    "the cards give another order": ["Ada Bo WLW", "Bo Ada LWL", "Ada Bo LWW 1", "Bo Ada WLL 1"],
    "each card claims it": ["Ada Bo WLW", "Bo Ada LWL", "Ada Bo WW 1", "Bo Ada WW 1"],
    "one phone against both cards": ["Ada Bo WW", "Ada Bo LL 1", "Bo Ada WW 1"],
    "a phone against its own card": ["Ada Bo WW", "Ada Bo WLW 1"],
}


@POLICIES
@pytest.mark.parametrize("story", STORIES)
def test_phones_and_cards_that_differ_are_one_dispute_in_any_order(confirmation, story):
    for order in list(permutations(STORIES[story]))[:: examples_apart(STORIES[story])]:
        hall = Hall(("Ada", "Bo"), confirmation=confirmation)
        for told in order:
            (hall.line if len(told.split()) > 3 else hall.phone)(told.removesuffix(" ."))
        assert [each for each in hall.matches if each != "void"] == ["disputed"], order


def examples_apart(story):
    return 5 if len(story) > 3 and not IS_THOROUGH else 1


def test_a_phone_that_differs_from_the_cards_asks_first_and_then_stays_with_them(hall):
    hall.cards("Ada Bo WW", "Bo Ada LL")
    with pytest.raises(SameMeeting):
        hall.phone("Ada Bo WLW", new_meeting=None)
    hall.phone("Ada Bo WLW", match=1)
    assert hall.matches == ["disputed"]


def test_a_later_line_takes_its_own_match_back_from_one_with_another_number(hall):
    hall.phone("Ada Bo WLW"), hall.phone("Bo Ada LWL"), hall.line("Ada Bo LL 1")
    hall.line("Ada Bo WLW 2")
    assert hall.matches == ["confirmed WLW", "pending LL"]


def test_a_lone_line_with_no_number_waits_for_the_desk(hall):
    hall.desk("Ada Bo WLW"), hall.line("Bo Ada WW"), hall.phone("Ada Cy WW")
    [(line, [other])] = lookalikes(hall.event.stage)
    assert (line.match.number, other.match.number) == (2, 1)

    assert rulings.confirm_matches(event=hall.event) == 1
    assert hall.match(2).status == "pending"

    rulings.merge_match(match=hall.match(2), into=1)
    hall.line("Ada Bo WLW")
    assert hall.matches == ["confirmed WLW", "confirmed WW", "void"]


def test_cards_that_give_the_final_record_the_final():
    hall = PairedHall("double-elimination")
    hall.with_the_final_open()
    hall.cards("Ada Bo WLW", "Bo Ada LWL")
    assert hall.matches == ["confirmed WLW", "confirmed WW"]


def test_a_report_goes_to_the_match_that_it_names_or_is_refused(client):
    hall = PairedHall("double-elimination", ("Ada", "Bo"))
    final = hall.with_the_final_open()
    an_hour_passes()
    sent = post_result(client, hall, "Bo", opponent="Ada", result="WW", match=1)
    assert (sent.status_code, sent.json()["result"]) == (200, "WW")
    assert hall.match(final.number).status == "open"
    rulings.void_match(match=hall.match(), cascade=True)
    assert post_result(client, hall, "Bo", opponent="Ada", result="WW", match=2).status_code == 409
    assert post_result(client, hall, "Bo", opponent="Ada", result="WW", match=9).status_code == 404


def test_a_report_written_before_a_match_was_reopened_is_refused():
    hall = PairedHall("single-elimination")
    rulings.void_match(match=hall.desk("Ada Bo WW"))
    with pytest.raises(Stale, match="reopened"):
        hall.phone("Bo Ada LL", match=1, seen_version=0)


def test_a_player_changes_or_withdraws_their_word_until_it_counts(hall):
    match, ada, bo = hall.phone("Ada Bo WW").match, hall["Ada"], hall["Bo"]
    assert (may(hall, "Ada"), may(hall, "Bo")) == ({"change", "withdraw"}, {"confirm", "dispute"})
    claims.dispute_report(match=match, player=bo)
    assert may(hall, "Bo") == {"confirm", "change", "withdraw"}
    claims.withdraw_report(match=match, player=bo)
    claims.report_match(match=match, player=ada, submission=Submission("WLW"))
    assert hall.matches == ["pending WLW"]
    with pytest.raises(Stale):
        claims.confirm_report(match=match, player=bo, seen_version=1)

    claims.confirm_report(match=match, player=bo)

    assert may(hall, "Ada") == may(hall, "Bo") == set()
    with pytest.raises(Conflict, match="is confirmed"):
        claims.withdraw_report(match=match, player=ada)
    kinds = ["report", "objection", "withdrawal", "report", "confirmation"]
    assert list(Claim.objects.values_list("kind", flat=True)) == kinds


def test_a_withdrawn_report_takes_the_objection_to_it_along():
    hall = PairedHall("swiss")
    claims.dispute_report(match=hall.phone("Ada Bo WW").match, player=hall["Bo"])
    claims.withdraw_report(match=hall.match(), player=hall["Ada"])
    assert hall.matches == ["open"]
    hall.phone("Ada Bo LL")
    assert hall.matches == ["pending LL"]


def test_once_the_desk_has_confirmed_a_card_offers_no_dispute(hall):
    hall.phone("Ada Bo WW")
    rulings.confirm_matches(event=hall.event)
    assert may(hall, "Bo") == set()


def test_a_void_match_takes_no_result_once_its_players_are_seated_again():
    hall = PairedHall("swiss", rounds=1)
    rulings.void_match(match=hall.match())
    pair_next(event=hall.event)
    with pytest.raises(Conflict, match="must stay void"):
        rulings.correct_result(match=hall.match(), submission=Submission("WW"))
    with pytest.raises(Conflict, match="must stay void"):
        rulings.withdraw_ruling(match=hall.match())


def test_a_withdrawn_ruling_leaves_the_match_to_be_played():
    hall = PairedHall("round-robin")
    rulings.void_match(match=hall.desk("Ada Bo WW"))
    assert hall.matches == ["void"]
    rulings.withdraw_ruling(match=hall.match())
    assert hall.matches == ["open"]


@pytest.mark.parametrize(("again", "left"), [(False, "confirmed WW"), (True, "open")])
def test_after_a_withdrawn_ruling_the_claims_stand_unless_it_is_played_again(again, left):
    hall = PairedHall("round-robin")
    hall.phone("Ada Bo WW"), hall.line("Bo Ada LL")
    rulings.void_match(match=hall.match())
    rulings.withdraw_ruling(match=hall.match(), play_again=again)
    assert hall.matches == [left]


def test_a_line_against_what_two_paired_players_agreed_is_only_shown_to_the_desk():
    hall = PairedHall("swiss")
    hall.phone("Ada Bo WW"), hall.phone("Bo Ada LL"), hall.line("Bo Ada WW")
    assert hall.matches == ["confirmed WW"]
    assert len(contradicted(hall.event.stage)) == 1
    rulings.correct_result(match=hall.match(), submission=Submission("WW"))
    assert contradicted(hall.event.stage) == []


def test_disputes_about_the_order_alone_are_settled_as_counts(hall):
    for told in ("Ada Bo WLW", "Bo Ada WLL", "Ada Cy WW", "Cy Ada WW"):
        hall.phone(told)
    assert rulings.settle_as_counts(event=hall.event, seen_versions={1: 2, 2: 2}) == 1
    assert hall.matches == ["confirmed 2-1", "disputed"]


@pytest.mark.parametrize(("check", "status"), [("sequence", "confirmed"), ("scores", "disputed")])
def test_scores_that_differ_are_told_to_both(check, status):
    hall = Hall(required_check=check)
    hall.event.entries.update(has_recipe=False)
    scored(hall, "Ada", "Bo", "WW", "30:10 31:9")
    scored(hall, "Bo", "Ada", "LL", "10:30 8:31")
    assert hall.match().status == status
    assert all(PhoneCard(hall[name]).lines[0].say.scores_differ for name in ("Ada", "Bo"))


def test_a_ruling_takes_the_scores_of_the_claim_that_it_upholds(hall):
    hall.event.entries.update(has_recipe=False)
    hall.phone("Ada Bo WW")
    scored(hall, "Bo", "Ada", "WW", "30:10 31:9")
    assert (
        rulings.settle_match(match=hall.match(), submission=Submission("LL")).scores == "10:30 9:31"
    )


def test_an_event_that_requires_scores_requires_them_for_every_round():
    hall = Hall(required_check="scores")
    hall.event.entries.update(has_recipe=False)
    with pytest.raises(Refused, match="each round's scores"):
        scored(hall, "Ada", "Bo", "WW", "30:10 -")


def test_turning_trust_on_counts_what_waits_and_turning_it_off_takes_nothing_back(hall):
    hall.phone("Ada Bo WW")
    configure(hall.event, confirmation="trust")
    configure(hall.event, confirmation="opponent")
    assert hall.matches == ["confirmed WW"]
    assert (may(hall, "Ada"), may(hall, "Bo")) == (set(), {"confirm", "dispute"})
