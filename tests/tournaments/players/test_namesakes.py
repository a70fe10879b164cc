"""Wherever a result is shown or ruled on, two players with one name can be told apart."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import EntryFactory
from tests.tournaments.doings import report
from tournaments.results.services.claims import SameMeeting


@pytest.fixture
def other_ada(hall, client):
    client.force_login(hall.staff("owner"))
    return EntryFactory(event=hall.event, name="Ada")


def test_a_dispute_says_which_namesake_claims_that_which_won(hall, other_ada, client):
    report(hall["Ada"], other_ada, "WW")
    report(other_ada, hall["Ada"], "WLW")

    page = client.get(f"/desk/events/{hall.event.slug}/").text

    for ada in (hall["Ada"], other_ada):
        assert f"<bdi>Ada #{ada.badge}</bdi> says" in page
        assert f"<strong><bdi>Ada #{ada.badge}</bdi></strong> won" in page


@pytest.mark.parametrize(
    "path", ["/desk/events/%s/", "/desk/events/%s/matches/", "/events/%s/matches/"]
)
def test_only_namesakes_are_listed_with_their_badges(hall, other_ada, client, path):
    report(other_ada, hall["Bo"], "WW")

    page = client.get(path % hall.event.slug).text

    assert f"<bdi>Ada #{other_ada.badge}</bdi>" in page
    assert "<bdi>Bo</bdi>" in page


def test_a_player_sees_which_namesake_they_are_confirming(hall, other_ada, client):
    report(other_ada, hall["Bo"], "WW")

    assert (
        f"<bdi>Ada #{other_ada.badge}</bdi> says you lost" in client.get(hall["Bo"].card_path).text
    )


def test_a_right_to_left_name_does_not_capture_its_badge_number(hall, client):
    noa = EntryFactory(event=hall.event, name="נועה")

    assert f">נועה&lrm; #{noa.badge} · 3 left<" in client.get(hall["Bo"].card_path).text


def test_an_import_warns_of_a_name_repeated_in_the_file_and_shows_badges(hall, other_ada, client):
    file = SimpleUploadedFile("a.csv", b"name,fighter,badge\nBo,Avis,\nSam,Avis,70\nSam,Kith,\n")

    page = client.post(f"/desk/events/{hall.event.slug}/players/import/", {"file": file}).text

    assert "Row 4: <bdi>Sam</bdi>" in page
    assert "Row 2: <bdi>Bo</bdi>" not in page
    assert '<td class="num">#70</td>' in page


def test_the_question_of_the_same_match_says_which_namesake_reported(hall, other_ada):
    report(other_ada, hall["Bo"], "WW")

    with pytest.raises(SameMeeting, match=f"Ada #{other_ada.badge} has reported"):
        report(hall["Bo"], other_ada, "WW", new_meeting=None)
