"""Who meets whom in which round, when everyone meets everyone."""

from collections.abc import Iterator, Sequence

from tournaments.formats.history import Badge


def circle_rounds(players: Sequence[Badge]) -> Iterator[list[tuple[Badge, Badge]]]:
    """The first seed stays put while the rest turn. The top two seeds meet last."""
    first = players[0]
    circle: list[Badge | None] = [*players[1:], *[None] * (len(players) % 2)]
    for _round in range(len(circle)):
        line = [first, *circle]
        facing = zip(line[: len(line) // 2], reversed(line), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        circle.insert(0, circle.pop())


def snake_group(position: int, groups: int) -> int:
    """Deals seeds, counted from 0, to groups 1, 2, 3, 3, 2, 1, 1 and so on."""
    lap, step = divmod(position, groups)
    return groups - step if lap % 2 else step + 1
