from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from games.engine import referee_game
from games.models import GameStep
from games.services import moves, seats
from games.services.hints import ask_for_hint
from tests.factories import FighterFactory
from tests.games.dice_table.tables import Table, at_once
from tests.hall import staff_of
from tournaments.checks.submission import Submission
from tournaments.dice_table import services
from tournaments.dice_table.services import (
    call_off,
    challenge_at_table,
    play_match_at_table,
    sit_down,
)
from tournaments.display.queries.standings import event_standings
from tournaments.events.services import create_event, edit_event, finish_event
from tournaments.models import Event, Match, Result, TableGame
from tournaments.paper.services.card_lines import add_card_line
from tournaments.players.services.joining import Applicant, add_player
from tournaments.players.services.roster import change_fighter, drop_player, replace_private_link
from tournaments.results.services.claims import (
    confirm_report,
    dispute_report,
    report_match,
    report_result,
)
from tournaments.results.services.picking import pick_fighter
from tournaments.results.services.rulings import correct_result, enter_result
from tournaments.rounds.services.pairing import pair_next
from tournaments.rounds.services.stages import add_stage

pytestmark = pytest.mark.django_db

SKIRMISH = {"variant": "wargame", "table_size": 2, "squad_size": 1, "width": 1, "depth": 1}


@pytest.fixture(autouse=True)
def _fighters(db):
    """The giant takes the mouse's only die whatever is rolled, and so wins every round."""
    for name, recipe in [("Giant", "M(20)"), ("Mouse", "(4)"), ("Ghost", "")]:
        FighterFactory(name=name, recipe=recipe)


def enter(format="free-for-all", fighters=("Giant", "Mouse"), **settings):
    event = create_event(slug="con", format=format, settings={"wins_needed": 2} | settings)
    return [
        add_player(event=event, applicant=Applicant(name=name, fighter=fighter))
        for name, fighter in zip(("Ada", "Bo", "Cy", "Di"), fighters, strict=False)
    ]


def seated(table_game, *players):
    for player in players:
        sit_down(player=player, code=table_game.game.code)
    return Table(table_game.game.code)


def duel(ada, bo, **options):
    return seated(challenge_at_table(player=ada, opponent=bo, **options), ada, bo)


def step(table):
    now = table.now
    if ask := now.roll_needed:
        table.type(ask.choices[0], token=now.seats[now.game.draft["seat"]].token)
    else:
        seat = now.awaiting[0]
        table.decide(seat, now.kind.bot_decision(now.state, seat, "greedy"))


def play_out(table):
    while not table.now.game.finished:
        step(table)
    return TableGame.objects.get(game__code=table.code).match


def test_own_links_and_server_rolls_need_no_confirming():
    ada, bo = enter(required_check="replay")

    match = play_out(duel(bo, ada))

    assert (match.players, match.result, match.scores) == ([bo, ada], "LL", "0:14 0:14")
    assert (match.status, match.depth) == ("confirmed", "replay")
    assert referee_game(Result.objects.get().record).winner == 1
    with pytest.raises(Conflict):
        dispute_report(match=match, player=bo)


def test_with_real_dice_the_loser_confirms():
    ada, bo = enter(confirmation="trust")

    match = play_out(duel(bo, ada, real_dice=True))

    assert (match.status, match.depth, match.reported_by) == ("pending", "replay", ada)
    match = confirm_report(match=match, player=bo)
    assert (match.status, match.depth) == ("confirmed", "replay")


def test_a_borrowed_seat_leaves_the_result_pending_even_if_its_owner_comes_later():
    ada, bo = enter()
    game = challenge_at_table(player=bo, opponent=ada)
    token = sit_down(player=bo, code=game.game.code)
    seats.share_screen(code=game.game.code, token=token, seat=1)

    table = seated(game, ada)

    assert table.now.held_by(token) == [0]
    match = play_out(table)
    assert (match.status, match.reported_by) == ("pending", bo)


