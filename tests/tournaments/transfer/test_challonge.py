"""Moving in from Challonge."""

import gzip
import json
from collections import Counter
from io import BytesIO
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from brawlboard.core.errors import Refused
from brawlboard.core.limits import MAX_FILE_BYTES
from tests.factories import OrganizerFactory
from tests.sweeps import slow
from tests.tournaments.doings import command, enter, matches, standings
from tests.tournaments.transfer.challonge import Bracket, Made, round_robin
from tournaments.checks.submission import Submission
from tournaments.display.queries.standings import explain_rank
from tournaments.display.queries.top_places import day_of
from tournaments.events.services import reopen_event
from tournaments.models import Event, Member
from tournaments.results.services.rulings import correct_result
from tournaments.rounds.services.pairing import pair_next
from tournaments.series.queries.season import season_json
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import find_event
from tournaments.transfer.challonge.services import import_tournament
from tournaments.transfer.services import export_event, restore_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def real(conformance):
    def read(name):
        content = (conformance.parent / "real" / f"challonge-{name}.json.gz").read_bytes()
        return json.loads(gzip.decompress(content))

    return read


def imported(document, **options):
    content = document if isinstance(document, bytes) else json.dumps(document).encode()
    return import_tournament(file=BytesIO(content), **options).event


def as_recorded(document):
    """Each result as winner, loser and their scores, and each place."""
    people = [each["participant"] for each in document["tournament"]["participants"]]
    names = {each["id"]: each["name"] for each in people}
    results = Counter(
        side_by_side([names[m["player1_id"]], names[m["player2_id"]]], m["scores_csv"])
        for m in (each["match"] for each in document["tournament"]["matches"])
        if m["state"] == "complete"
    )
    return results, {each["name"]: each["final_rank"] for each in people}


def as_held(event):
    played = [m for m in matches(event, "players", "result", "status") if m[2] == "confirmed"]
    return Counter(side_by_side(*each[:2]) for each in played), ranks(event)


def side_by_side(names, score):
    return frozenset(zip(names, score.split("-"), strict=True))


def ranks(event):
    return dict(standings(event, "name", "rank"))


def is_worked_out_here(event):
    return "recorded" not in event.stage.state


def play_on(event, whole):
    """Enters the rest as `whole` had it, which works only if the same players meet."""
    entries = {100 + entry.seed: entry for entry in event.entries.all()}
    done = event.matches.filter(status="confirmed").count()
    for match in whole.matches[done:]:
        enter(entries[match["player1_id"]], entries[match["player2_id"]], match["scores_csv"])


def test_the_real_double_elimination_has_its_81_matches_and_41_places(real):
    document = real("double-elimination-41")
    event = imported(document)

    assert as_held(event) == as_recorded(document)
    assert (as_held(event)[0].total(), len(ranks(event)), event.finished) == (81, 41, True)
    assert is_worked_out_here(event)


def test_the_real_round_robin_has_its_28_matches_in_their_rounds(real):
    document = real("round-robin-8")
    event = imported(document)

    assert as_held(event)[0] == as_recorded(document)[0]
    assert Counter(matches(event, "round")) == {(number,): 4 for number in range(1, 8)}
    assert (event.finished, event.stage.settings["tiebreaks"]) == (False, "round_difference")


def whole_and_in_two_parts(kind, size, **fields):
    whole = Bracket(kind, size, luck=size, **fields)
    recorded = as_recorded(json.loads(whole.content()))
    event = whole.imported()
    assert as_held(event) == recorded
    assert (is_worked_out_here(event), whole.notes) == (True, [])

    half = Bracket(kind, size, luck=size, played=size // 2, state="underway", **fields)
    event = half.imported(slug="half")
    play_on(event, whole)
    assert as_held(event) == recorded


KINDS = [
    ("single", {}),
    ("single", {"hold_third_place_match": True}),
    ("double", {}),
    ("double", {"grand_finals_modifier": "single match", "sequential": True}),
    ("double", {"grand_finals_modifier": "skip"}),
]


@pytest.mark.parametrize(("kind", "fields"), KINDS)
def test_a_bracket_comes_in_finished_or_is_played_on(kind, fields):
    whole_and_in_two_parts(kind, 6, **fields)


@slow
@pytest.mark.parametrize(("kind", "fields"), KINDS)
@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 9, 13, 19])
def test_brackets_of_other_sizes(size, kind, fields):
    whole_and_in_two_parts(kind, size, **fields)


