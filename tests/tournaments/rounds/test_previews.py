"""A preview of any start or cut is the desk's alone, and is published as it was shown."""

import re

import pytest
from django.core.cache import cache
from django.core.management import CommandError

from brawlboard.core.errors import Refused
from tests.sweeps import slow
from tests.tournaments.transfer.files import exported, restored
from tournaments.formats import FORMATS
from tournaments.players.services.roster import remove_player
from tournaments.rounds.drafts import Draft, drafted_stage
from tournaments.rounds.services.stages import start_stage
from tournaments.scorecard.news import card_versions

PAIRED = [key for key, rules in FORMATS.items() if rules.paired]


def mostly_slow(kinds, quick):
    return [kind if kind == quick else pytest.param(kind, marks=slow) for kind in kinds]


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text.replace("&nbsp;", " ")).split())


def outside_view(client, desk):
    """What the public and a player have, and what would make a phone ask again."""
    cache.clear()
    ada = desk.entry("A")
    pages = ["/events/cup/", "/events/cup/pairings/", "/api/v1/events/cup", ada.card_path]
    seen = [words(client.get(page)) for page in pages]
    stages = [(each.started, each.participants.count()) for each in desk.event.stages.all()]
    return seen, stages, desk.matches(), desk.event.stamp, card_versions("cup", {ada.token})


def shown(reply):
    return sorted((row["table"] or 0, row["players"]) for row in reply["preview"])


def made(desk, stage=1):
    matches = desk.matches("open", stage=stage) + desk.matches("bye", stage=stage)
    return sorted((match["table"] or 0, match["players"]) for match in matches)


def order(reply):
    return "".join(row["name"] for row in reply["seeds"])


def at_the_cut(new_desk, kind="single-elimination", *more):
    desk = new_desk("round-robin", "ABCDE")
    desk.play_open()
    desk.run("add-stage", f"--format={kind}", "--cut=4", *more)
    return desk


@pytest.mark.parametrize("kind", mostly_slow(PAIRED, "swiss"))
def test_a_previewed_start_shows_nobody_anything_and_is_published_as_shown(client, new_desk, kind):
    desk = new_desk(kind, "ABCDE", pair=False, round_minutes=30)
    before = outside_view(client, desk)
    desk.run("pair", "--preview")
    preview = desk.run("swap", "A", "B") if "elimination" in kind else desk.run("pair", "--preview")
    assert outside_view(client, desk) == before
    desk.run("pair")
    assert made(desk) == shown(preview) != []
    assert desk.event.stage.seconds_left


@pytest.mark.parametrize("kind", mostly_slow(FORMATS, "single-elimination"))
def test_a_previewed_cut_is_not_made_until_it_is_published(client, new_desk, kind):
    desk = at_the_cut(new_desk, kind)
    before = outside_view(client, desk)
    preview = desk.run("pair", "--preview")
    assert order(preview) == "ABCD"
    assert outside_view(client, desk) == before
    desk.run("pair", "--as-previewed")
    assert desk.event.stage.number == 2
    assert made(desk, 2) == shown(preview)


@slow
def test_a_later_round_tells_no_card_until_it_is_published(client, new_desk):
    desk = new_desk("swiss", "ABCD")
    desk.play_open()
    before = outside_view(client, desk)
    desk.run("pair", "--preview")
    desk.run("unpair")
    assert outside_view(client, desk) == before


@pytest.mark.parametrize(
    ("kind", "settings"), [("single-elimination", {}), ("swiss", {"first_round": "seeded"})]
)
def test_seeds_are_changed_in_the_preview_and_not_on_the_roster(new_desk, kind, settings):
    desk = new_desk(kind, "ABCD", pair=False, **settings)
    first = desk.run("pair", "--preview")
    preview = desk.run("reseed", "D", 1)
    assert order(preview) == "DABC"
    assert desk.entry("D").seed == 4
    desk.run("pair")
    assert made(desk) == shown(preview) != shown(first)


