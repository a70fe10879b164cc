from collections import Counter
from functools import partial
from random import Random

import pytest
from django.core.management import CommandError
from django.urls import reverse

from brawlboard.core.errors import Conflict, Refused
from tests.sweeps import sweep
from tests.tournaments.doings import enter, go_ahead, report
from tests.tournaments.hall import PairedHall
from tournaments.display.queries.charts import results_by_fighter
from tournaments.models import Seat
from tournaments.players.services.roster import change_fighter
from tournaments.results.services.picking import pick_fighter

pytestmark = pytest.mark.usefixtures("catalogue")

BEYOND_AVIS_AND_HAMMER = "200:1 -"


def shown():
    return sorted(Seat.objects.exclude(fighter_name="").values_list("fighter_name", flat=True))


def test_picks_are_secret_and_may_change_until_both_are_in(new_desk):
    desk = new_desk("swiss-6", "AB")
    desk.run("pick", 1, "A", "Bauer")
    desk.run("pick", 1, "A", "avis")
    assert shown() == []
    desk.run("pick", 1, "B", "Hammer")
    assert shown() == ["Avis", "Hammer"]
    with pytest.raises(CommandError, match="A picked Avis"):
        desk.run("pick", 1, "A", "Bauer")
    with pytest.raises(CommandError, match="B picked Hammer"):
        desk.results("A,B,WW,Avis,Stark")


def test_a_repeat_is_refused_once_too_few_matches_would_remain(new_desk):
    desk = new_desk("swiss-6", "ABCD", distinct_fighters=2)
    desk.results("A,B,WW,Avis,Avis", "A,C,WW,Avis,Avis")
    with pytest.raises(CommandError, match="A has already used Avis"):
        desk.results("D,A,WW,Avis,Avis")
    desk.results("D,A,WW,Avis,Hammer")
    assert desk.standings["A"]["matches_won"] == 2


def test_with_too_few_matches_every_pick_differs_and_the_organizer_is_told(new_desk):
    desk = new_desk("swiss-6", "ABC", pair=False)
    assert "every pick must be a different fighter" in desk.run("pair")["cautions"][0]
    with pytest.raises(CommandError, match="already used Avis"):
        desk.results("A,B,WW,Avis,Hammer", "A,C,WW,Avis,Hammer")


def test_swiss_rounds_still_to_be_paired_count_as_matches_to_come(new_desk):
    desk = new_desk("swiss-6", "ABCD", pairing="swiss", rounds=3, distinct_fighters=2)

    def everyone_plays_avis():
        desk.results(*(",".join([*m["players"], "WW,Avis,Avis"]) for m in desk.matches("open")))

    for _round in range(2):
        everyone_plays_avis()
        desk.run("pair")
    with pytest.raises(CommandError, match="already used Avis"):
        everyone_plays_avis()
    assert max(row["points"] for row in desk.standings.values()) == 6


def test_a_pick_must_be_admitted_and_be_for_ones_own_match(new_desk):
    desk = new_desk("swiss-6", "ABC", ban="Avis")
    first = desk.matches()[0]
    with pytest.raises(CommandError, match="banned"):
        desk.run("pick", first["id"], first["players"][0], "Avis")
    with pytest.raises(CommandError, match="not one of yours"):
        desk.run("pick", first["id"], *set("ABC") - set(first["players"]), "Hammer")


@pytest.mark.parametrize("confirmed_by", ["opponent", "desk"])
def test_a_report_does_not_uncover_the_other_pick_until_it_counts(new_desk, confirmed_by):
    desk = new_desk("swiss-6", "AB")
    desk.run("pick", 1, "A", "Avis")

    report(desk.entry("B"), desk.entry("A"), "WW")
    assert shown() == []

    if confirmed_by == "desk":
        desk.run("confirm-all")
    else:
        report(desk.entry("A"), desk.entry("B"), "LL")
    assert shown() == ["Avis"]


def test_a_pick_for_a_later_match_stays_in_view(client, catalogue, new_desk):
    desk = new_desk("swiss-6", ["Ada", "Bo", "Cy", "Di"])
    first, *_, last = (match["id"] for match in desk.matches() if "Ada" in match["players"])

    for number, fighter, is_unfolded in ((first, "Avis", False), (last, "Kith", True)):
        address = f"{desk.entry('Ada').card_path}matches/{number}/pick/"
        page = client.post(address, {"fighter": fighter}, follow=True).text
        assert ("open><summary>Your later matches" in page) is is_unfolded


