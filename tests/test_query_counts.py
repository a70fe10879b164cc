"""Every list page makes the same few queries, however long its list is.

When a page gains or loses a query for good reason, change its number here.
"""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from brawlboard.server.pagecache import pages
from tests.factories import EventFactory, FighterFactory, MembershipFactory, OrganizerFactory
from tests.hall import event_of, picture
from tests.lived_in import play_open_matches
from tests.sweeps import sweep
from tests.tournaments.doings import enter, report
from tournaments.checks.submission import Submission
from tournaments.display.queries.live import forget_standings
from tournaments.display.services import announce
from tournaments.paper.art import set_player_art
from tournaments.paper.services import card_lines
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.events import find_event

pytestmark = pytest.mark.django_db

SIZES = (1, 2)
PLAYERS_A_SIZE = 8
FORMATS = ("free-for-all", "swiss", "round-robin", "double-elimination", "tables")

# fmt: off
# A column for each of FORMATS, with None where it has no such page.
EVENT_PAGES = {
    "/events/{slug}/":                             (  12,   11,   11,   10,   11),
    "/events/{slug}/standings/":                   (  12,   11,   11,   11,   11),
    "/events/{slug}/?q=player&sort=name":          (  14,   13,   13,   13,   13),
    "/events/{slug}/players/1/":                   (  17,   14,   14,   14,   14),
    "/events/{slug}/players/1/tiebreaks/":         (  11,   10,   10,   10,   10),
    "/events/{slug}/matches/":                     (   8,    8,    8,    8,    8),
    "/events/{slug}/matches/?q=player":            (   9,    9,    9,    9,    9),
    "/events/{slug}/stages/":                      (  11,    9,    9,    9,    9),
    "/events/{slug}/pairings/":                    (None,    9,    9,    9,    9),
    "/events/{slug}/bracket/":                     (None, None, None,   10, None),
    "/events/{slug}/cross-table/":                 (None, None,    9, None, None),
    "/events/{slug}/charts/":                      (  14,   13,   13,   13,   13),
    "/events/{slug}/embed/":                       (  13,   11,   11,   11,   11),
    "/events/{slug}/screen/":                      (  17,   20,   20,   20,   19),
    "/events/{slug}/card/{token}/":                (  17,   20,   20,   20,   21),
    "/api/v1/events/{slug}/standings":             (  11,   10,   10,   10,   10),
    "/api/v1/events/{slug}/matches":               (   5,    5,    5,    5,    5),
    "/desk/events/{slug}/":                        (  31,   29,   30,   30,   21),
    "/desk/events/{slug}/players/":                (  10,   10,   10,   10,   10),
    "/desk/events/{slug}/players/1/":              (  22,   19,   19,   19,   19),
    "/desk/events/{slug}/matches/":                (  10,   10,   10,   10,   10),
    "/desk/events/{slug}/rounds/":                 (None,   14,   15,   15,   14),
    "/desk/events/{slug}/rounds/check-in/":        (   9,    9,    9,    9,    9),
    "/desk/events/{slug}/cards/":                  (   6,    6,    6,    6,    6),
    "/desk/events/{slug}/cards/1/":                (   8,    8,    8,    8,    8),
    "/desk/events/{slug}/staff/":                  (   7,    7,    7,    7,    7),
    "/desk/events/{slug}/screen/":                 (   6,    6,    6,    6,    6),
    "/desk/events/{slug}/log/":                    (   7,    7,    7,    7,    7),
    "/desk/events/{slug}/finish/":                 (  13,   15,   15,   15,   15),
    "/desk/events/{slug}/print/art/":              (   8,    8,    8,    8,    8),
    "/desk/events/{slug}/print/badges/":           (   7,    7,    7,    7,    7),
    "/desk/events/{slug}/print/scorecards/":       (   6,    6,    6,    6, None),
    "/desk/events/{slug}/print/standings/":        (  14,   11,   11,   11,   11),
    "/desk/events/{slug}/print/pairings/":         (None,   10,   10,   10,   10),
    "/desk/events/{slug}/print/match-slips/":      (None,   10,   10,   10, None),
    "/desk/events/{slug}/print/table-sheets/":     (None, None, None, None,   12),
    "/desk/events/{slug}/download/matches.csv":    (   7,    7,    7,    7,    7),
}
# fmt: on
SITE_PAGES = {"home": 2, "desk:home": 5, "fighters:list": 5, "play:index": 1, "lab:index": 3}