def test_a_seed_that_cannot_be_given_is_refused(new_desk):
    desk = at_the_cut(new_desk)
    with pytest.raises(CommandError, match="No round is waiting"):
        desk.run("reseed", "A", 2)
    desk.run("pair", "--preview")
    for name, seed, why in [("A", 5, "from 1 to 4"), ("A", 0, "from 1"), ("E", 1, "not in this")]:
        with pytest.raises(CommandError, match=why):
            desk.run("reseed", name, seed)
    random = new_desk("swiss", "ABCD", slug="other", pair=False)
    random.run("pair", "--preview")
    with pytest.raises(CommandError, match="Seeds have no say"):
        random.run("reseed", "A", 2)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda desk: desk.add("X"), "Now playing: X."),
        (lambda desk: desk.run("drop", "B"), "No longer playing: B."),
        (lambda desk: remove_player(entry=desk.entry("B")), "No longer playing: #2."),
        (lambda desk: desk.run("settings", "--set=third_place=true"), "The settings have changed."),
    ],
)
def test_a_stale_start_is_refused_with_what_changed(client, desk_of, new_desk, change, told):
    desk = new_desk("single-elimination", "ABCD", pair=False)
    desk.run("pair", "--preview")
    change(desk)
    with pytest.raises(CommandError, match=told):
        desk.run("pair", "--as-previewed")
    assert told in words(client.get(f"{desk_of(desk.event)}/rounds/"))
    assert not desk.event.stage.started
    assert told in desk.run("pair")["cautions"][0]  # As scripts for 1.0.0 expect, it pairs again.


@pytest.mark.parametrize("is_cut", [True, False])
def test_a_result_overtakes_a_cut_or_a_round(new_desk, is_cut):
    desk = at_the_cut(new_desk) if is_cut else new_desk("swiss", "ABCD")
    if not is_cut:
        desk.play_open()
    desk.run("pair", "--preview")
    desk.run("correct", 2, "LWL")
    with pytest.raises(CommandError, match=r"A result has changed, in match 2\. Pair it again"):
        desk.run("pair", "--as-previewed")


@slow
def test_an_arrival_does_not_cost_the_desk_its_seeds_but_a_result_does(new_desk):
    desk = new_desk("round-robin", "ABCD", slug="other", pair=False)
    desk.run("pair", "--preview")
    desk.run("reseed", "D", 1)
    desk.add("X")
    assert order(desk.run("pair", "--preview")) == "DABCX"

    desk = at_the_cut(new_desk)
    desk.run("pair", "--preview")
    desk.run("reseed", "D", 1)
    desk.run("correct", 1, "WLW")
    again = desk.run("pair", "--preview")
    assert order(again)[0] == "A"
    assert "were not kept" in again["cautions"][-1]


def test_a_tie_is_decided_once_for_the_preview_and_can_be_decided_otherwise(new_desk):
    desk = new_desk("round-robin", "ABCD")
    desk.results("A,B,WW", "A,C,WW", "A,D,WW", "B,C,WW", "C,D,WW", "D,B,WW")
    desk.run("add-stage", "--format=swiss", "--cut=2")
    assert order(desk.run("pair", "--preview", "--through", "C")) == "AC"
    assert order(desk.run("pair", "--preview", "--through", "D")) == "AD"
    desk.run("pair")
    assert made(desk, 2) == [(1, ["A", "D"])]


def test_a_previewed_cut_is_discarded_alone_and_gives_way_to_another_round(new_desk):
    desk = new_desk("swiss", "ABCD", rounds=1)
    desk.play_open()
    desk.run("add-stage", "--format=single-elimination")
    desk.run("pair", "--preview")
    desk.run("unpair")
    assert (len(desk.matches("confirmed")), drafted_stage(desk.event)) == (2, None)
    desk.run("pair", "--preview")
    desk.run("settings", "--set=rounds=2")
    assert drafted_stage(desk.event) is None
    assert desk.run("pair")["round"] == 2


