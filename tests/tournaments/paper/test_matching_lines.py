from itertools import permutations

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from brawlboard.core.errors import Refused
from tests.tournaments.doings import command
from tests.tournaments.hall import Hall, rows_of
from tournaments.checks.submission import Submission
from tournaments.models import CardLine
from tournaments.paper.services import card_lines
from tournaments.players.services import roster
from tournaments.results.queries import accounts_of
from tournaments.results.services import claims, result_files, rulings
from tournaments.results.services.claims import SameMeeting

CONFIRMED = ["confirmed WLW"]
STORIES = {
    "two cards and a phone make one match": (
        ["line Ada Bo WLW", "line Bo Ada LWL", "phone Ada Bo WLW"],
        CONFIRMED,
    ),
    "a line mirrors a report": (["line Bo Ada LWL", "phone Ada Bo WLW"], CONFIRMED),
    "a player cannot confirm themselves": (
        ["line Ada Bo WLW", "phone Ada Bo WLW"],
        ["pending WLW"],
    ),
    "two phones and a card": (
        ["phone Ada Bo 2-1", "phone Bo Ada 1-2", "line Bo Ada LWL"],
        CONFIRMED,
    ),
    "a count leaves the exact line to its mirror": (
        ["line Ada Bo 2-1", "line Ada Bo WLW", "cards Bo Ada LWL,Bo Ada WLL"],
        ["confirmed LWW", "confirmed WLW"],
    ),
    "three real meetings stay three": (
        [
            "cards " + ",".join(["Ada Bo WW"] * 3),
            "cards " + ",".join(["Bo Ada LL"] * 3),
            "phone Bo Ada LL",
        ],
        ["confirmed WW"] * 3,
    ),
    "cards that differ": (["line Ada Bo WW", "line Bo Ada WW", "phone Ada Bo WW"], ["disputed"]),
    "phones that differ, as the card does": (
        ["phone Ada Bo WW", "phone Bo Ada WW", "line Bo Ada WW"],
        ["disputed"],
    ),
    "phones that differ because there were two meetings": (
        ["phone Ada Bo WW", "phone Bo Ada WW", "cards Bo Ada LL,Bo Ada WW,Ada Bo WW,Ada Bo LL"],
        ["confirmed LL", "confirmed WW"],
    ),
    "mirrors come before disputes": (
        ["line Ada Bo WW", "line Ada Bo LL", "line Bo Ada WW"],
        ["confirmed LL", "pending WW"],
    ),
    "a dispute goes by meeting number": (
        ["line Ada Bo WW 1", "line Ada Bo LL 2", "line Bo Ada LWL 2"],
        ["disputed", "pending WW"],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_the_order_of_arrival_makes_no_difference(db, story):
    steps, expected = STORIES[story]
    for order in permutations(steps):
        hall = Hall(["Ada", "Bo"])
        for step in order:
            how, what = step.split(" ", 1)
            getattr(hall, how)(*what.split(","))
        assert hall.matches == expected, order


def test_lines_left_on_both_cards_pair_off_in_order(hall):
    hall.cards("Ada Bo WW", "Ada Bo WLW", "Ada Bo LWW", "Bo Ada WW", "Bo Ada WLW")

    accounts = [sorted(a.result for a in accounts_of(hall.match(n))) for n in (1, 2, 3)]
    assert accounts == [["LL", "WW"], ["LWL", "WLW"], ["LWW"]]


def test_a_ruling_stays_when_the_card_comes_again_or_the_phone_catches_up(hall):
    hall.cards("Ada Bo WW 1", "Bo Ada WW 1")
    rulings.settle_match(match=hall.match(), submission=Submission("WLW"))

    hall.cards("Ada Bo WW 1", "Bo Ada WW 1", "Bo Ada LL 2")
    hall.phone("Bo Ada WW")

    assert hall.matches == ["confirmed WLW", "pending WW"]


def test_a_late_card_does_not_revive_a_voided_match(hall):
    hall.line("Ada Bo WW")
    rulings.void_match(match=hall.match())
    hall.line("Bo Ada LL")

    assert hall.matches == ["void"]


def test_a_player_who_concedes_on_the_phone_is_not_held_to_their_card(hall):
    hall.cards("Ada Bo WW", "Bo Ada WW")
    claims.confirm_report(match=hall.match(), player=hall["Bo"])
    hall.line("Ada Bo WLW")

    assert hall.matches == ["confirmed WW", "pending WLW"]


def test_a_line_disputed_from_a_phone_waits_for_the_desk(hall):
    hall.line("Ada Bo WW")
    claims.dispute_report(match=hall.match(), player=hall["Bo"])
    hall.line("Bo Ada WW")

    assert hall.matches == ["disputed"]


def test_a_corrected_line_keeps_its_match_and_the_history(hall):
    hall.cards("Ada Bo WW 1")
    hall.cards("Bo Ada LL 1")
    hall.line("Bo Ada WW 1")
    hall.line("Bo Ada LL 1")

    statuses = list(hall.match().results.values_list("status", flat=True))
    assert statuses == ["pending", "confirmed", "disputed", "confirmed"]
    assert (hall.matches, CardLine.objects.count()) == (["confirmed WW"], 2)


def test_removing_lines_undoes_what_they_did(hall):
    hall.phone("Ada Bo WW")
    for line in [hall.line("Bo Ada LL"), hall.line("Cy Ada LL")]:
        card_lines.remove_card_line(event=hall.event, key=line.pk)

    assert hall.matches == ["pending WW", "void"]


def test_a_new_meeting_stays_apart_from_the_lines_that_were_in(hall):
    hall.line("Ada Bo WW")
    assert hall.phone("Bo Ada LL", new_meeting=True).is_new
    hall.line("Ada Bo WLW")

    assert hall.matches == ["disputed", "pending WW"]


def test_the_page_asks_before_it_takes_a_report_for_a_line_of_ones_own_card(hall):
    hall.line("Ada Bo WW")

    with pytest.raises(SameMeeting, match="Your paper card already has WW against Bo"):
        hall.phone("Ada Bo WW", new_meeting=None)


def test_the_desks_result_absorbs_lines_that_came_before_it(hall):
    hall.cards("Ada Bo WW", "Ada Bo WLW")
    rulings.enter_result(player=hall["Bo"], opponent=hall["Ada"], submission=Submission("LL"))
    result_files.import_results(event=hall.event, rows=rows_of("Ada Bo WLW", "Ada Bo LL"))

    assert hall.matches == ["confirmed LL", "confirmed WLW", "confirmed WW"]


def test_a_fourth_meeting_is_refused_whoever_reports_it(hall):
    with pytest.raises(Refused, match=r"Row 5: .* already met 3 times"):
        hall.cards(*["Ada Bo WW"] * 4)
    hall.cards(*["Ada Bo WW", "Bo Ada LL"] * 3)

    with pytest.raises(Refused, match="already met 3 times"):
        hall.phone("Bo Ada WW")
    assert hall.matches == ["confirmed WW"] * 3


def test_a_line_that_fits_none_of_three_settled_matches_is_refused(hall):
    result_files.import_results(event=hall.event, rows=rows_of(*["Ada Bo WW"] * 3))

    with pytest.raises(Refused, match=r"Row 3: .* already met 3 times"):
        hall.cards("Ada Cy WW", "Ada Bo LL")
    assert not CardLine.objects.exists()


def test_on_trust_one_card_counts_until_the_other_contradicts_it(db):
    hall = Hall(confirmation="trust")
    hall.cards("Ada Bo WW", "Ada Cy WW")
    assert hall.matches == ["confirmed WW"] * 2

    hall.cards("Bo Ada LL", "Cy Ada WW")
    assert hall.matches == ["confirmed WW", "disputed"]


def test_the_card_of_a_player_who_has_left_still_counts(hall):
    roster.drop_player(entry=hall["Bo"])
    hall.cards("Ada Bo WLW", "Bo Ada LWL")

    assert hall.matches == CONFIRMED


def test_a_phone_report_takes_no_more_queries_in_a_bigger_event(db):
    def queries(size):
        hall = Hall([f"P{n}" for n in range(size)])
        hall.cards(*(f"P{n} P{n + 1} WW" for n in range(size - 1)))
        with CaptureQueriesContext(connection) as captured:
            hall.phone("P1 P0 LL")
        return len(captured)

    assert queries(3) == queries(20)


def test_paper_plays_through_a_bracket(db):
    hall = Hall(
        ["Ada", "Bo", "Cy"],
        first__format="single-elimination",
        first__chosen_settings={"wins_needed": 2},
    )
    for seed, entry in enumerate(hall.entries.values(), 1):
        entry.seed = seed
        entry.save()
    command("pair", hall.event.slug, "--json")

    with pytest.raises(Refused, match="not paired"):
        hall.line("Ada Bo WW")
    hall.cards("Bo Cy WW", "Cy Bo LL", "Ada Bo WLW")
    assert hall.event.matches.last().status == "pending"
    hall.phone("Bo Ada LWL")
    assert hall.event.matches.last().status == "confirmed"


def test_a_paired_match_follows_its_lines_as_they_are_corrected_and_removed(db):
    hall = Hall(["Ada", "Bo"], first__format="swiss")
    command("pair", hall.event.slug, "--json")
    hall.cards("Ada Bo WWW", "Bo Ada LLL")
    assert hall.matches == ["confirmed WWW"]

    hall.line("Bo Ada WWW")
    assert hall.matches == ["disputed"]
    for line in CardLine.objects.all():
        card_lines.remove_card_line(event=hall.event, key=line.pk)
    assert hall.matches == ["open"]


@pytest.fixture(autouse=True)
def _database_is_ready(monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.event.prepare_database", lambda: None)


def test_the_command_takes_a_file_once_unless_told_again(hall, tmp_path):
    file = tmp_path / "cards.csv"
    file.write_text("player,opponent,result\nAda,Bo,WLW\n#2,#1,1-2\nAda,Cy,WW\n")
    importing = ("import-cards", hall.event.slug, file)

    totals = command(*importing, "--json")
    assert totals == {"imported": 3, "confirmed": 1, "pending": 1, "disputed": 0}
    with pytest.raises(CommandError, match="already imported"):
        command(*importing, "--json")
    assert command(*importing, "--again", "--json")["confirmed"] == 2


def test_the_command_anonymizes_a_player(hall):
    command("anonymize", hall.event.slug, "Bo", "--json")

    assert [entry.name for entry in hall.event.entries.all()] == ["Ada", "Anonymous 2", "Cy"]
