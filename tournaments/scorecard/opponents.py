"""Whom a free-for-all's players may challenge. It is worked out once, for all of their cards."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter
from weakref import WeakKeyDictionary

from tournaments.display.queries.live import LiveStandings
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.models import Entry
from tournaments.shared.queries.players import Roster

MOST_ON_A_CARD = 40  # A longer list is fetched by itself, and kept on the phone.
MOST_SUGGESTIONS = 6


class Opponents:
    def __init__(self, standings: LiveStandings) -> None:
        in_stage = {entrant.badge for entrant in standings.outline.entrants}
        self.by_name = [e for e in standings.entries_by_name if e.badge in in_stage and e.active]
        self.by_badge = sorted(self.by_name, key=attrgetter("badge"))
        self.open_to_challenges = [entry for entry in self.by_badge if entry.open_to_challenges]

    @cached_property
    def listed(self) -> list[tuple[int, str, str, str]]:
        """Nothing that the public pages do not show."""
        return [(e.badge, e.name, e.fighter_name, e.recipe) for e in self.by_name]

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(json.dumps(self.listed).encode(), digest_size=8).hexdigest()


_known: WeakKeyDictionary[Roster, Opponents] = WeakKeyDictionary()


def opponents_in(standings: LiveStandings) -> Opponents:
    """Results leave the standings their roster, so this outlasts them."""
    return _known.get(standings.roster) or _known.setdefault(standings.roster, Opponents(standings))


def long_list(card: PhoneCard) -> Opponents | None:
    """Everyone, if they are too many to put on the card."""
    if not card.stage.rules.takes_challenges:
        return None
    everyone = opponents_in(card.standings)
    return everyone if len(everyone.by_name) > MOST_ON_A_CARD else None


@dataclass(frozen=True)
class Suggestion:
    opponent: Entry
    meetings_left: int
    is_new: bool

    @property
    def shown(self) -> tuple:
        """All that a card says of it."""
        other = self.opponent
        where = other.open_to_challenges, other.whereabouts
        return other.badge, other.name, other.fighter_name, where, self.meetings_left, self.is_new


def suggest_opponents(card: PhoneCard) -> list[Suggestion]:
    """Those who are open to challenges, new ones first, and then anybody not met yet."""
    if not card.stage.rules.takes_challenges:
        return []
    everyone = opponents_in(card.standings)
    met = {row.opponent.pk for row in card.rivalries}
    willing, anybody = everyone.open_to_challenges, everyone.by_badge
    in_order = chain(
        (other for other in _after(card.entry, willing) if other.pk not in met),
        (other for other in _after(card.entry, willing) if other.pk in met),
        (o for o in _after(card.entry, anybody) if o.pk not in met and not o.open_to_challenges),
    )
    found = (Suggestion(o, card.meetings_left(o) or 0, o.pk not in met) for o in in_order)
    return list(islice((each for each in found if each.meetings_left), MOST_SUGGESTIONS))


def _after(player: Entry, others: Sequence[Entry]) -> Iterator[Entry]:
    """Once round, from a place that is the player's own, so that no few are sent everybody."""
    start = (player.badge - 1) * MOST_SUGGESTIONS + 1
    around = (others[(start + step) % len(others)] for step in range(len(others)))
    return (other for other in around if other.badge != player.badge)
