"""Swiss pairing beside rustworkx on the complete graph, and rematches in double elimination.

python -m benchmarks.pairing [PLAYERS]...

Times are CPU seconds from one run, so that a busy machine matters less.
"""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import combinations
from random import Random
from typing import TypeVar

import rustworkx

from benchmarks.pair_command import scratch_database, time_pair_command
from tournaments.formats.brackets.bracket import Bracket, Verdict
from tournaments.formats.brackets.shape import Side, Spot, double_shape
from tournaments.formats.pairing.cheapest import cheapest_pairing
from tournaments.formats.pairing.choose import choose_round
from tournaments.formats.pairing.field import BYE, Field, Pair, bye_in

SIZES = (256, 1024, 4096)
SPEEDUP_WANTED_AT_4096 = 100
COMMAND_SPEEDUP_WANTED_AT_1024 = 4
BRACKETS_A_SIZE = 300
CLUBS = (256, 32, 8)  # Families of 4, shops of 32 and towns of 128.

# Each field: the rounds already played, the share of draws, and how many players are missing.
FIELDS = {"easy": (5, 0.0, 0), "odd groups": (8, 0.0, 3), "draws": (11, 0.15, 1)}

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    answer = work()
    return answer, time.process_time() - start


def closest(field: Field, rng: Random) -> list[Pair]:
    choice = choose_round(field, rng)
    return choice.pairs if choice else []


def complete_graph(field: Field) -> rustworkx.PyGraph:
    """Every pairing that is not a rematch. The bye's claim outweighs all differences in points."""
    players = field.players
    claims = sorted({field.claim_to_bye(player) for player in players})
    step = len(players) * max(field.points.values()) ** 2 + 1
    top = step * (len(claims) + 1)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.extend_from_weighted_edge_list(
        [
            (i, j, top - field.gap(one, other))
            for (i, one), (j, other) in combinations(enumerate(players), 2)
            if not (field.meetings(one, other) or field.are_clubmates(one, other))
        ]
    )
    if field.is_odd:
        bye = graph.add_node(BYE)
        for i, player in enumerate(players):
            graph.add_edge(i, bye, top - step * claims.index(field.claim_to_bye(player)))
    return graph


def match_graph(graph: rustworkx.PyGraph) -> list[Pair] | None:
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(graph[i], graph[j]) for i, j in found] if 2 * len(found) == len(graph) else None


def complete_graph_pairing(field: Field) -> list[Pair] | None:
    return match_graph(complete_graph(field))


def field_after(players: int, rounds: int, draws: float, clubs: int = 0) -> Field:
    rng = Random(players)
    points = dict.fromkeys(range(1, players + 1), 0)
    opponents: dict[int, list[int]] = defaultdict(list)
    byes: Counter[int] = Counter()
    field = Field(points, opponents, byes, {p: str(p % clubs) for p in points} if clubs else {})
    for _round in range(rounds):
        for one, other in closest(field, rng):
            if BYE in (one, other):
                byes[max(one, other)] += 1
                points[max(one, other)] += 3
                continue
            opponents[one].append(other)
            opponents[other].append(one)
            gains = (1, 1) if rng.random() < draws else rng.choice([(3, 0), (0, 3)])
            points[one] += gains[0]
            points[other] += gains[1]
    return field


def compare(size: int, name: str) -> bool:
    rounds, draws, missing = FIELDS[name]
    field = field_after(size - missing, rounds, draws)
    graph = complete_graph(field)
    ours, our_time = timed(lambda: cheapest_pairing(field, Random(1)) or [])
    theirs, their_time = timed(lambda: match_graph(graph) or [])
    merits = [(field.claim_to_bye(bye_in(pairs)), field.cost(pairs)) for pairs in (ours, theirs)]
    print(
        f"{size - missing:5} players, {name:10}: ours {our_time:.4f} s at cost {merits[0][1]}, "
        f"rustworkx {their_time:.3f} s at cost {merits[1][1]}, {their_time / our_time:,.0f} times",
        flush=True,
    )
    fast_enough = size < 4096 or their_time >= SPEEDUP_WANTED_AT_4096 * our_time
    return merits[0] == merits[1] and fast_enough