def test_finishing_names_whoever_has_not_shown_their_fighters_until_the_desk_fills_them_in(
    new_desk,
):
    desk = new_desk("swiss-6", "ABC")
    desk.results("A,B,WW,Avis,Avis", "A,C,WW,,Avis", "B,C,WW,Kith,Kith")
    [unnamed] = (each["id"] for each in desk.matches() if set(each["players"]) == {"A", "C"})
    [caution] = desk.run("finish")["cautions"]
    assert caution.endswith(f"enough different ones: {desk.entry('A')}")

    desk.run("reopen")
    match, player = desk.event.matches.get(number=unnamed), desk.entry("A")
    with pytest.raises(Conflict, match="no longer open"):
        pick_fighter(match=match, player=player, fighter="Kith", by=player)
    with pytest.raises(CommandError, match="already used Avis"):
        desk.run("pick", unnamed, "A", "Avis")
    desk.run("pick", unnamed, "A", "Kith")
    assert desk.run("finish")["cautions"] == []


def test_a_players_scores_wait_for_both_picks_and_are_then_checked_against_them(new_desk):
    desk = new_desk("swiss-6", "AB")
    one, other = desk.entry("A"), desk.entry("B")
    desk.run("pick", 1, "B", "Hammer")
    with pytest.raises(Conflict, match="both picks are not in"):
        report(one, other, "WW", scores=BEYOND_AVIS_AND_HAMMER, player_fighter="Avis")

    desk.run("pick", 1, "A", "Avis")
    with pytest.raises(Refused, match="Round 1"):
        report(one, other, "WW", scores=BEYOND_AVIS_AND_HAMMER)
    assert report(one, other, "WW", scores="70:20 -").depth == "scores"


def test_the_desks_scores_are_checked_once_it_names_the_fighters_and_not_against_their_own(
    new_desk,
):
    desk = new_desk("swiss-6", "AB")
    change_fighter(entry=desk.entry("A"), fighter="Avis")
    change_fighter(entry=desk.entry("B"), fighter="Hammer")
    match = enter(desk.entry("A"), desk.entry("B"), "WW", scores=BEYOND_AVIS_AND_HAMMER)
    assert match.depth == "sequence"

    desk.run("pick", 1, "A", "Avis")
    with pytest.raises(CommandError, match="Round 1"):
        desk.run("pick", 1, "B", "Hammer")
    assert shown() == ["Avis"]


def number_of(desk, players):
    return next(each["id"] for each in desk.matches() if set(each["players"]) == set(players))


def versions(desk, number=1):
    return list(desk.event.matches.get(number=number).results.values_list("result", "picks"))


def test_the_match_page_corrects_swapped_fighters_as_a_new_version(client, desk_of, new_desk):
    desk = new_desk("swiss-6", "AB")
    desk.results("A,B,WW,Hammer,Avis")
    desk.run("settings", "--set=ban=Hammer")
    address = f"{desk_of(desk.event)}/matches/1/"
    assert 'name="player_fighter" value="Hammer"' in client.get(address).text

    swapped = {"player_fighter": "avis", "opponent_fighter": "Hammer", "seen_version": 1}
    page = client.post(address, swapped, follow=True).text
    assert versions(desk) == [("WW", ["Hammer", "Avis"]), ("WW", ["Avis", "Hammer"])]
    assert 'Hammer <span class="muted">v</span> Avis' in page
    assert "Somebody changed" in client.post(address, swapped | {"player_fighter": "Kith"}).text
    assert shown() == ["Avis", "Hammer"]


def test_corrected_fighters_are_held_against_the_scores(new_desk):
    desk = new_desk("swiss-6", "AB")
    desk.run("correct", 1, "WW", "--scores", BEYOND_AVIS_AND_HAMMER)
    fighters = ("--player-fighter=Avis", "--opponent-fighter=Hammer")
    with pytest.raises(CommandError, match="Round 1"):
        desk.run("correct", 1, "", *fighters)
    assert desk.run("correct", 1, "WW", *fighters)["scores"] is None
    assert shown() == ["Avis", "Hammer"]


def test_a_correction_that_makes_a_repeat_warns_and_finishing_lists_the_player(new_desk):
    desk = new_desk("swiss-6", "ABC")
    forfeited = number_of(desk, "AB")
    desk.run("pick", forfeited, "A", "Avis")
    desk.results("A,B,forfeit win", "A,C,WW,Avis,Kith")
    [warning] = desk.run("correct", forfeited, "WW")["consequences"]
    assert warning.startswith("A has Avis in more than one match")
    assert f"too few different ones: {desk.entry('A')}" in " ".join(desk.run("finish")["cautions"])


