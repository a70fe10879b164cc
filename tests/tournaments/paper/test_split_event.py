"""A known event, split at random into phone reports and paper, must come back the same."""

import random
from collections import Counter
from functools import partial
from itertools import combinations

import pytest

from tests.tournaments.hall import Hall, rows_of
from tournaments.display.queries.standings import event_standings
from tournaments.formats.outcome import read_outcome
from tournaments.results.services import result_files

NAMES = ["Ada", "Bo", "Cy", "Di"]
RESULTS = ["WW", "WW", "LL", "WLW", "LWW", "LWL"]


def known_event(chance):
    return [
        (one, other, read_outcome(chance.choice(RESULTS)), meeting)
        for one, other in combinations(NAMES, 2)
        for meeting in range(1, chance.randint(0, 3) + 1)
    ]


def written(chance, outcome):
    return f"{outcome.won}-{outcome.lost}" if chance.random() < 0.3 else str(outcome)


def feed(hall, chance, meetings, planted=()):
    """Each card lists all its owner's meetings, and comes whole or a line at a time."""
    cards, steps, numbered = {name: [] for name in NAMES}, [], chance.random() < 0.5
    for meeting in meetings:
        one, other, outcome, number = meeting
        # In a planted disagreement both claim the same, which cannot be.
        theirs = outcome if meeting in planted else outcome.mirrored()
        for player, opponent, seen in [(one, other, outcome), (other, one, theirs)]:
            line = f"{player} {opponent} {written(chance, seen)}"
            cards[player].append(f"{line} {number}" if numbered else line)
            if chance.random() < 0.4:
                steps.append(partial(hall.phone, f"{player} {opponent} {seen}"))
    for lines in cards.values():
        whole = chance.random() < 0.6
        steps += [partial(hall.cards, *lines)] if whole else [partial(hall.line, x) for x in lines]
    chance.shuffle(steps)
    for step in steps:
        step()


def standings(hall):
    rows = event_standings(hall.event)
    return [(r.entry.name, r.rank, r.tally.rounds_won, r.tally.rounds_lost) for r in rows]


def entered_at_the_desk(meetings):
    hall = Hall(NAMES)
    lines = [f"{one} {other} {outcome}" for one, other, outcome, _number in meetings]
    result_files.import_results(event=hall.event, rows=rows_of(*lines))
    return hall


@pytest.mark.parametrize("seed", [*range(5), 81, 130, 146])
def test_any_split_in_any_order_gives_the_same_standings(db, seed):
    chance, hall = random.Random(seed), Hall(NAMES)
    meetings = known_event(chance)

    feed(hall, chance, meetings)

    assert Counter(match.split()[0] for match in hall.matches) == {"confirmed": len(meetings)}
    assert standings(hall) == standings(entered_at_the_desk(meetings))


@pytest.mark.parametrize("seed", [0, 8, 13, 53, 71])
def test_planted_disagreements_all_come_up_as_disputes(db, seed):
    chance, hall = random.Random(seed), Hall(NAMES)
    meetings = known_event(chance)
    # One a pair, since two slips could cancel out into what two true meetings would look like.
    planted = list({meeting[:2]: meeting for meeting in meetings}.values())[:3]

    feed(hall, chance, meetings, planted)

    statuses = Counter(match.split()[0] for match in hall.matches)
    assert statuses == Counter(disputed=len(planted), confirmed=len(meetings) - len(planted))
    undisputed = [meeting for meeting in meetings if meeting not in planted]
    assert standings(hall) == standings(entered_at_the_desk(undisputed))
