"""What has been settled is not undone by something that is beside the point."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from brawlboard.core.errors import Refused
from tests.factories import MembershipFactory
from tests.tournaments.doings import command, configure
from tests.tournaments.hall import Hall, PairedHall
from tests.tournaments.results.test_agreement import may, scored
from tournaments.checks.submission import Submission
from tournaments.results.services import claims, rulings

pytestmark = pytest.mark.django_db


def test_a_confirmed_line_is_not_pulled_into_a_dispute_with_another_match(hall):
    hall.phone("Ada Bo WLW"), hall.line("Ada Bo WW 2")
    claims.confirm_report(match=hall.match(2), player=hall["Bo"])
    hall.line("Bo Ada LL 2")
    assert hall.matches == ["confirmed WW", "pending WLW"]


def test_a_ruling_does_not_swallow_a_line_that_had_left_its_match(hall):
    hall.line("Ada Bo WLW"), hall.line("Bo Ada WW 2"), hall.phone("Ada Bo WW")
    assert hall.matches == ["disputed", "pending WLW"]
    rulings.settle_match(match=hall.match(), submission=Submission("LL"))
    assert hall.matches == ["confirmed LL", "pending WLW"]


def test_requiring_scores_takes_back_no_result_that_counts():
    hall = PairedHall("single-elimination", ("Ada", "Bo", "Cy"))
    hall.event.entries.update(has_recipe=False)
    match = scored(hall, "Bo", "Cy", "WW", "30:10 31:9").match
    scored(hall, "Cy", "Bo", "LL", "10:30 8:31")
    hall.desk("Ada Bo WW")
    configure(hall.event, required_check="scores")
    assert may(hall, "Bo", match.number) == set()


def test_a_paired_dispute_shows_the_first_account_though_it_was_on_paper():
    hall = PairedHall("swiss")
    hall.line("Ada Bo WW"), hall.phone("Bo Ada WW")
    assert (hall.match().outcome.winner, hall.match().reported_by) == (0, hall["Ada"])
    claims.confirm_report(match=hall.match(), player=hall["Bo"])
    assert hall.matches == ["confirmed WW"]


def test_the_desk_entering_a_result_that_counted_on_trust_is_a_ruling():
    hall = Hall(confirmation="trust")
    hall.phone("Ada Bo WW")
    hall.desk("Ada Bo WW", match=1, seen_version=1)
    assert may(hall, "Bo") == set()
    hall.desk("Ada Bo WW", match=1, seen_version=2)
    assert hall.match().version == 2


@pytest.mark.parametrize("page", ["import_results", "cards"])
def test_a_final_uploaded_twice_leaves_the_reset_open(client, page):
    hall = PairedHall("double-elimination", confirmation="trust")
    hall.with_the_final_open()
    user = MembershipFactory(event=hall.event, role="organizer").user
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def upload(**ticked):
        file = SimpleUploadedFile("final.csv", b"player,opponent,result\nBo,Ada,WW\n")
        return client.post(reverse(f"desk:{page}", args=["cup"]), {"file": file, **ticked})

    upload()
    assert "already imported" in upload().text
    assert hall.matches == ["confirmed LL", "confirmed WW", "open"]
    upload(again="on")
    assert hall.matches == ["confirmed LL", "confirmed LL", "confirmed WW"]


@pytest.mark.parametrize("name", ["import-results", "import-cards"])
def test_a_command_takes_it_twice_and_says_so(tmp_path, name):
    PairedHall("double-elimination", confirmation="trust").with_the_final_open()
    (file := tmp_path / "final.csv").write_text("player,opponent,result\nBo,Ada,WW\n")
    assert "imported before" not in command(name, "cup", file)
    assert "imported before" in command(name, "cup", file)


def test_correcting_an_open_match_needs_no_scores_though_entering_it_does():
    hall = PairedHall("swiss", required_check="scores")
    with pytest.raises(Refused, match="each round's scores"):
        hall.desk("Ada Bo WW", match=1)
    command("correct", "cup", "1", "WW")
    assert hall.match().status == "confirmed"
