from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from brawlboard.core.limits import MAX_ANNOUNCEMENTS
from tests.hall import event_of, play
from tournaments.checks.submission import Submission
from tournaments.display.queries.slides import LONGEST_RUN, Slide, running_order, slides_of
from tournaments.display.services import announce
from tournaments.events.services import finish_event
from tournaments.results.services.rulings import enter_table
from tournaments.rounds.services.room import start_clock

pytestmark = pytest.mark.django_db


def kinds_shown(event, wanted=()):
    fresh = type(event).objects.get(pk=event.pk)
    return list(dict.fromkeys(slide.kind for slide in slides_of(fresh, wanted)))


def test_a_bracket_under_way_shows_every_kind_of_slide():
    event = event_of(4, "single-elimination")
    play(event, "#1", "#4", "WW")
    start_clock(event=event, minutes=30)
    announce(event=event, text="Pizza", by=None)
    kinds = ["announcements", "pairings", "bracket", "clock", "results", "join", "standings"]
    assert kinds_shown(event) == kinds


def test_the_screen_opens_on_the_standings_once_somebody_leads():
    event = event_of(2, "swiss")
    assert kinds_shown(event)[0] == "pairings"
    play(event, "#1", "#2", "WW")
    assert kinds_shown(event)[0] == "standings"


def test_a_brackets_standings_say_who_is_still_in(client, desk_of):
    event = event_of(4, "single-elimination")
    play(event, "#1", "#4", "WW")
    public = f"/events/{event.slug}"
    for page in (f"{public}/screen/", f"{public}/embed/", f"{desk_of(event)}/print/standings/"):
        assert client.get(page).text.count("Still in") == 3, page


def test_the_clock_gives_the_date_of_a_deadline_in_another_week(client, monkeypatch):
    now = datetime(2027, 1, 1, 12, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    hours = {"ends_at": now + timedelta(days=1), "hand_in_by": now + timedelta(days=8)}
    event = event_of(2, timezone="America/Chicago", **hours)
    text = client.get(f"/events/{event.slug}/screen/").text
    assert "Play ends Saturday 06:00" in text
    assert "Hand in by Saturday 9 January 2027, 06:00" in text


def test_a_finished_event_opens_with_its_champion():
    event = event_of(2)
    play(event, "#1", "#2", "WW")
    finish_event(event=event)
    assert kinds_shown(event) == ["champion", "standings", "results", "join"]


def test_with_nothing_else_to_show_the_screen_shows_the_join_code():
    assert kinds_shown(event_of(0)) == kinds_shown(event_of(2), ["bracket"]) == ["join"]


def test_every_player_is_on_a_page_of_the_standings():
    slides = slides_of(event_of(23), ["standings"])
    assert [len(slide.items) for slide in slides] == [10, 10, 3]


def test_a_long_list_takes_turns_with_the_other_slides():
    pages = [Slide("standings", number, 12, "", []) for number in range(1, 13)]
    join = Slide("join", 1, 1, "", [])
    assert LONGEST_RUN == 5
    expected = [*pages[:5], join, *pages[5:10], join, *pages[10:], join]
    assert running_order([*pages, join]) == expected


def test_a_result_reads_from_its_winners_side(client):
    event = event_of(["Ada", "Bo"])
    play(event, "Ada", "Bo", "LWL")
    text = client.get(f"/events/{event.slug}/screen/", {"show": "results"}).text
    assert text.index(">Bo<") < text.index(">2–1<") < text.index(">Ada<")


def test_without_a_script_each_slide_leads_to_the_next_until_paused(client):
    address = f"/events/{event_of(12).slug}/screen/"
    second = client.get(address, {"at": "1", "seconds": "1"})
    assert second.context["current"].id == "standings-1"
    assert 'content="3; url=?at=2&amp;seconds=1"' in second.text
    assert "http-equiv" not in client.get(address, {"paused": "1"}).text


def test_an_announcement_is_on_the_screen_and_the_public_page_until_taken_down(client, desk_of):
    event = event_of(2)
    desk, pages = desk_of(event), [f"/events/{event.slug}/", f"/events/{event.slug}/screen/"]

    def showing():
        return ["Pizza &lt;b&gt;now" in client.get(page).text for page in pages]

    assert showing() == [False, False]
    for _double_click in range(2):
        client.post(f"{desk}/screen/", {"text": "Pizza  <b>now"})
    assert showing() == [True, True]
    client.post(f"{desk}/screen/announcements/{event.announcements.get().pk}/take-down/")
    assert showing() == [False, False]


@pytest.mark.parametrize(
    ("text", "refusal"), [("x" * 201, "at most 200 characters"), ("\u200b", "1 to 200 characters")]
)
def test_an_announcement_must_fit_the_screen(client, desk_of, text, refusal):
    event = event_of(0)
    assert refusal in client.post(f"{desk_of(event)}/screen/", {"text": text}).text
    assert not event.announcements.exists()


def test_too_many_announcements_are_refused_and_the_words_kept(client, desk_of):
    event = event_of(0)
    for number in range(MAX_ANNOUNCEMENTS):
        announce(event=event, text=f"News {number}", by=None)
    response = client.post(f"{desk_of(event)}/screen/", {"text": "Pizza"})
    assert "Take one down first" in response.text
    assert 'value="Pizza"' in response.text


def test_only_the_events_own_organizers_announce(client, desk_of):
    event = event_of(0)
    take_down = f"screen/announcements/{announce(event=event, text='Pizza', by=None).pk}/take-down/"
    assert client.get(f"{desk_of(event)}/{take_down}").status_code == 405
    client.post(f"{desk_of(event_of(0))}/{take_down}")

    desk = desk_of(event, "scorekeeper")
    assert client.post(f"{desk}/screen/", {"text": "Cake"}).status_code == 403
    assert client.post(f"{desk}/{take_down}").status_code == 403
    assert [each.text for each in event.announcements.all()] == ["Pizza"]


@pytest.mark.parametrize("page", ["", "screen/", "embed/", "stages/"])
def test_nobody_is_first_until_there_is_a_result(client, page):
    event = event_of(5, "swiss")
    address = f"/events/{event.slug}/{page}"
    assert "medal--1" not in client.get(address).text

    play(event, *(entry.name for entry in event.matches.filter(status="open")[0].players), "WW")

    assert "medal--1" in client.get(address).text


def test_a_card_has_no_rank_before_any_result_unless_the_event_ends_there(client):
    event = event_of(3, "swiss")
    card = event.entries.first().card_path
    assert "No rank yet" in client.get(card).text

    finish_event(event=event)

    assert "Rank, of 3" in client.get(card).text


def test_a_table_of_many_shows_each_seat_and_then_its_winner(client):
    event = event_of(["Ada", "Bo", "Cy"], "tables")
    match = event.matches.get()
    screen = f"/events/{event.slug}/screen/"
    seated = client.get(screen, {"show": "pairings"}).text
    for seat, entry in enumerate(match.players, 1):
        assert f'{entry.name}</bdi></th><td class="center slide__key">1</td><td>{seat}<' in seated

    winner = match.players[1]
    enter_table(event=event, table=1, submission=Submission(f"winner {winner.name}"))

    assert f"won by <bdi>{winner.name}</bdi>" in client.get(screen, {"show": "results"}).text
