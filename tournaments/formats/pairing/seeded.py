"""A first Swiss round by seed: the top half against the bottom half, in order."""

from collections.abc import Sequence

from tournaments.formats.pairing.field import BYE, Field, Pair
from tournaments.formats.pairing.reasons import Why


def seeded_round(field: Field, by_seed: Sequence[int]) -> dict[Pair, Why]:
    """Each match with its reason, from the top seed's down, and then any bye."""
    line, bye = list(by_seed), {}
    if field.is_odd:
        player = _sitting_out(field, line)
        bye[player, BYE] = Why.BYE_SEEDED if player == line[-1] else Why.BYE_APART
        line.remove(player)
    top, in_order = line[: len(line) // 2], line[len(line) // 2 :]
    bottom = _clear_of_clubmates(field, top, in_order)

    def why(one: int, other: int, due: int) -> Why:
        if field.are_clubmates(one, other):
            return Why.CLUBMATES
        return Why.SEEDED if other == due else Why.SEEDED_APART

    return {(a, b): why(a, b, due) for a, b, due in zip(top, bottom, in_order, strict=True)} | bye


def _sitting_out(field: Field, line: Sequence[int]) -> int:
    """The last seed, unless a club can be kept apart only if one of its players sits out."""
    club, size = field.largest_club()
    must_be_theirs = 2 * size == len(line) + 1
    return next(p for p in reversed(line) if not must_be_theirs or field.clubs.get(p) == club)


def _clear_of_clubmates(field: Field, top: Sequence[int], in_order: Sequence[int]) -> list[int]:
    """Clubmates trade opponents with the nearest match that has nobody of their club.

    If there is none, their club is over half of the field, and no other pairing does better.
    """
    bottom, clubs = list(in_order), field.clubs
    for here, player in enumerate(top):
        if not field.are_clubmates(player, bottom[here]):
            continue
        nearest = (at for step in range(1, len(top)) for at in (here + step, here - step))
        for there in (at for at in nearest if 0 <= at < len(top)):
            if clubs[player] not in (clubs.get(top[there]), clubs.get(bottom[there])):
                bottom[here], bottom[there] = bottom[there], bottom[here]
                break
    return bottom
