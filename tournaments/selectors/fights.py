"""Whom a player in a free-for-all might challenge next."""

from dataclasses import dataclass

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
    possible = [
        Suggestion(other, left, other.pk not in met)
        for other in card.opponents
        if other.active
        and (other.open_to_challenges or other.pk not in met)
        and (left := card.meetings_left(other))
    ]

    def order(each: Suggestion) -> tuple:
        # Counting on from the player's own badge keeps everyone from being sent to number 1.
        around = (each.opponent.badge < card.entry.badge, each.opponent.badge)
        return (not each.opponent.open_to_challenges, not each.is_new, -each.meetings_left, around)

    return sorted(possible, key=order)[:MOST_SUGGESTIONS]
