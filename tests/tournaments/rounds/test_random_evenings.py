"""Whatever the desk does, in whatever order, is done or refused, and the event can still end."""

from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError

SEEDS = [4]
RESULTS = ["WW", "LWL", "1-2", "WL time", "forfeit win", "double forfeit", "void"]
EVENTS = [
    ("swiss", {"rounds": 3, "allow_rematches": "true"}),
    ("round-robin", {"groups": 2}),
    ("single-elimination", {"third_place": "true"}),
    ("double-elimination", {"drop_ins": "dynamic"}),
]


def meddle(desk, rng):
    names = list(desk.event.entries.values_list("name", flat=True))
    match = rng.choice(desk.matches() or [{"id": 1}])["id"]
    command = rng.choice(
        [
            *[("correct", match, rng.choice(RESULTS), "--cascade")] * 6,
            *[("pair", "--by-lot")] * 2,
            ("pair", "--preview", "--by-lot"),
            ("swap", *rng.sample(names, 2)),
            ("unpair", "--with-results"),
            ("seat",),
            (rng.choice(["drop", "disqualify"]), rng.choice(names)),
            ("reinstate", rng.choice(names)),
        ]
    )
    with suppress(CommandError):
        desk.run(*command)
    with suppress(CommandError):
        if rng.random() < 0.1:
            desk.add(f"Late {len(names)}")
        elif rng.random() < 0.15:
            desk.play_open()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("kind", "settings"), EVENTS)
def test_an_event_never_gets_stuck(client, new_desk, kind, settings, seed):
    rng = Random(f"{kind}{seed}")
    desk = new_desk(kind, "ABCDEFG"[: rng.randint(4, 7)], **settings)
    desk.run("add-stage", "--format=double-elimination", "--cut=3", "--set=wins_needed=2")
    for step in range(24):
        meddle(desk, rng)
        seats = [
            (match["stage"], match["round"] if kind == "round-robin" else 0, name)
            for match in desk.matches("open")
            for name in match["players"]
        ]
        assert len(seats) == len(set(seats))
        if step % 6 == 0:
            for page in ("/events/cup/", "/events/cup/pairings/", desk.entry("A").card_path):
                assert client.get(page).status_code == 200

    for entry in desk.event.entries.exclude(status="active"):
        with suppress(CommandError):
            desk.run("reinstate", entry.name)
    for _step in range(5):
        desk.play_out()
        with suppress(CommandError):
            desk.run("pair", "--by-lot")
    assert desk.event.stage.number == 2
    assert desk.matches("waiting") == desk.matches("open") == []
    assert client.get("/events/cup/bracket/?follow=1").status_code == 200
