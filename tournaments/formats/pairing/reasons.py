"""Why each pairing was made. A reason is stored as a code, and put into words when shown."""

from collections import defaultdict
from enum import StrEnum

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop, ngettext
from tournaments.formats.pairing.choose import Choice
from tournaments.formats.pairing.field import BYE, Field, Pair


class Why(StrEnum):
    LEVEL = "level"
    ALONE = "alone"
    MET_ALL = "met-all"
    ODD_GROUP = "odd-group"
    MADE_ROOM = "made-room"
    LOOK_AHEAD = "look-ahead"
    REMATCH = "rematch"
    BYE_LOWEST = "bye-lowest"
    BYE_NEEDED = "bye-needed"
    BY_HAND = "by-hand"
    LATE = "late"
    SEEDED = "seeded"
    SEEDED_APART = "seeded-apart"
    BYE_SEEDED = "bye-seeded"
    APART = "apart"
    BYE_APART = "bye-apart"
    CLUBMATES = "clubmates"


WORDS = {
    Why.LEVEL: gettext_noop("both on %(points)s, drawn by lot"),
    Why.ALONE: gettext_noop("paired down: nobody else to play on %(points)s"),
    Why.MET_ALL: gettext_noop("paired down: has met everyone on %(points)s"),
    Why.ODD_GROUP: gettext_noop("paired down: an odd number were left on %(points)s"),
    Why.MADE_ROOM: gettext_noop("paired down from %(points)s, to avoid a rematch"),
    Why.LOOK_AHEAD: gettext_noop("paired down from %(points)s, to keep later rounds open"),
    Why.REMATCH: gettext_noop("a rematch: the round could not be paired without one"),
    Why.BYE_LOWEST: gettext_noop("bye: fewest points among those with the fewest byes"),
    Why.BYE_NEEDED: gettext_noop("bye: giving it to anyone lower would lead to a rematch"),
    Why.BY_HAND: gettext_noop("set by the organizer"),
    Why.LATE: gettext_noop("seated after the round began"),
    Why.SEEDED: gettext_noop("by seed: the top half against the bottom half"),
    Why.SEEDED_APART: gettext_noop("by seed, with a swap to keep clubmates apart"),
    Why.BYE_SEEDED: gettext_noop("bye: the last seed"),
    Why.APART: gettext_noop("paired down from %(points)s, to avoid a clubmate or a rematch"),
    Why.BYE_APART: gettext_noop("bye: with anyone lower, clubmates or old opponents would meet"),
    Why.CLUBMATES: gettext_noop("clubmates: the round could not keep every club apart"),
}


def in_words(reason: str) -> str:
    why, _colon, points = reason.partition(":")
    score = ngettext("%s point", "%s points", int(points or 0)) % points
    return _(WORDS[Why(why)]) % {"points": score} if reason else ""


def reasons_for(field: Field, choice: Choice) -> dict[Pair, str]:
    sitting_out = {max(pair) for pair in choice.pairs if BYE in pair}
    groups: dict[int, list[int]] = defaultdict(list)
    for player, points in field.points.items():
        if player not in sitting_out:
            groups[points].append(player)
    return {pair: _reason(field, choice, groups, pair) for pair in choice.pairs}


def _reason(field: Field, choice: Choice, groups: dict[int, list[int]], pair: Pair) -> str:
    if BYE in pair:
        strongest = min(map(field.claim_to_bye, field.points))
        if field.claim_to_bye(max(pair)) == strongest:
            return Why.BYE_LOWEST
        return Why.BYE_APART if field.clubs else Why.BYE_NEEDED
    if field.meetings(*pair):
        return Why.REMATCH
    if field.are_clubmates(*pair):
        return Why.CLUBMATES
    higher = max(pair, key=field.points.__getitem__)
    why = _why_paired_down(field, choice, groups, higher) if field.gap(*pair) else Why.LEVEL
    return f"{why}:{field.points[higher]}"


def _why_paired_down(
    field: Field, choice: Choice, groups: dict[int, list[int]], player: int
) -> Why:
    points = field.points[player]
    equals = [other for other in groups[points] if other != player]
    if not equals:
        return Why.ALONE
    if all(field.meetings(player, other) for other in equals):
        return Why.MET_ALL
    if sum(len(group) for level, group in groups.items() if level >= points) % 2:
        return Why.ODD_GROUP
    if choice.looked_ahead:
        return Why.LOOK_AHEAD
    return Why.APART if field.clubs else Why.MADE_ROOM
