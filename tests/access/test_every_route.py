"""Everybody tries every route once, and these tests read what happened."""

import io
import logging
import re
from types import SimpleNamespace

import pytest
from django.db import transaction

from games.models import GameSeat
from tests.access.routes import ADMITTED, ANYONE, DESK, DOORS, ORGANIZERS, names_in
from tests.access.venue import Venue, every_route
from tests.lived_in import SECRET_PICK
from tournaments.codes import in_groups
from tournaments.models import Entry, Member
from tournaments.paper.sheets import SHEETS

pytestmark = pytest.mark.django_db

ROUTES = dict(every_route())


def callers(admitted):
    """The admin and the co-organizer come only where they might differ from the owner."""
    left_out = {"admin"} if "owner" in admitted or not admitted else set()
    if admitted in (ANYONE, set()) or "scorekeeper" in admitted or "player" in admitted:
        left_out.add("co-organizer")
    return sorted(ANYONE - left_out)


@pytest.fixture(scope="module")
def walk(django_db_setup, django_db_blocker):
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock(), transaction.atomic():
        patch.setattr(handler, "stream", log := io.StringIO())
        # Only the way in is on trial, and what is behind these is slow.
        patch.setattr("tournaments.demo.DEMOS", {})
        patch.setattr("tournaments.demo.SERIES_DEMOS", {})
        patch.setattr("brawlboard.views.server.write_backup", lambda file: file.touch())
        patch.setattr("brawlboard.views.server.salvage", lambda file: file.touch())
        patch.setattr("tournaments.display.views.sharing.files_of", lambda site: {})
        venue = Venue()
        visits = [
            venue.visit(route, ROUTES[route], method, who)
            # The kiosks come first, since a visit ends after an idle minute.
            for route in sorted(ROUTES.keys() & ADMITTED.keys(), key=lambda r: "kiosk_v" not in r)
            for method in ("GET", "POST")
            for who in callers(ADMITTED[route][method])
        ]
        downloads = [
            venue.visit("desk:export", ROUTES["desk:export"], "GET", "scorekeeper", **file)
            for what in ("standings", "matches")
            for file in ({"what": what, "kind": "csv"}, {"what": what, "kind": "json"})
        ]
        sheets = {
            kind: venue.visit("desk:sheet", ROUTES["desk:sheet"], "GET", "scorekeeper", kind=kind)
            for kind in SHEETS
        }
        entries = list(Entry.objects.exclude(pk=venue.elsewhere.pk).select_related("player"))
        members = list(Member.objects.all())
        seats = GameSeat.objects.filter(game__casual=False)
        seat_tokens = list(seats.values_list("token", flat=True))
        transaction.set_rollback(True)
    return SimpleNamespace(
        visits=visits,
        papers=[*downloads, *sheets.values()],
        sheets=sheets,
        log=log.getvalue(),
        entries=entries,
        members=members,
        seat_tokens=seat_tokens,
        staff_tokens=list(venue.tokens.values()),
        links=[values["token"] for values in venue.values.values() if "token" in values],
    )


def keys_of(entries):
    return [k for e in entries for k in (e.token, e.private_code, in_groups(e.private_code))]


def details_of(entries):
    details = ((entry.player.contact, entry.player.full_name) for entry in entries)
    return {each for pair in details for each in pair if each}


def showing(secrets, visits):
    return [visit for visit in visits if any(secret in visit.shown for secret in secrets)]


def test_every_route_has_one_line_in_the_table():
    listed = [name for _get, _post, line in DOORS for name in names_in(line)]

    assert sorted(listed) == sorted(name for name, _parameters in every_route())


def test_each_route_lets_in_exactly_those_that_the_table_names(walk):
    surprises = [v for v in walk.visits if v.let_in != (v.who in ADMITTED[v.route][v.method])]

    assert not surprises, "\n".join(map(repr, surprises))


def test_nothing_breaks_on_an_empty_request(walk):
    assert [visit for visit in walk.visits if visit.status >= 500] == []


def test_neither_looking_nor_being_turned_away_changes_anything(walk):
    writers = [visit for visit in walk.visits if visit.wrote]

    assert writers
    assert [visit for visit in writers if visit.method == "GET" or not visit.let_in] == []


def test_only_organizers_are_shown_somebody_elses_link_code_or_contact(walk):
    others = [entry for entry in walk.entries if entry.name != "Ada"]
    holding = showing([*keys_of(walk.entries), *walk.seat_tokens], walk.visits)
    holding += showing(details_of(walk.entries), walk.visits)

    assert {"owner", "player"} <= {visit.who for visit in holding} <= ORGANIZERS | {"player"}
    assert [v for v in holding if v.who != "player" and "/desk/" not in v.address] == []
    as_player = [visit for visit in walk.visits if visit.who == "player"]
    assert showing([*keys_of(others), *details_of(others)], as_player) == []


def test_a_pass_is_shown_only_to_its_holder_and_organizers_and_is_never_kept(walk):
    holding = showing(keys_of(walk.members), walk.visits)
    at_the_desk = [visit for visit in holding if visit.who != "player"]
    others = keys_of(member for member in walk.members if member.name != "Ada")

    assert {"owner", "player"} <= {visit.who for visit in holding} <= ORGANIZERS | {"player"}
    assert [v for v in at_the_desk if not v.route.startswith("series_desk:")] == []
    assert showing(others, [visit for visit in holding if visit.who == "player"]) == []
    assert [v for v in holding if v.method == "GET" and "no-store" not in v.cache_control] == []
    assert [each for each in keys_of(walk.members) if each in walk.log] == []


def test_nothing_that_holds_a_secret_may_be_cached(walk):
    holding = showing([*keys_of(walk.entries), "csrfmiddlewaretoken"], walk.visits)

    assert holding
    assert [v for v in holding if v.method == "GET" and "no-store" not in v.cache_control] == []


def test_what_a_scorekeeper_can_print_or_download_holds_no_secret(walk):
    assert (walk.sheets["badges"].status, walk.sheets["private-slips"].status) == (200, 403)
    assert showing([*keys_of(walk.entries), *details_of(walk.entries)], walk.papers) == []


def test_a_secret_pick_is_shown_to_nobody_outside_the_desk(walk):
    choices = re.compile(r"<(datalist|select).*?</\1>")  # These list every fighter.
    about_events = [v for v in walk.visits if v.route.startswith(("events:", "card:", "api:"))]
    about_events += [v for v in walk.visits if v.route.startswith("desk:") and v.who not in DESK]

    assert [v for v in about_events if SECRET_PICK in choices.sub("", v.shown)] == []


def test_the_log_holds_no_private_link(walk):
    assert "/card/[hidden]/" in walk.log
    assert [each for each in [*keys_of(walk.entries), *walk.links] if each in walk.log] == []


def test_the_desks_api_is_never_kept_and_no_page_or_log_shows_a_staff_token(walk):
    answered = [v for v in walk.visits if v.address.startswith("/api/v1/desk/")]

    assert {visit.cache_control for visit in answered} == {"private, no-store"}
    assert showing(walk.staff_tokens, walk.visits) == []
    assert [each for each in walk.staff_tokens if each in walk.log] == []
