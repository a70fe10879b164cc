"""Whatever arrives at the same instant must come out as though it had come one at a time."""

import io
import json
from collections import Counter

import pytest
from django.test import Client

from games.models import GameStep
from tests import lived_in
from tests.factories import FighterFactory, OrganizerFactory
from tests.games.dice_table.tables import Table, power
from tests.hardship.workers import in_processes, in_threads
from tests.tournaments.doings import enter, matches, players_file, report, results_file
from tournaments.api.tokens import make_token
from tournaments.checks.submission import Submission
from tournaments.dice_table.services import challenge_at_table
from tournaments.events.services import create_event
from tournaments.models import Event, Match, Receipt, Result, TableGame
from tournaments.players.services.joining import Applicant, add_player
from tournaments.results.services.rulings import correct_result
from tournaments.rounds.services.pairing import pair_next
from tournaments.transfer.services import export_event, restore_event


@pytest.fixture(params=[in_threads, in_processes], ids=["threads", "processes"])
def at_once(request):
    yield request.param
    for event in Event.objects.all():
        versions = sorted(event.log.values_list("version", flat=True))
        assert versions == list(range(1, event.version + 1)), "A change went unlogged."


def api(player, path, key="", **body):
    address = f"/api/v1/events/{player.event.slug}/{path}"
    headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": key}

    def send():
        response = Client().post(address, body, "application/json", headers=headers)
        return response.status_code, response.json()

    return send


def reporting(player, opponent, result, **more):
    return api(player, "results", opponent=opponent.name, result=result, **more)


def quietly(service, *arguments, **options):
    def run():
        service(*arguments, **options)
        return "done"

    return run


def statuses(answers):
    return Counter(status for status, _body in answers)


def bracket():
    event = create_event(slug="cup", format="single-elimination", settings={"wins_needed": 2})
    players_file(event, "name,seed\nAda,1\nBo,2\nCy,3\nDi,4\n")
    pair_next(event=event)
    return event, *event.entries.all()


def test_matching_reports_make_one_confirmed_match(at_once, players):
    ada, bo = players

    answers = at_once(reporting(ada, bo, "WLW"), reporting(bo, ada, "LWL"))

    assert statuses(answers) == {200: 1, 201: 1}
    assert matches(ada.event, "status", "winner") == [("confirmed", "Ada")]


def test_matching_reports_in_both_semi_finals_advance_each_winner_once(at_once):
    event, ada, bo, cy, di = bracket()

    answers = at_once(
        reporting(ada, di, "WW"),
        reporting(di, ada, "LL"),
        reporting(cy, bo, "WLW"),
        reporting(bo, cy, "LWL"),
    )

    assert statuses(answers) == {200: 2, 201: 2}
    assert [status for (status,) in matches(event, "status")] == ["confirmed", "confirmed", "open"]
    assert event.matches.last().players == [ada, cy]
    assert Result.objects.filter(status="confirmed").count() == 2


def test_one_idempotency_key_records_once_and_gives_everyone_the_first_answer(at_once, players):
    answers = at_once(*[reporting(*players, "WW", key="tap")] * 4)

    assert answers == [(201, answers[0][1])] * 4
    assert (Match.objects.count(), Receipt.objects.count()) == (1, 1)


def test_the_meeting_cap_holds_against_phones_the_desk_and_a_file(at_once, players):
    ada, bo = players
    enter(ada, bo, "WW")

    answers = at_once(
        quietly(report, ada, bo, "WW", new_meeting=True),
        quietly(report, bo, ada, "WW", new_meeting=True),
        quietly(enter, ada, bo, "WLW"),
        quietly(enter, bo, ada, "WLW"),
        quietly(results_file, ada.event, "player,opponent,result\nAda,Bo,LWW\n"),
    )

    # The desk and the file settle a report that came before them, and so may need no match.
    assert set(answers) <= {"done", "refused"}
    assert list(Match.objects.values_list("number", flat=True)) == [1, 2, 3]