def times_by_round(name: str, clubs: int) -> list[float]:
    """Whether one round needs the exact solver is luck, so every round of the event is timed."""
    rounds, draws, missing = FIELDS[name]
    fields = (field_after(1024 - missing, played, draws, clubs) for played in range(rounds + 1))
    return [min(timed(partial(closest, f, Random(n)))[1] for n in range(5)) for f in fields]


def compare_clubs(name: str, clubs: int) -> bool:
    rounds, draws, missing = FIELDS[name]
    field = field_after(1024 - missing, rounds, draws, clubs)
    plain, apart = times_by_round(name, 0), times_by_round(name, clubs)
    ours, theirs = closest(field, Random(1)), complete_graph_pairing(field) or []
    merits = [(field.claim_to_bye(bye_in(pairs)), field.cost(pairs)) for pairs in (ours, theirs)]
    print(
        f"{1024 - missing:5} players, {name:10}, {clubs:3} clubs: cost {merits[0][1]}, rustworkx "
        f"{merits[1][1]}. All rounds {sum(apart):.4f} s, {sum(apart) / sum(plain):.1f} times as "
        f"long as without clubs. The slowest {max(apart):.4f} s, and without {max(plain):.4f} s",
        flush=True,
    )
    return merits[0] == merits[1] and not field.club_matches(ours) and sum(apart) <= 2 * sum(plain)


def compare_command(name: str) -> bool:
    rounds, draws, missing = FIELDS[name]
    field, our_time = time_pair_command(1024 - missing, rounds, draws)
    graph = complete_graph(field)
    _pairs, their_time = timed(lambda: match_graph(graph))
    print(
        f"{1024 - missing:5} players, {name:10}: event pair {our_time:.3f} s, "
        f"rustworkx's matching alone {their_time:.3f} s, {their_time / our_time:.1f} times",
        flush=True,
    )
    return their_time >= COMMAND_SPEEDUP_WANTED_AT_1024 * our_time


def rematches_in_a_bracket(rounds: int, rng: Random, *, dynamic: bool) -> int:
    """Before the final, in a full bracket of coin flips."""
    shape, seeds = double_shape(rounds, dynamic=dynamic), range(2**rounds)
    verdicts: dict[Spot, Verdict] = {}
    bracket = Bracket(shape, seeds)
    while bracket.champion is None:
        for spot, node in bracket.nodes.items():
            if len(node.players) == 2 and not node.is_decided:
                verdicts[spot] = Verdict(node.players, rng.choice(node.players))
        bracket = Bracket(shape, seeds, verdicts, drop_ins=bracket.drop_ins)
    pairs = [frozenset(v.players) for spot, v in verdicts.items() if spot.side != Side.FINAL]
    return len(pairs) - len(set(pairs))


def report_rematches() -> None:
    print(f"Rematches an event before the final, over {BRACKETS_A_SIZE} brackets:")
    for rounds in range(3, 10):
        fixed, dynamic = (
            sum(
                rematches_in_a_bracket(rounds, Random(seed), dynamic=order)
                for seed in range(BRACKETS_A_SIZE)
            )
            / BRACKETS_A_SIZE
            for order in (False, True)
        )
        print(f"{2**rounds:5} players: fixed {fixed:.2f}, dynamic {dynamic:.2f}", flush=True)


def main() -> int:
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    met = [compare(size, name) for size in sizes for name in FIELDS]
    met += [compare_clubs(name, clubs) for name in FIELDS for clubs in CLUBS]
    with scratch_database():
        met += [compare_command(name) for name in FIELDS]
    report_rematches()
    print("Every target was met." if all(met) else f"Targets missed: {met.count(False)}.")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