def test_a_bracket_needs_no_links_between_its_matches():
    made = Bracket("double", 7, luck=3)
    made.matches = [{k: v for k, v in each.items() if "prereq" not in k} for each in made.matches]

    assert as_held(made.imported()) == as_recorded(json.loads(made.content()))


def test_a_third_place_that_was_never_played_for_is_shared():
    made = Bracket("single", 4)
    made.fields["hold_third_place_match"] = True
    made.match(0, None, None)

    assert sorted(ranks(made.imported()).values()) == [1, 2, 3, 3]


@pytest.mark.parametrize(
    ("scores", "winner", "more", "result", "status"),
    [
        ("1-0", 1, {}, "1-0", "confirmed"),
        ("4-5", 2, {}, "4-5", "confirmed"),
        ("0-0", 2, {}, "unscored loss", "confirmed"),
        (None, 1, {}, "unscored win", "confirmed"),
        ("0-2", 1, {}, "unscored win", "confirmed"),
        ("1-3,3-0,3-2", 1, {}, "LWW", "confirmed"),
        ("2-2, 0-1,0-0", 2, {}, "TL", "confirmed"),
        ("9000-8000", 1, {}, "W", "confirmed"),
        ("0--1", 1, {}, "forfeit win", "forfeit"),
        ("-1-0", 2, {}, "forfeit loss", "forfeit"),
        ("", 2, {"forfeited": True}, "forfeit loss", "forfeit"),
        ("-1--1", None, {}, "double forfeit", "forfeit"),
        ("1-1", None, {}, "1-1 time", "confirmed"),
    ],
)
def test_the_winner_decides_and_the_score_stands(scores, winner, more, result, status):
    made = Made("round robin", 2)
    made.match(1, 1, 2, winner, scores, **more)

    expected = (result, status, {1: "Ada", 2: "Bo"}.get(winner))
    assert matches(made.imported(), "result", "status", "winner") == [expected]
    assert any("disagrees" in line for line in made.notes) == (scores == "0-2")


def test_nobody_can_report_a_win_without_a_score(ada, bo):
    with pytest.raises(Refused, match="not a finished match"):
        enter(ada, bo, "unscored win")


def test_a_double_round_robin_keeps_each_lap():
    made = round_robin(laps=2, state="underway")
    made.matches[0] |= {"state": "open", "winner_id": None, "scores_csv": ""}
    event = made.imported()

    assert matches(event, "round", "status") == [
        (1, "open"),
        *((n, "confirmed") for n in range(2, 7)),
    ]
    assert enter(*event.entries.all()[:2], "LL").number == 1


def swiss(**fields):
    """Ed has the first bye and Di the second. Bo leaves after that."""
    made = Made("swiss", 5, swiss_rounds=3, tie_breaks=["median buchholz"], **fields)
    made.match(1, 1, 3, 1, "2-0"), made.match(1, 2, 4, 2, "2-1")
    made.match(2, 1, 2, 1, "2-0"), made.match(2, 5, 3, None, "1-1")
    made.people[1]["active"] = False
    return made


def test_a_swiss_has_its_byes_and_drops_and_is_paired_on():
    made = swiss(state="underway")
    made.match(3, None, None)
    event = made.imported()

    assert dict(standings(event, "name", "points")) == {
        "Ada": 6,
        "Ed": 4,
        "Bo": 3,
        "Di": 3,
        "Cy": 1,
    }
    assert pair_next(event=event).round == 3
    third = [set(players) for players, number in matches(event, "players", "round") if number == 3]
    assert third == [{"Ada", "Ed"}, {"Cy", "Di"}]


def test_challonges_places_stand_in_a_season_and_a_restore_until_a_result_changes():
    series = create_series(slug="club")
    event = swiss().ranked(1, 2, 5, 2, 4).imported(series=series)
    theirs = {"Ada": 1, "Bo": 2, "Di": 2, "Ed": 4, "Cy": 5}
    assert ranks(event) == theirs
    assert {row["name"]: row["rank"] for row in season_json(series)["standings"]}["Ed"] == 4
    assert explain_rank(event.entries.get(name="Ed"))[0].steps[0].working.arithmetic == "4"

    export_event(event=event, file=(file := BytesIO()))
    copy = restore_event(file=BytesIO(file.getvalue()), slug="copy").event
    assert as_held(copy) == as_held(event)

    reopen_event(event=copy)
    correct_result(match=copy.matches.first(), submission=Submission("2-1"))
    assert ranks(find_event("copy"))["Ed"] == 2