def test_the_last_move_and_the_result_are_saved_together_or_not_at_all(monkeypatch):
    table = duel(*enter())
    monkeypatch.setattr(services, "as_typed", lambda *args, **kwargs: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        play_out(table)

    assert (table.now.state.game.wins, Match.objects.count()) == ((1, 0), 0)
    monkeypatch.undo()
    assert play_out(table).result == "WW"


def test_nobody_sees_a_roll_before_everyone_has_sat_down():
    ada, bo = enter()
    table = seated(challenge_at_table(player=ada, opponent=bo), ada)

    with pytest.raises(Conflict, match="everyone has sat down"):
        step(table)


def test_a_trusted_game_cannot_be_traded_for_a_new_one_once_it_is_rolled():
    ada, bo = enter()
    table = duel(ada, bo)
    step(table)

    with pytest.raises(Conflict, match="must be played out"):
        call_off(player=bo, code=table.code)
    assert duel(bo, ada, real_dice=True).code == table.code


def test_a_game_that_is_called_off_stops_and_makes_room_for_another():
    ada, bo = enter()
    table = duel(ada, bo, real_dice=True)
    step(table)

    call_off(player=bo, code=table.code)

    with pytest.raises(Conflict, match="called off"):
        step(table)
    assert duel(ada, bo).code != table.code


def test_the_desk_can_call_off_a_trusted_game_that_was_abandoned(client):
    ada, bo = enter()
    table = duel(ada, bo)
    step(table)
    client.force_login(staff_of(ada.event))
    page = reverse("desk:player", args=["con", ada.badge])
    assert "do/call-off/" in client.get(page).text

    client.post(f"{page}do/call-off/")

    assert "do/call-off/" not in client.get(page).text
    with pytest.raises(Conflict, match="called off"):
        step(table)
    assert duel(ada, bo).code != table.code


def test_a_game_does_not_swallow_a_like_match_that_was_on_paper_before_it():
    ada, bo = enter()
    add_card_line(player=ada, opponent=bo, submission=Submission("WW"))
    add_card_line(player=bo, opponent=ada, submission=Submission("LL"))
    play_out(duel(ada, bo))

    add_card_line(player=ada, opponent=bo, submission=Submission("LL"))

    assert list(Match.objects.values_list("status", "result")) == [
        ("confirmed", "WW"),
        ("confirmed", "WW"),
        ("pending", "LL"),
    ]


def an_hour_ago():
    return timezone.now() - timedelta(hours=1)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda ada, bo: finish_event(event=ada.event), "is over"),
        (lambda ada, bo: drop_player(entry=bo), "have changed"),
        (lambda ada, bo: change_fighter(entry=bo, fighter="Giant"), "have changed"),
        (lambda ada, bo: Event.objects.update(hand_in_by=an_hour_ago()), "handed in by"),
        (lambda ada, bo: Event.objects.all().delete(), "deleted"),
        (
            lambda ada, bo: enter_result(player=ada, opponent=bo, submission=Submission("LL")),
            "as often as the event allows",
        ),
    ],
)
def test_a_game_stops_when_it_could_no_longer_count(client, change, reason):
    ada, bo = enter(max_meetings=1)
    table = duel(ada, bo)

    polled = client.get(table.url("version", None)).text
    client.get(table.url("watch", None))

    change(ada, bo)

    with pytest.raises(Conflict, match=reason):
        step(table)
    assert client.get(table.url("version", None)).text != polled
    for url in (table.url("watch", None), table.url(token=table.now.seats[0].token)):
        page = client.get(url).text
        assert reason in page
        assert "▶" not in page


def test_replacing_a_private_link_takes_back_its_seat():
    ada, bo = enter()
    table = duel(ada, bo)
    stolen = table.now.seats[0].token

    ada = replace_private_link(entry=ada)
    with pytest.raises(Conflict, match="Ada must sit down again"):
        step(table)
    sit_down(player=ada, code=table.code)

    with pytest.raises(NotAllowed):
        table.now.held_by(stolen)
    assert play_out(table).status == "confirmed"


def test_an_event_game_has_no_hints_bots_invitations_or_strangers(client):
    ada, bo, cy = enter(fighters=("Giant", "Mouse", "Mouse"))
    table = seated(challenge_at_table(player=ada, opponent=bo), ada)
    token, invitation = table.now.seats[0].token, table.now.seats[1].invitation

    with pytest.raises(NotAllowed, match="no hints"):
        ask_for_hint(opened=table.now, token=token, seat=0)
    with pytest.raises(NotAllowed, match="only in casual"):
        seats.seat_bot(code=table.code, token=token, seat=1, bot="greedy")
    with pytest.raises(NotFound):
        sit_down(player=cy, code=table.code)
    assert client.get(table.url("invitation", invitation)).status_code == 404
    page = client.get(table.url(token=token)).text
    assert not any(secret in page for secret in (invitation, ada.token, bo.token))