@slow
def test_the_desk_previews_a_cut_from_a_free_for_all(client, desk_of, new_desk, catalogue):
    desk = new_desk("free-for-all", "", pair=False)
    desk.load("import-players", "name,fighter", ["A,Avis", "B,Hammer", "C,Bauer"])
    desk.results("A,B,WW", "B,C,WW")
    desk.run("add-stage", "--format=single-elimination", "--cut=2")
    rounds = f"{desk_of(desk.event)}/rounds/"

    def post(page, **data):
        return words(client.post(rounds + page, data, follow=True))

    def seen():
        return Draft.of(drafted_stage(desk.event)).digest

    assert "A (1) v B (2)" in post("stages/cut/", preview="", seen_version=desk.event.version)
    assert "waiting to be published" in words(client.get(f"{rounds}stages/"))
    old = seen()
    assert "B (1) v A (2)" in post("reseed/", player=2, seed=1, seen=old)
    assert "Somebody else has changed" in post("publish/", seen=old)
    desk.load("import-players", "name,fighter", ["D,Avis"])  # The cut would have shut them out.
    assert "Now playing: D. Pair it again." in post("publish/", seen=seen())
    assert "B (1) v A (2)" in post("stages/cut/", seen_version=desk.event.version)
    assert "Started stage 2." in post("publish/", seen=seen())
    assert made(desk, 2) == [(1, ["B", "A"])]


def test_start_play_starts_only_the_players_that_the_page_listed(client, desk_of, new_desk):
    desk = new_desk("round-robin", "ABC", pair=False)
    rounds = f"{desk_of(desk.event)}/rounds/"
    seeds = re.search(r'name="seeds" value="([\d ]+)"', client.get(rounds).text)[1]
    desk.add("X")
    page = client.post(f"{rounds}pair/", {"seeds": seeds}, follow=True)
    assert "Now playing: X. Nothing was started." in words(page)
    client.post(f"{rounds}pair/", {"seeds": f"{seeds} 4"})
    assert len(desk.matches("open")) == 6


@slow
def test_the_first_round_after_a_cut_is_paired_by_hand_at_the_desk(client, desk_of, new_desk):
    desk = at_the_cut(new_desk, "swiss")
    desk.run("pair", "--preview")
    given = {"pairings": "A v D\nB v C", "round": 1}
    client.post(f"{desk_of(desk.event)}/rounds/by-hand/", given)
    assert desk.event.stage.number == 1
    desk.run("pair")
    assert made(desk, 2) == [(1, ["A", "D"]), (2, ["B", "C"])]


def test_a_start_that_1_0_made_for_a_preview_is_published_or_taken_back(new_desk):
    for slug, command in (("kept", "pair"), ("undone", "unpair")):
        desk = new_desk("swiss", "ABCD", slug=slug, pair=False)
        preview = desk.run("pair", "--preview")
        stage = desk.event.stage
        start_stage(stage, stage.draft["seeds"], by=None)
        stage.draft = {key: stage.draft[key] for key in ("fixtures", "basis")}
        stage.save()
        desk.run(command)
        is_kept = command == "pair"
        assert (desk.event.stage.started, made(desk)) == (is_kept, shown(preview) * is_kept)


@slow
def test_a_previewed_cut_survives_an_export(new_desk):
    desk = at_the_cut(new_desk)
    desk.run("pair", "--preview")
    preview = desk.run("reseed", "C", 1)
    desk.slug = restored(exported(desk.event), slug="copy").slug
    desk.run("pair", "--as-previewed")
    assert made(desk, 2) == shown(preview)

    desk.run("unpair")
    desk.run("pair", "--preview")
    stage = drafted_stage(desk.event)
    stage.draft["seeds"].append(99)
    stage.save()
    with pytest.raises(Refused, match="does not say who starts"):
        restored(exported(desk.event), slug="damaged")


@slow
@pytest.mark.parametrize("kind", PAIRED)
def test_what_is_shown_is_what_is_made_at_every_size(new_desk, kind):
    for size in range(3, 18):
        desk = new_desk(kind, [f"P{n}" for n in range(size)], slug=f"cup{size}", pair=False)
        preview = desk.run("pair", "--preview")
        desk.run("pair", "--as-previewed")
        assert made(desk) == shown(preview)