def with_groups(state):
    made = Made("single elimination", 6, state, group_stages_enabled=True)
    for person in made.people:
        person["group_player_ids"] = [person["id"] + 400]
    for key, group in enumerate([(1, 2, 3), (4, 5, 6)], 1):
        for number, (one, other) in enumerate(combinations(group, 2), 1):
            made.match(number, one + 400, other + 400, one + 400, "2-0", group_id=key)
    return made


def test_groups_and_their_bracket_are_two_stages():
    made = with_groups("complete").ranked(2, 3, 6, 1, 3, 5)
    made.match(1, 1, 5, 1, "2-0"), made.match(1, 4, 2, 4, "2-0"), made.match(2, 1, 4, 4, "1-2")
    event = made.imported()

    assert Counter(matches(event, "stage", "status")) == {(1, "confirmed"): 6, (2, "confirmed"): 3}
    assert ranks(event) == {"Di": 1, "Ada": 2, "Bo": 3, "Ed": 3, "Flo": 5, "Cy": 6}


def test_groups_that_are_over_are_cut_here():
    event = with_groups("group_stages_underway").imported()

    through = pair_next(event=event, by_lot=True).stage.participants
    assert set(through.values_list("entry__name", flat=True)) == {"Ada", "Bo", "Di", "Ed"}


def test_one_that_has_not_started_brings_its_players_and_seeds():
    made = Made("double elimination", 5, "pending")
    made.people[0] |= {"name": "", "display_name": "Zoë", "username": "zoe1"}
    made.people[1] |= {"name": None, "username": "bo99"}
    made.people[2] |= {"name": "Di"}
    made.people[4] |= {"on_waiting_list": True}
    event = made.imported(settings={"wins_needed": 4})

    assert [each.name for each in event.entries.order_by("seed")] == ["Zoë", "bo99", "Di", "Di"]
    assert (event.stage.started, event.stage.settings["wins_needed"]) == (False, 4)
    assert "Left out, since they were in no match: Ed." in made.notes


def test_a_longer_final_stays_longer():
    made = Bracket("single", 4)
    made.matches[-1]["scores_csv"] = made.matches[-1]["scores_csv"].replace("2", "3")
    settings = made.imported().stage.settings

    assert (settings["wins_needed"], settings["final_wins_needed"]) == (2, 3)


@pytest.mark.parametrize(("time", "day"), [(None, ""), ("2019-05-01T12:00:00Z", "1 May 2019")])
def test_an_event_is_dated_by_the_file_and_never_by_the_import(client, desk_of, time, day):
    event = round_robin(completed_at=time).imported()

    assert day_of(event) == day
    certificate = client.get(f"{desk_of(event)}/print/certificate/")
    assert f'<p>{day}<span class="caption">Date' in certificate.text
    for page in (event.get_absolute_url(), event.matches.first().get_absolute_url()):
        assert client.get(page).status_code == 200


def test_a_series_knows_its_members_again_and_orders_events_as_they_were_played():
    series = create_series(slug="club")
    round_robin(completed_at="2019-05-01T20:00:00.000-05:00").imported(series=series)
    earlier = round_robin(4)
    earlier.matches[0]["completed_at"] = "2018-01-31T19:30:00+01:00"
    event = earlier.imported(slug="old", series=series)

    assert matches(event, "time")[0] == ("2018-01-31T18:30:00+00:00",)
    assert matches(find_event("cup"), "time")[0] == ("2019-05-02T01:00:00+00:00",)
    assert [row["events"] for row in season_json(series)["standings"]] == [2, 2, 2, 1]
    assert "in the series already, as cup" in " ".join(earlier.notes)

    earlier.people[1]["name"] = "ada"
    with pytest.raises(Refused, match="who is which member"):
        earlier.imported(slug="twins", series=series)
    assert (Event.objects.count(), Member.objects.count()) == (2, 4)


def changed(made, match=None, person=None, **fields):
    made.fields |= fields
    made.matches[-1] |= match or {}
    made.people[0] |= person or {}
    return made.content()


def with_match(made, *match):
    made.match(*match)
    return made.content()


def without_last(made):
    made.matches.pop()
    return made.content()


