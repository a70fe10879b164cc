"""A `tables` event in its second seating, with a table in each state."""

from typing import TYPE_CHECKING

from games.bots.play import play_game
from tournaments.checks.submission import Submission
from tournaments.demo.cast import enter_cast
from tournaments.models import Event
from tournaments.selectors.events import find_event
from tournaments.selectors.multiplayer import Sitting, sittings_in
from tournaments.services.events import create_event
from tournaments.services.multiplayer import report_table
from tournaments.services.reports import confirm_report
from tournaments.services.rounds import pair_next

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def build(slug: str, owner: "User | None") -> None:
    event = create_event(
        slug=slug,
        format="tables",
        name="The Round Table Hunt",
        seed=5,
        settings={"variant": "rotating-prey-first-out", "table_size": 5, "round_minutes": 45},
        owner=owner,
        is_demo=True,
    )
    enter_cast(event, 13)
    for table in _seat(event):
        _play(table, confirmed=True)
    _unplayed, reported, finished = _seat(event)
    _play(reported, confirmed=False)
    _play(finished, confirmed=True)


def _seat(event: Event) -> list[Sitting]:
    number = pair_next(event=event).round
    return sittings_in(find_event(event.slug).stage, number)


def _play(table: Sitting, *, confirmed: bool) -> None:
    match, (reporter, witness, *_others) = table.match, table.entries
    fighters = [(entry.fighter_name, entry.recipe) for entry in table.entries]
    record = play_game(fighters, seed=match.number, variant=table.terms.variant.id)
    report_table(match=match, player=reporter, submission=Submission(record=record))
    if confirmed:
        confirm_report(match=match, player=witness)
