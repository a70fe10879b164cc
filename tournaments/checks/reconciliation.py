"""Works out which meetings two players had, from their paper cards and what is recorded.

It is given all that is known about the pair every time, so the order of arrival cannot matter.
Every outcome here is as the player on side 0 saw it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, count, permutations
from math import inf

from tournaments.formats.outcome import Outcome

SIDES = (0, 1)

Weigh = Callable[..., int | None]  # How well two things go together. None if they do not.

# What makes one place for a line better than another. Each outweighs all those below it.
_CURRENT = 10**17
_OWN = 10**15
_UNANIMOUS = 10**13
_RECORDED = 10**11
_SAME_NUMBER = 10**9
_EXACT = 10**7


@dataclass(frozen=True, eq=False)
class Line:
    """A row of the card of the player on `side`."""

    side: int
    outcome: Outcome
    meeting: int | None = None
    older_than: int | None = None  # It cannot be this match or a later one.
    kept_in: int | None = None  # The match in which it was overruled, or answered otherwise.
    filed_in: int | None = None  # The match that has it until now.


@dataclass(frozen=True, eq=False)
class Recorded:
    """A match that does not rest on paper alone. `said` is each side's word, if it gave one."""

    number: int | None
    said: tuple[Outcome | None, Outcome | None]
    ruled: bool = False
    overruled: tuple[Outcome, ...] = ()  # What it said before a ruling, as a late card still may.
    set_apart: bool = False  # Its reporter said that it is none of the earlier matches.
    answered: bool = False  # A player has confirmed this very match, or said it went otherwise.
    sources: tuple[object, object] = (None, None)  # The caller's own. Each follows its side's word.


@dataclass(eq=False)
class Meeting:
    recorded: Recorded | None = None
    lines: dict[int, Line] = field(default_factory=dict)  # By side.

    def words(self, side: int) -> list[Outcome]:
        said = self.recorded.said[side] if self.recorded else None
        line = self.lines.get(side)
        written = line.outcome if line and not line.kept_in else None
        return [word for word in (said, written) if word]

    @property
    def speakers(self) -> list[int]:
        return [side for side in SIDES if self.words(side)]

    @property
    def ruled(self) -> bool:
        return bool(self.recorded and self.recorded.ruled)

    @property
    def void(self) -> bool:
        return bool(self.recorded and self.recorded.ruled and not any(self.recorded.said))

    @property
    def agreed(self) -> bool:
        words = [*self.words(0), *self.words(1)]
        return all(one.agrees_with(other) for one, other in combinations(words, 2))


def reconcile(recorded: Sequence[Recorded], lines: Sequence[Line]) -> list[Meeting]:
    """Every match and every line ends up in exactly one meeting. Lines come in card order."""
    lines = sorted(lines, key=lambda line: (line.meeting is None, line.meeting or 0))
    meetings = [Meeting(part) for match in recorded for part in _untangled(match, lines)]
    meetings = _pair_off(meetings, lines, _mirror)
    meetings = _pair_off(meetings, lines, partial(_contradict, lines))
    free = [line for line in lines if not _stays(line, meetings)]
    for side in SIDES:
        card = [line for line in free if line.side == side]
        places = [meeting for meeting in meetings if side not in meeting.lines]
        placed = dict(_best_pairs(card, places, _fit))
        for line in card:
            if line in placed:
                placed[line].lines[side] = line
            else:
                meetings.append(Meeting(lines={side: line}))
    return _pair_off(_by_number(meetings), lines, _clash)


def _by_number(meetings: list[Meeting]) -> list[Meeting]:
    """A numbered line that agrees with nothing is still about the meeting with that number.

    Matches that no card gives a number take those that are left, in order.
    """
    loose = [each for each in meetings if not each.recorded]
    known = [each for each in meetings if each.recorded and not each.void]
    taken = {number for meeting in known for number in _numbers(meeting)}
    absorbed = set()
    for meeting in sorted(known, key=lambda each: (each.recorded and each.recorded.number) or inf):
        barred = {n for each in loose if not _may_contest(each, meeting) for n in _numbers(each)}
        free = (number for number in count(1) if number not in taken | barred)
        numbers = _numbers(meeting) or _likeliest(next(free), meeting, loose, taken | barred)
        taken |= numbers
        for other in loose:
            fits = other not in absorbed and not other.lines.keys() & meeting.lines.keys()
            if fits and numbers & _numbers(other) and _may_contest(other, meeting):
                meeting.lines |= other.lines
                absorbed.add(other)
    return [meeting for meeting in meetings if meeting not in absorbed]


def _likeliest(number: int, meeting: Meeting, loose: list[Meeting], taken: set[int]) -> set[int]:
    """Matches may be reported out of order, so of two lines the one with its count is nearer."""

    def counts(each: Meeting) -> set[Outcome]:
        return {word.count for side in SIDES for word in each.words(side)}

    if not any(number in _numbers(each) for each in loose):
        return {number}
    alike = {n for each in loose if counts(each) & counts(meeting) for n in _numbers(each)}
    return {min(alike - taken, default=number)}


def _numbers(meeting: Meeting) -> set[int]:
    return {line.meeting for line in meeting.lines.values() if line.meeting}


def _may_contest(loose: Meeting, meeting: Meeting) -> bool:
    """A result that the desk entered beside a line, and not over it, is of another meeting."""
    ruled_as = meeting.recorded.number if meeting.recorded and meeting.ruled else None
    return all(
        _may_join(line, meeting) and not (ruled_as and line.filed_in and line.filed_in < ruled_as)
        for line in loose.lines.values()
    )