REFUSED = {
    'type "free for all"': lambda: changed(round_robin(), tournament_type="free for all"),
    'kind "best of 3"': lambda: changed(Bracket("double", 4), grand_finals_modifier="best of 3"),
    "group stage but none": lambda: changed(round_robin(), group_stages_enabled=True),
    "only as round robins": lambda: without_last(with_groups("underway")),
    "11 laps": lambda: changed(round_robin(), rr_iterations=11),
    "of 244650 matches": lambda: Made("round robin", 700, "pending").content(),
    "does not follow": lambda: with_match(Bracket("single", 8), -1, 1, 2, 1, "2-0"),
    "shape": lambda: changed(Bracket("single", 4), {"player1_prereq_match_id": 1003}),
    "needs a winner": lambda: changed(
        Bracket("single", 2), {"winner_id": None, "scores_csv": "1-1"}
    ),
    "two matches of round 2": lambda: with_match(swiss(), 2, 1, 4, 1, "2-0"),
    'Match 1003 has the score "two-one"': lambda: changed(round_robin(), {"scores_csv": "two-one"}),
    "but no winner": lambda: changed(round_robin(), {"winner_id": None}),
    "who was not in it": lambda: changed(round_robin(), {"winner_id": 101}),
    "the player 9": lambda: changed(round_robin(), {"player1_id": 9}),
    "two different players": lambda: changed(round_robin(), {"player2_id": None}),
    "id 1001 twice": lambda: changed(round_robin(), {"id": 1001}),
    '"completed_at"': lambda: changed(round_robin(), {"completed_at": "Tuesday"}),
    "Participant 101: The name is missing": lambda: changed(round_robin(), person={"name": " "}),
    'no "matches"': lambda: Made("swiss", 4).content(),
    'no "participants"': lambda: b'{"tournament": {"tournament_type": "swiss"}}',
    "It has: data": lambda: b'{"data": {"type": "tournament"}}',
    "list of 2": lambda: b"[{}, {}]",
    "Restore it": lambda: b'{"format": "brawlboard-event"}',
    "cut short": lambda: round_robin().content()[:-9],
    "NaN is not": lambda: changed(round_robin(), person={"seed": float("nan")}),
    "too deep": lambda: b"[" * 100_000,
    "limit is 20 MB": lambda: b" " * (MAX_FILE_BYTES + 1),
    "too many participants": lambda: json.dumps(
        {"tournament": {"participants": [0] * 20_001}}
    ).encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_held_is_refused_by_name(cause):
    with pytest.raises(Refused) as refusal:
        imported(REFUSED[cause]())

    assert cause in str(refusal.value)
    assert not Event.objects.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_have_been_saved_again_in_any_encoding(encoding):
    content = changed(round_robin(), person={"name": "Zoë Müller"}).decode().encode(encoding)

    assert ranks(imported(content))["Zoë Müller"] == 1


def test_the_command_imports_into_a_series_and_restore_points_to_it(tmp_path):
    create_series(slug="club")
    (file := tmp_path / "night.json").write_bytes(round_robin().content())

    reply = command("import", "night", file, "--series", "club", "--json")

    assert (reply["players"], reply["results"], reply["finished"]) == (3, 3, True)
    assert find_event("night").series.slug == "club"
    with pytest.raises(CommandError, match="event import"):
        command("restore", file)


def test_the_desk_imports_once_and_only_into_its_own_series(client):
    client.force_login(owner := OrganizerFactory(), "django.contrib.auth.backends.ModelBackend")
    create_series(slug="theirs"), create_series(slug="mine", owner=owner)
    made = Bracket("double", 3, state="awaiting_review", grand_finals_modifier="skip")
    made.matches[0]["scores_csv"] = "0-0"
    made.people[0]["name"] = "<b>Ada</b>"

    def send(**fields):
        file = SimpleUploadedFile("night.json", made.content())
        return client.post("/desk/challonge/", {"file": file, **fields}, follow=True).text

    assert "valid choice" in send(series="theirs")
    assert all("never finalized" in send(series="mine", key="k") for _click in "12")
    assert "already exists" in send()
    assert (Event.objects.get().series.slug, owner.memberships.get().role) == ("mine", "owner")
    for page in ("", "bracket/", "matches/2/", "players/1/"):
        shown = client.get(f"/events/club-night/{page}")
        assert (shown.status_code, "<b>Ada" in shown.text) == (200, False)