@pytest.fixture
def owner(client):
    user = OrganizerFactory()
    client.force_login(user)
    return user


def queries_for(client, url):
    """With nothing cached. None if there is no such page."""
    pages.clear()
    forget_standings()
    with CaptureQueriesContext(connection) as queries:
        status = client.get(url).status_code
    assert status in {200, 302, 404, 409}, url
    return len(queries) if status == 200 else None


def busy_event(format, size, owner):
    """Every list in it is about `size` times as long."""
    event = event_of(PLAYERS_A_SIZE * size, format)
    MembershipFactory(event=event, user=owner)
    MembershipFactory.create_batch(size, event=event, role="scorekeeper")
    players = list(event.entries.all())
    for player in players[:size]:
        announce(event=event, text=f"{player.name} to the desk.", by=owner)
        set_player_art(entry=player, content=picture(), name="art.png", by=owner)
    if event.stage.rules.paired:
        play_rounds(event, size)
    else:
        play_challenges(players)
    return find_event(event.slug)


def play_challenges(players):
    first, *others = players
    for other in others:
        enter(first, other, "WW")
    for pending, disputed, on_paper in zip(others[::3], others[1::3], others[2::3], strict=False):
        report(pending, first, "WLW")
        report(first, disputed, "WLW")
        report(disputed, first, "WLW")
        card_lines.add_card_line(player=first, opponent=on_paper, submission=Submission("LL"))


def play_rounds(event, size):
    # Short of the last round, after which the desk also looks for a next stage.
    for _round in range(1 if event.stage.rules.multiplayer else size):
        play_open_matches(event, most=PLAYERS_A_SIZE * size // 2)
        if not event.matches.filter(status="open").exists():
            pair_next(event=event)
    if event.stage.rules.multiplayer:
        return
    matches = list(event.matches.filter(status="open").exclude(seats__entry__badge=1))
    for pending, disputed in zip(matches[:size], matches[size:], strict=False):
        report(*pending.players, "WW")
        report(*disputed.players, "WW")
        report(*reversed(disputed.players), "WW")


@pytest.mark.parametrize(
    ("format", "size"),
    [*((format, 1) for format in FORMATS), *sweep((format, 2) for format in FORMATS)],
)
def test_an_events_pages(client, owner, format, size):
    event = busy_event(format, size, owner)
    parts = {"slug": event.slug, "token": event.entries.get(badge=1).token}

    counts = {page: queries_for(client, page.format(**parts)) for page in EVENT_PAGES}

    assert counts == {page: row[FORMATS.index(format)] for page, row in EVENT_PAGES.items()}


@pytest.mark.parametrize("size", [2, 12])
def test_the_lists_of_events_and_fighters(client, owner, size):
    FighterFactory.create_batch(size)
    for event in EventFactory.create_batch(size):
        MembershipFactory(event=event, user=owner)

    assert {name: queries_for(client, reverse(name)) for name in SITE_PAGES} == SITE_PAGES


def test_a_cached_page_costs_one_query(client, django_assert_num_queries):
    url = event_of(PLAYERS_A_SIZE).get_absolute_url()
    client.get(url)

    with django_assert_num_queries(1):
        client.get(url)


@pytest.mark.parametrize("size", SIZES)
def test_a_report_and_its_confirmation(client, owner, size, django_assert_num_queries):
    event = busy_event("free-for-all", size, owner)
    ada, bo = event.entries.all()[1:3]
    lock = connection.features.has_select_for_update

    def send(player, route, **body):
        headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": route}
        url = f"/api/v1/events/{event.slug}/{route}"
        return client.post(url, body, "application/json", headers=headers).json()

    with django_assert_num_queries(25 + lock):
        match = send(ada, "results", opponent=bo.name, result="WLW")
    with django_assert_num_queries(21 + lock):
        assert send(bo, f"matches/{match['id']}/confirm")["status"] == "confirmed"