def test_a_filed_result_cannot_be_taken_back():
    table = duel(*enter(), real_dice=True)
    play_out(table)
    last = table.now.seats[GameStep.objects.last().seat]

    with pytest.raises(Conflict, match="Dispute it"):
        moves.take_back(code=table.code, token=last.token, turn=table.now.game.turn)


@pytest.mark.parametrize(
    ("opponent", "status", "cause"),
    [
        ("Boo", 422, "Did you mean Bo"),
        ("Ada", 422, "named twice"),
        ("#3", 422, "Ghost are not known"),
    ],
)
def test_a_refused_challenge_says_why(client, opponent, status, cause):
    ada, *_others = enter(fighters=("Giant", "Mouse", "Ghost"))
    url = reverse("card:table", args=["con", ada.token])

    response = client.post(url, {"opponent": opponent, "dice": "server"})

    assert (response.status_code, TableGame.objects.count()) == (status, 0)
    assert cause in response.text
    assert client.post(url.replace(ada.token, "x" * 24)).status_code == 404


def paired(format, fighters, **settings):
    """The first match, and its players."""
    event = enter(format, fighters, **settings)[0].event
    pair_next(event=event)
    match = event.matches.filter(status="open").first()
    return match, *match.players


def test_a_bracket_moves_on_as_soon_as_its_games_end():
    first, *_players = paired("single-elimination", ("Giant",) * 2 + ("Mouse",) * 2)

    winners = set()
    for match in first.event.matches.filter(status="open"):
        game = play_match_at_table(player=match.players[1], number=match.number)
        table = seated(game, *match.players)
        while not table.now.game.finished:
            state = table.now.state
            table.decide(
                state.awaiting[0], {"type": "roll" if state.phase == "roll" else "surrender"}
            )
        winners.add(match.players[table.now.state.game.winner])

    assert set(first.event.matches.get(status="open").players) == winners


def test_a_paired_match_is_for_its_own_players_and_only_while_it_is_open():
    match, one, other = paired("swiss", ("Giant", "Mouse") * 2)
    stranger = match.event.entries.exclude(pk__in=[one.pk, other.pk]).first()
    table = seated(play_match_at_table(player=one, number=match.number), one, other)

    with pytest.raises(NotAllowed):
        play_match_at_table(player=stranger, number=match.number)
    enter_result(player=one, opponent=other, submission=Submission("WW"))
    with pytest.raises(Conflict, match="settled another way"):
        step(table)
    with pytest.raises(Conflict, match="not waiting to be played"):
        play_match_at_table(player=one, number=match.number)


def test_players_who_entered_with_no_fighter_name_one_for_the_match(client):
    match, one, other = paired("swiss", ("", ""))
    url = f"{reverse('card:table', args=['con', other.token])}?match={match.number}"

    client.post(url, {"fighter0": "mouse", "fighter1": "Giant", "dice": "server"})
    match = play_out(seated(TableGame.objects.get(), one))

    assert (match.status, match.result) == ("confirmed", "LL")
    assert [seat.fighter_name for seat in match.seats.all()] == ["Mouse", "Giant"]


def test_swiss_6_waits_for_both_picks_and_plays_those():
    match, one, other = paired("swiss-6", ("", ""))
    pick_fighter(match=match, player=one, fighter="Giant")
    with pytest.raises(Conflict, match="first pick a fighter"):
        play_match_at_table(player=other, number=match.number, fighters={0: "Mouse", 1: "Giant"})
    pick_fighter(match=match, player=other, fighter="Mouse")

    game = play_match_at_table(player=other, number=match.number)

    assert play_out(seated(game, one, other)).result == "WW"