def test_confirming_many_times_confirms_once(at_once, players):
    ada, bo = players
    report(ada, bo, "WW")

    assert statuses(at_once(*[api(bo, "matches/1/confirm")] * 3)) == {200: 3}
    assert list(Result.objects.values_list("status", flat=True)) == ["pending", "confirmed"]


def test_of_two_corrections_to_one_version_the_second_is_told_to_look_again(at_once):
    event, ada, _bo, _cy, di = bracket()
    match = enter(ada, di, "WW")
    results = ["LL", "WLW"]

    answers = at_once(
        *(
            quietly(correct_result, match=match, submission=Submission(each), seen_version=1)
            for each in results
        )
    )

    assert sorted(answers) == ["done", "refused"]
    kept = results[answers.index("done")]
    assert list(match.results.values_list("result", flat=True)) == ["WW", kept]
    assert event.matches.last().players[0] == (di if kept == "LL" else ada)


def test_a_correction_and_the_next_match_never_both_get_through(at_once):
    event, ada, bo, cy, di = bracket()
    semi_final = enter(ada, di, "WW")
    enter(bo, cy, "WW")

    answers = at_once(
        quietly(correct_result, match=semi_final, submission=Submission("LL")),
        quietly(enter, ada, bo, "WW"),
    )

    final = event.matches.last()
    assert (answers, final.players, final.status) in [
        (["done", "refused"], [di, bo], "open"),
        (["refused", "done"], [ada, bo], "confirmed"),
    ]


def test_pair_pressed_three_times_makes_one_round(at_once):
    event = create_event(slug="cup", format="swiss", settings={"wins_needed": 2})
    players_file(event, "name\nAda\nBo\nCy\nDi\n")

    for rounds in ([1, 1], [1, 1, 2, 2]):
        assert Counter(at_once(*[quietly(pair_next, event=event)] * 3)) == {"done": 1, "refused": 2}
        assert list(event.matches.values_list("round", flat=True)) == rounds
        lived_in.play_open_matches(event)


def test_a_move_sent_three_times_is_rolled_once(at_once):
    table = Table.lay("(4) (20)", "(6) (8)").rolled(1, 7, 3, 8)

    answers = at_once(*[quietly(table.decide, 0, power(1, 0), turn=1)] * 3)

    assert (Counter(answers), GameStep.objects.count()) == ({"done": 1, "refused": 2}, 2)


def test_two_players_who_challenge_each_other_get_one_table(at_once, players):
    ada, bo = players

    answers = at_once(
        quietly(challenge_at_table, player=ada, opponent=bo),
        quietly(challenge_at_table, player=bo, opponent=ada),
    )

    assert (answers, TableGame.objects.count()) == (["done", "done"], 1)


def test_players_who_arrive_together_get_a_badge_each(at_once, players):
    event, applicant = players[0].event, Applicant(name="Sam", fighter=FighterFactory().name)

    at_once(*[quietly(add_player, event=event, applicant=applicant)] * 3)

    assert list(event.entries.values_list("badge", flat=True)) == [1, 2, 3, 4, 5]


def test_an_export_taken_while_results_arrive_is_whole(at_once, players):
    ada, bo = players

    def export():
        export_event(event=ada.event, file=(file := io.BytesIO()))
        return file.getvalue()

    content, *_others = at_once(export, *[quietly(enter, ada, bo, "WW")] * 3)

    copy = restore_event(file=io.BytesIO(content), slug="copy").event
    assert copy.matches.count() == copy.log.count() == json.loads(content)["event"]["version"]


def test_a_scripts_key_sent_twice_at_once_adds_one_player(at_once):
    owner = OrganizerFactory()
    event = create_event(slug="cup", format="swiss", owner=owner)
    token = make_token(user=owner, name="Bot")
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "one"}

    def send():
        address = "/api/v1/desk/events/cup/players"
        response = Client().post(address, {"name": "Ada"}, "application/json", headers=headers)
        return response.status_code, response.json()["badge"]

    assert list(at_once(send, send)) == [(201, 1)] * 2
    assert event.entries.count() == 1