def test_a_result_with_no_pick_shows_no_fighter_and_the_card_asks(client, new_desk):
    desk = new_desk("swiss-6", "AB", confirmation="trust")
    change_fighter(entry=desk.entry("A"), fighter="Hammer")
    report(desk.entry("A"), desk.entry("B"), "WW")
    change_fighter(entry=desk.entry("A"), fighter="Bauer")
    assert shown() == results_by_fighter(desk.event) == []
    assert "Bauer" not in client.get("/events/cup/matches/1/").text

    card = desk.entry("A").card_path
    assert "Which fighter did you use against <bdi>B</bdi>?" in client.get(card).text
    page = client.post(f"{card}matches/1/pick/", {"fighter": "Avis"}, follow=True).text
    assert "Which fighter" not in page
    assert versions(desk) == [("WW", None), ("WW", ["Avis", ""])]
    assert desk.matches()[0]["status"] == "confirmed"
    assert client.post(f"{card}matches/1/pick/", {"fighter": "Kith"}).status_code == 409


@pytest.mark.parametrize("pairing", ["round-robin", "swiss"])
def test_picks_outlast_a_drop_that_is_taken_back(new_desk, pairing):
    desk = new_desk("swiss-6", "AB", pairing=pairing)
    desk.run("pick", 1, "A", "Avis")
    desk.run("pick", 1, "B", "Hammer")
    desk.run("drop", "A")
    desk.run("reinstate", "A")
    assert [(each["status"], each["table"]) for each in desk.matches()] == [("open", 1)]
    assert shown() == ["Avis", "Hammer"]


@pytest.mark.parametrize("page", ["desk:table_result", "desk:match"])
def test_the_desk_is_asked_before_it_types_over_a_secret_pick(client, desk_of, new_desk, page):
    desk = new_desk("swiss-6", "AB")
    desk.run("pick", 1, "A", "Bauer")
    desk_of(desk.event)
    address = reverse(page, args=["cup", 1] if page == "desk:match" else ["cup"])
    row = {"number": 1, "player": 1, "opponent": 2, "seen_version": 0, "result": "WW"}
    asked = client.post(address, row | {"player_fighter": "Avis"})
    assert "Avis replaces another fighter that A picked in secret." in asked.text
    assert "Bauer" not in asked.text
    assert shown() == []
    go_ahead(client, asked)
    assert shown() == ["Avis"]


@pytest.mark.parametrize("seed", sweep(range(16)))
def test_with_picks_required_no_result_but_a_forfeit_lacks_a_fighter(seed):
    chance, fighters = Random(seed), ["Avis", "Bauer", "Hammer"]
    pairing = chance.choice([{"pairing": "round-robin"}, {"pairing": "swiss", "rounds": 3}])
    hall = PairedHall("swiss-6", "ABCD", require_picks=True, distinct_fighters=1, **pairing)
    taken = Counter()

    while match := hall.event.matches.filter(status="open").first():
        mine, theirs = chance.sample(list(match.seats.all()), 2)
        player, opponent = mine.entry, theirs.entry
        own, other = (seat.pick or chance.choice(["", *fighters]) for seat in (mine, theirs))
        way = chance.choices(["pick", "desk", "phone", "paper", "forfeit"], [3, 3, 3, 3, 1])[0]
        if way == "pick":
            pick_fighter(match=match, player=player, fighter=own or "Avis", by=player)
            continue
        named = {"player_fighter": own, "opponent_fighter": other}
        send, is_taken = {
            "desk": (partial(enter, player, opponent, "WW", **named), own and other),
            # A player speaks for their own fighter alone.
            "phone": (partial(report, player, opponent, "WW", **named), own and theirs.pick),
            "paper": (partial(hall.line, f"{player.name} {opponent.name} WW"), None),
            "forfeit": (partial(enter, player, opponent, "forfeit win"), True),
        }[way]
        if is_taken or (mine.pick and theirs.pick):
            send()
            taken[way] += 1
        else:
            before = list(Seat.objects.order_by("pk").values())
            with pytest.raises(Refused, match="until both fighters are named"):
                send()
            assert list(Seat.objects.order_by("pk").values()) == before
        played = Seat.objects.exclude(match__result="").exclude(match__status="forfeit")
        assert all(seat.pick for seat in played)

    assert taken.total() == hall.event.matches.count() > 0