@pytest.mark.parametrize(("real_dice", "status"), [(False, "confirmed"), (True, "pending")])
def test_a_table_of_three_plays_the_events_variant_and_counts(real_dice, status):
    rules = {"variant": "predator-prey", "pickpocketing": True, "wins_needed": 1}
    match, *players = paired("tables", ("Giant", "Mouse", ""), **rules)
    named = {seat: "Mouse" for seat, player in enumerate(players) if not player.fighter_name}
    game = play_match_at_table(
        player=players[0], number=match.number, real_dice=real_dice, fighters=named
    )

    match = play_out(seated(game, *players))

    record = match.results.latest("version").record
    assert (match.status, match.depth) == (status, "replay")
    assert (record["variant"], record["options"]) == ("predator-prey", ["pickpocketing"])
    if real_dice:
        confirm_report(match=match, player=next(p for p in players if p != match.reported_by))
    assert event_standings(match.event)[0].entry == players[record["claim"]["winner"]]


def test_a_wargame_counts_with_no_fighters_named(client, catalogue):
    match, one, other = paired("tables", ("", ""), **SKIRMISH)
    url = f"{reverse('card:table', args=['con', one.token])}?match={match.number}"

    seat_url = client.post(url, {"dice": "server"}).url
    match = play_out(seated(TableGame.objects.get(), other))

    assert (match.status, match.depth) == ("confirmed", "replay")
    assert "needs no confirming" in client.get(seat_url).text


def test_a_wargame_with_real_dice_waits_to_be_confirmed_and_is_replayed(client, catalogue):
    match, one, other = paired("tables", ("", ""), **SKIRMISH)
    url = f"{reverse('card:table', args=['con', one.token])}?match={match.number}"
    assert "Real dice" in client.get(url).text
    client.post(url, {"dice": "real"})
    table = seated(TableGame.objects.get(), other)
    while table.now.state.phase != "battle":
        step(table)
    for _seat in range(2):
        table.decide(table.now.awaiting[0], {"type": "agree"})

    match.refresh_from_db()
    assert (match.status, match.depth) == ("pending", "replay")
    page = client.get(f"/events/con/matches/{match.number}/").text
    assert f"{one} picks" in page
    assert 'class="map"' in page


@pytest.mark.parametrize(
    ("fighter", "recipe", "cause"), [("Mouse", "(4)", "banned"), ("Giant", "(30)", "not its own")]
)
def test_a_wargame_drafts_only_what_the_event_admits(fighter, recipe, cause):
    match, one, other = paired("tables", ("", ""), ban="Mouse", **SKIRMISH)
    table = seated(play_match_at_table(player=one, number=match.number), one, other)

    with pytest.raises(Refused, match=cause):
        table.decide(0, {"type": "pick", "fighter": fighter, "recipe": recipe})

    assert table.now.state.draft.picks == ()


def test_a_wargames_record_is_held_to_the_ban_list(catalogue):
    match, one, other = paired("tables", ("", ""), **SKIRMISH)
    match = play_out(seated(play_match_at_table(player=one, number=match.number), one, other))
    record = match.results.get().record
    edit_event(event=match.event, settings={"ban": record["draft"][0]["fighter"]})

    with pytest.raises(Refused, match="ban list"):
        correct_result(match=match, submission=Submission(record=record))


def test_a_cut_is_played_at_the_table_after_the_events_hours():
    ada, bo = enter()
    enter_result(player=ada, opponent=bo, submission=Submission("WW"))
    Event.objects.update(hand_in_by=an_hour_ago())
    add_stage(event=ada.event, format="single-elimination")
    pair_next(event=ada.event)

    final = play_out(seated(play_match_at_table(player=ada, number=2), ada, bo))

    assert final.result == "WWW"


def test_a_swiss_6_result_may_be_a_record_alone():
    match, one, other = paired("swiss-6", ("", ""))
    pick_fighter(match=match, player=one, fighter="Giant")
    pick_fighter(match=match, player=other, fighter="Mouse")
    match = play_out(seated(play_match_at_table(player=one, number=match.number), one, other))
    record = match.results.get().record
    correct_result(match=match, submission=Submission("LL"))

    assert correct_result(match=match, submission=Submission(record=record)).result == "WW"


@pytest.mark.django_db(transaction=True)
def test_two_who_challenge_each_other_at_once_share_a_game_and_it_counts_once():
    ada, bo = enter(wins_needed=1)

    at_once(
        lambda: challenge_at_table(player=ada, opponent=bo),
        lambda: challenge_at_table(player=bo, opponent=ada),
    )
    table = seated(TableGame.objects.get(), ada, bo)
    step(table)
    seat, turn = table.now.awaiting[0], table.now.game.turn

    assert at_once(*[lambda: table.decide(seat, {"type": "surrender"}, turn)] * 4) == 1
    assert Result.objects.count() == 1


