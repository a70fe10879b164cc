"""One event for each paired format, each stopped where there is most to look at."""

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from tournaments.checks.submission import Submission
from tournaments.demo.cast import FIGHTER_SETS, enter_cast, play_match
from tournaments.formats.history import Status
from tournaments.models import Event, Match
from tournaments.selectors.admission import Admission
from tournaments.selectors.events import find_event
from tournaments.selectors.matches import with_players
from tournaments.selectors.picks import stable_of
from tournaments.services.events import create_event, finish_event
from tournaments.services.picks import pick_fighter, takes_picks
from tournaments.services.results import enter_result
from tournaments.services.roster import change_fighter
from tournaments.services.rounds import pair_next
from tournaments.services.stages import add_stage

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def swiss(slug: str, owner: "User | None") -> None:
    settings = {"rounds": 4, "round_minutes": 50}
    event = _start(slug, owner, "swiss", "The Friday Night Swiss", 15, settings)
    add_stage(event=event, format="double-elimination", cut=4, settings={"wins_needed": 2})
    for matches in (7, 7):
        _play(event, matches)
        pair_next(event=event)
    _play(event, 4)


def round_robin(slug: str, owner: "User | None") -> None:
    _play(_start(slug, owner, "round-robin", "The Back Room League", 10, {"groups": 2}), 14)


def swiss_6(slug: str, owner: "User | None") -> None:
    _play(_start(slug, owner, "swiss-6", "The Six Buttons Challenge", 8, {}), 10)


def single_elimination(slug: str, owner: "User | None") -> None:
    settings = {"third_place": True, "prize": "A tankard with a dent in it"}
    event = _start(slug, owner, "single-elimination", "The Last Orders Cup", 8, settings)
    _play(event, 8)
    finish_event(event=event)


def double_elimination(slug: str, owner: "User | None") -> None:
    _play(_start(slug, owner, "double-elimination", "The Second Wind Open", 14, {}), 15)


def _start(
    slug: str,
    owner: "User | None",
    format: str,
    name: str,
    players: int,
    settings: Mapping[str, Any],
) -> Event:
    event = create_event(
        slug=slug,
        format=format,
        name=name,
        seed=len(name),
        settings={"wins_needed": 2, **settings},
        owner=owner,
        is_demo=True,
    )
    enter_cast(event, players)
    if takes_picks(event.stage):
        for entry in event.entries.all():
            change_fighter(entry=entry, fighter="")
    pair_next(event=event)
    return find_event(slug)


def _play(event: Event, count: int) -> None:
    for _match in range(count):
        due = event.matches.filter(status=Status.OPEN).order_by("round", "number")
        match = with_players(due)[0]
        if takes_picks(match.stage):
            match = _pick_fighters(match)
        first, second = (seat.fighter for seat in match.seats.all())
        played = play_match(first, second, wins_needed=2, seed=event.seed + match.number)
        player, opponent = filter(None, match.players)
        enter_result(player=player, opponent=opponent, submission=Submission(played.result))


def _pick_fighters(match: Match) -> Match:
    fighters = Admission(match.event).fighters().filter(set_name__in=FIGHTER_SETS)
    names, chance = set(fighters.values_list("name", flat=True)), Random(match.number)
    for player in filter(None, match.players):
        unused = sorted(names.difference(stable_of(match.stage, player).used))
        match = pick_fighter(match=match, player=player, fighter=chance.choice(unused), by=player)
    return match
