"""Whom a player in a free-for-all might challenge next."""

from dataclasses import dataclass
from heapq import nsmallest

from tournaments.models import Entry
from tournaments.selectors.scorecards import Card

MOST_SUGGESTIONS = 6


@dataclass(frozen=True)
class Suggestion:
    opponent: Entry
    meetings_left: int
    is_new: bool


def suggest_opponents(card: Card) -> list[Suggestion]:
    """Those who are open to challenges, new ones first, and then anybody not met yet."""
    if card.stage.rules.paired:
        return []
    met = {row.opponent.pk for row in card.rivalries}

    def order(other: Entry) -> tuple:
        # Counting on from the player's own badge keeps everyone from being sent to number 1.
        around = (other.badge < card.entry.badge, other.badge)
        return (not other.open_to_challenges, other.pk in met, -left[other.pk], around)

    willing = [
        other
        for other in card.opponents
        if other.active and (other.open_to_challenges or other.pk not in met)
    ]
    left = {other.pk: card.meetings_left(other) or 0 for other in willing}
    best = nsmallest(MOST_SUGGESTIONS, (other for other in willing if left[other.pk]), key=order)
    return [Suggestion(other, left[other.pk], other.pk not in met) for other in best]