def rolled_game(format):
    """A game that may not be called off, with the player who will lose it last."""
    players = enter(format)
    if format == "free-for-all":
        table = duel(*players)
    else:
        pair_next(event=players[0].event)
        table = seated(play_match_at_table(player=players[0], number=1), *players)
    step(table)
    return table, *players


@pytest.mark.parametrize("format", ["free-for-all", "swiss", "single-elimination"])
def test_the_loser_cannot_report_their_way_out_of_a_rolled_game(client, format):
    table, ada, bo = rolled_game(format)

    with pytest.raises(Conflict, match="must be played out"):
        report_result(player=bo, opponent=ada, submission=Submission("WW"))
    form = {"opponent": f"#{ada.badge}", "mark1": "W", "mark2": "W", "key": "k"}
    assert "must be played out" in client.post(f"{bo.card_path}report/", form).text
    with pytest.raises(Conflict, match="fighter is fixed"):
        change_fighter(entry=bo, fighter="Giant", by=bo)

    match = play_out(table)
    assert (match.status, match.players[match.outcome.winner]) == ("confirmed", ada)


def test_a_paper_line_cannot_take_a_rolled_games_match_until_the_desk_calls_it_off():
    _table, ada, bo = rolled_game("swiss")
    with pytest.raises(Conflict, match="must be played out"):
        add_card_line(player=bo, opponent=ada, submission=Submission("WW"))

    services.call_off_at_desk(entry=bo)

    add_card_line(player=bo, opponent=ada, submission=Submission("WW"))
    assert Match.objects.get().status == "pending"


def test_a_paper_line_may_take_any_meeting_but_the_one_that_a_rolled_game_needs():
    ada, bo = enter(max_meetings=2)
    table = duel(ada, bo)
    step(table)

    add_card_line(player=bo, opponent=ada, submission=Submission("WW"))
    with pytest.raises(Conflict, match="must be played out"):
        add_card_line(player=bo, opponent=ada, submission=Submission("WLW"))
    report_result(player=ada, opponent=bo, submission=Submission("LL"))  # Of that earlier match.

    assert play_out(table).number == 2


def test_a_seat_at_a_table_of_three_cannot_report_over_its_rolled_game():
    match, *players = paired("tables", ("Giant", "Mouse", "Mouse"), variant="melee", wins_needed=1)
    step(seated(play_match_at_table(player=players[0], number=match.number), *players))

    with pytest.raises(Conflict, match="must be played out"):
        report_match(match=match, player=players[0], submission=Submission(players[0].name))


def test_a_game_that_may_be_called_off_gives_way_to_a_report():
    match, one, other = paired("swiss", ("Giant", "Mouse"))
    step(seated(play_match_at_table(player=one, number=1, real_dice=True), one, other))

    report_result(player=one, opponent=other, submission=Submission("WW"))

    assert Match.objects.get(pk=match.pk).status == "pending"


def test_a_finished_table_learns_that_its_result_was_confirmed(client):
    ada, bo = enter()
    table = duel(ada, bo, real_dice=True)
    match = play_out(table)
    pending = client.get(table.url("version", None)).text
    assert f'data-state="{pending}"' in client.get(table.url("watch", None)).text

    confirm_report(match=match, player=bo)

    assert client.get(table.url("version", None)).text != pending
    assert "once it is confirmed" not in client.get(table.url("watch", None)).text


@pytest.mark.parametrize("real_dice", [False, True])
def test_marking_a_game_on_the_card_afterwards_asks_whether_it_is_that_game(client, real_dice):
    ada, bo = enter()
    play_out(duel(bo, ada, real_dice=real_dice))
    form = {"opponent": "#2", "mark1": "W", "mark2": "W", "seen_up_to": 1, "key": "k"}

    asked = client.post(f"{ada.card_path}report/", form)
    client.post(f"{ada.card_path}report/", form | {"meeting": "1", "key": "another"})

    assert "Your game against Bo at the dice table" in asked.text
    assert Match.objects.get().depth == "replay"