def _untangled(match: Recorded, lines: Sequence[Line]) -> list[Recorded]:
    """Two reports that were taken for a dispute are two meetings, if one card lists both."""
    first, second = match.said
    if not (first and second) or first.agrees_with(second) or match.answered:
        return [match]
    if _one_card_lists(lines, first, second):
        apart = Recorded(None, (None, second), sources=match.sources)
        return [replace(match, said=(first, None)), apart]
    return [match]


def _contradict(lines: Sequence[Line], one: Meeting, other: Meeting) -> int | None:
    """And two that no card lists both of are a dispute, even if paper came between them."""
    listed = _one_card_lists(lines, one.words(0)[0], other.words(1)[0])
    return None if listed else _clash(one, other)


def _one_card_lists(lines: Sequence[Line], first: Outcome, second: Outcome) -> bool:
    return any(
        one.side == other.side
        and first.agrees_with(one.outcome)
        and second.agrees_with(other.outcome)
        for one, other in permutations(lines, 2)
    )


def _stays(line: Line, meetings: Sequence[Meeting]) -> bool:
    for meeting in meetings:
        if line.kept_in and meeting.recorded and meeting.recorded.number == line.kept_in:
            return meeting.lines.setdefault(line.side, line) is line
    return False


def _fit(line: Line, meeting: Meeting) -> int | None:
    """How well the meeting matches the line, or None if it does not."""
    if not _may_join(line, meeting):
        return None
    own, theirs = meeting.words(line.side), meeting.words(1 - line.side)
    unanimous = all(line.outcome.agrees_with(word) for word in own + theirs)
    matches = line.outcome.agrees_with(own[0]) if own else unanimous
    if meeting.void or not matches:
        # A card may repeat what the desk overruled, or take the other side of a dispute.
        overruled = meeting.recorded.overruled if meeting.recorded else ()
        disputed = own + theirs if meeting.recorded and not meeting.agreed else []
        if not any(line.outcome.agrees_with(word) for word in (*overruled, *disputed)):
            return None
        return _SAME_NUMBER * _same_number(line, meeting)
    return (
        _CURRENT
        + _OWN * bool(own)
        + _UNANIMOUS * unanimous
        + _RECORDED * bool(meeting.recorded)
        + _SAME_NUMBER * _same_number(line, meeting)
        + _EXACT * (line.outcome in own + theirs)
    )


def _pair_off(meetings: list[Meeting], lines: Sequence[Line], weigh: Weigh) -> list[Meeting]:
    """Joins meetings that only side 0 tells of with those that only side 1 does."""
    place = {line: index for index, line in enumerate(lines)}

    def left_on(side: int) -> list[Meeting]:
        alone = [each for each in meetings if each.speakers == [side] and not each.ruled]
        return sorted(alone, key=lambda each: place[each.lines[side]] if each.lines else -1)

    absorbed = set()
    for one, other in _best_pairs(left_on(0), left_on(1), weigh):
        one.recorded, one.lines = _joined(one.recorded, other.recorded), one.lines | other.lines
        absorbed.add(other)
    return [meeting for meeting in meetings if meeting not in absorbed]


def _mirror(one: Meeting, other: Meeting) -> int | None:
    """For reports that missed each other, because one was caught up in a mistaken dispute."""
    return _clash(one, other) if one.words(0)[0].agrees_with(other.words(1)[0]) else None


def _clash(one: Meeting, other: Meeting) -> int | None:
    """What is left on both sides becomes disputes: by meeting number, and otherwise in order."""
    if one.recorded and other.recorded and _known_to_differ(one.recorded, other.recorded):
        return None
    crossed = [(line, b) for a, b in permutations((one, other)) for line in a.lines.values()]
    if not all(_may_join(line, meeting) for line, meeting in crossed):
        return None
    together = Meeting(_joined(one.recorded, other.recorded), one.lines | other.lines)
    numbered = any(_same_number(line, meeting) for line, meeting in crossed)
    return _UNANIMOUS * together.agreed + _SAME_NUMBER * numbered


def _known_to_differ(one: Recorded, other: Recorded) -> bool:
    later = max(one, other, key=lambda match: match.number or inf)
    return later.set_apart or one.answered or other.answered


def _joined(one: Recorded | None, other: Recorded | None) -> Recorded | None:
    """`one` has only side 0's word, and `other` only side 1's."""
    if not (one and other):
        return one or other
    earlier = min(one, other, key=lambda match: match.number or inf)
    said, sources = (one.said[0], other.said[1]), (one.sources[0], other.sources[1])
    return replace(earlier, said=said, sources=sources)


def _may_join(line: Line, meeting: Meeting) -> bool:
    number = meeting.recorded.number if meeting.recorded else None
    return not (number and line.older_than and number >= line.older_than)


def _same_number(line: Line, meeting: Meeting) -> bool:
    return any(line.meeting and line.meeting == each.meeting for each in meeting.lines.values())


def _best_pairs(left: list, right: list, weigh: Weigh) -> list[tuple]:
    """As many pairs as can be made, since `2-1` must not take the only partner of a `WLW`.

    Among those, the heaviest, and then those nearest to the order given.
    """
    furthest = len(left) + len(right)
    edges = [
        (i, len(left) + j, weight + furthest**2 - (i - j) ** 2)
        for i, one in enumerate(left)
        for j, other in enumerate(right)
        if (weight := weigh(one, other)) is not None
    ]
    chosen = [edge[:2] for edge in edges]
    if len({end for edge in chosen for end in edge}) < 2 * len(chosen):
        import rustworkx  # Slow to import, and most pairs leave no choice to make.

        graph: rustworkx.PyGraph = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list(edges)
        chosen = list(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    return [(left[i], right[j - len(left)]) for i, j in sorted(map(sorted, chosen))]
