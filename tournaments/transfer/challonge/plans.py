"""Works out the stages, with their settings and matches, that hold a tournament as it was.

Players are Challonge's ids throughout.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_ROWS
from tournaments.formats.brackets.shape import drop_in_order, rounds_for
from tournaments.formats.history import Entrant
from tournaments.shared.consequences import note
from tournaments.transfer.challonge.brackets import find_seeding, in_order_of_play
from tournaments.transfer.challonge.reading import (
    ChallongeMatch,
    ChallongeParticipant,
    ChallongeTournament,
)

MOST_ROUNDS, MOST_MEETINGS = 200, 10
THROUGH_FROM_A_GROUP = 2

FINALS: dict[str, dict[str, Any]] = {
    "": {"reset": True},
    "single match": {"reset": False},
    "skip": {"reset": False, "grand_final": False},
}
RANK_BY = {"match wins": "matches", "game wins": "rounds", "points scored": "rounds"}
ROUND_ROBIN_TIEBREAKS = {
    "match wins vs tied": "head_to_head",
    "game wins": "rounds_won",
    "points scored": "rounds_won",
    "points difference": "round_difference",
    "game win percentage": "batting_average",
}
SWISS_TIEBREAKS = {
    "match wins vs tied": "head_to_head",
    "median buchholz": "buchholz",
    "game win percentage": "batting_average",
}


@dataclass
class ChallongeStage:
    format: str
    settings: dict[str, Any]
    entrants: Sequence[Entrant] = ()
    matches: Sequence[ChallongeMatch] = ()
    """In order of play. With none, the stage has not started."""
    state: Mapping[str, Any] = field(default_factory=dict)
    byes: Mapping[int, int] = field(default_factory=dict)
    """In a Swiss, who sat out each round."""
    cut: int | None = None


def who_took_part(tournament: ChallongeTournament) -> list[ChallongeParticipant]:
    """Best seed first."""
    seen = {player for match in tournament.matches for player in match.players}

    def is_in(each: ChallongeParticipant) -> bool:
        may_yet_play = each.active and not (each.on_waiting_list or tournament.is_played_out)
        return each.id in seen or may_yet_play

    if absent := [each.called for each in tournament.participants if not is_in(each)]:
        note(_("Left out, since they were in no match: %s.") % listed(absent))
    taking_part = filter(is_in, tournament.participants)
    return sorted(taking_part, key=lambda each: (each.seed is None, each.seed or 0))


def plan_stages(
    tournament: ChallongeTournament, people: Sequence[ChallongeParticipant]
) -> list[ChallongeStage]:
    planner = PLANNERS.get(tournament.tournament_type)
    if planner is None:
        problem = _('The file has a tournament of the type "%(type)s". Brawlboard takes %(known)s.')
        raise Refused(
            problem % {"type": tournament.tournament_type[:40], "known": ", ".join(PLANNERS)}
        )
    in_groups = [match for match in tournament.matches if match.group_id is not None]
    main = [match for match in tournament.matches if match.group_id is None]
    if not (in_groups or tournament.group_stages_enabled):
        return [planner(tournament, main, people)]
    groups = _groups(tournament, in_groups, people)
    seen = {player for match in main for player in match.players}
    through = [each for each in people if each.id in seen]
    last = planner(tournament, main if through else [], through)
    last.cut = len(through) or THROUGH_FROM_A_GROUP * groups.settings["groups"]
    if not through:
        note(_("The file does not say how many go through. Stage 2 takes %d.") % last.cut)
    return [groups, last]


def listed(names: Sequence[object]) -> str:
    return ", ".join(map(str, names[:20])) + ("…" if names[20:] else "")


def _seeded(people: Sequence[ChallongeParticipant]) -> list[Entrant]:
    return [Entrant(each.id, seed) for seed, each in enumerate(people, 1)]


def _single(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    # Challonge can be finalized without the match, and then the two share the place.
    was_played = sum(m.is_complete and len(m.players) == 2 for m in matches) >= len(people) > 3
    is_due = tournament.hold_third_place_match and not tournament.is_finalized
    plan = ChallongeStage("single-elimination", {"third_place": was_played or is_due})
    return _with_bracket(plan, tournament, matches, people)


def _double(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    if (modifier := tournament.grand_finals_modifier) not in FINALS:
        problem = _('The file has grand finals of the kind "%s", which Brawlboard does not know.')
        raise Refused(problem % modifier[:40])
    plan = ChallongeStage("double-elimination", dict(FINALS[modifier]))
    return _with_bracket(plan, tournament, matches, people)


def _with_bracket(
    plan: ChallongeStage,
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    if not matches:
        return plan
    plan.matches = in_order_of_play(matches, rounds_for(len(people)))
    plan.entrants = _seeded(people)
    is_double = plan.format == "double-elimination"
    seeding = find_seeding(plan.matches, [each.id for each in people], is_double=is_double)
    if seeding is None:
        if not tournament.is_played_out:
            note(_("The file does not link every match, so the bracket is drawn from the seeds."))
        return plan
    plan.entrants = [Entrant(player, seed) for player, seed in seeding.seeds.items()]
    orders = seeding.drop_ins.items()
    if any(order != drop_in_order(number, len(order)) for number, order in orders):
        # A dynamic bracket keeps each order that has been chosen, and here all of them have.
        plan.settings["drop_ins"] = "dynamic"
        plan.state = {"drop_ins": {str(number): order for number, order in orders}}
    return plan


def _round_robin(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    plan = _everyone_meets(tournament, matches, [people], laps=tournament.rr_iterations)
    plan.entrants = _seeded(people)
    return plan


def _groups(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    if not matches:
        raise Refused(
            _(
                "The file has a group stage but none of its matches, so the groups are not known. "
                "Start the group stage on Challonge, and download the file again."
            )
        )
    rivals: dict[int, set[int]] = defaultdict(set)
    for match in matches:
        for player in match.players:
            rivals[player].update(match.players)
    # In a round robin, a player and their opponents are the whole group.
    groups: dict[frozenset[int], list[ChallongeParticipant]] = defaultdict(list)
    for each in people:
        groups[frozenset(rivals[each.id])].append(each)
    if any(len(group) != len(members) for group, members in groups.items()):
        raise Refused(
            _(
                "The file has a group stage in which not everyone meets the rest of their group. "
                "Brawlboard plays groups only as round robins."
            )
        )
    plan = _everyone_meets(tournament, matches, list(groups.values()), laps=1)
    number = {player: at for at, group in enumerate(groups, 1) for player in group}
    plan.entrants = [
        Entrant(each.id, seed, group=number[each.id] if len(groups) > 1 else None)
        for seed, each in enumerate(people, 1)
    ]
    return plan


def _everyone_meets(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    groups: Sequence[Sequence[ChallongeParticipant]],
    *,
    laps: int,
) -> ChallongeStage:
    matches = _by_round(matches)
    laps = max(1, laps, *Counter(frozenset(match.players) for match in matches).values())
    if laps > MOST_MEETINGS:
        problem = _("The file has a round robin of %(laps)d laps, and the limit is %(most)d.")
        raise Refused(problem % {"laps": laps, "most": MOST_MEETINGS})
    if (total := laps * sum(comb(len(group), 2) for group in groups)) > MAX_FILE_ROWS:
        problem = _("The file has a round robin of %(total)d matches, and the limit is %(most)d.")
        raise Refused(problem % {"total": total, "most": MAX_FILE_ROWS})
    if tournament.ranked_by not in RANK_BY and not tournament.is_finalized:
        line = _('Challonge ranked this by "%s", which Brawlboard lacks. Matches won decide.')
        note(line % tournament.ranked_by[:40])
    settings = {
        "groups": len(groups),
        "meetings": laps,
        "rank_by": RANK_BY.get(tournament.ranked_by, "matches"),
        "tiebreaks": _tiebreaks(tournament, ROUND_ROBIN_TIEBREAKS),
    }
    return ChallongeStage("round-robin", settings, matches=matches)


def _swiss(
    tournament: ChallongeTournament,
    matches: Sequence[ChallongeMatch],
    people: Sequence[ChallongeParticipant],
) -> ChallongeStage:
    matches = _by_round(matches)
    seated: dict[int, Counter[int]] = defaultdict(Counter)
    for match in matches:
        seated[match.round].update(match.players)
    for number, times in seated.items():
        if twice := [each.called for each in people if times[each.id] > 1]:
            problem = _("The file has %(name)s in two matches of round %(round)d of a Swiss.")
            raise Refused(problem % {"name": twice[0], "round": number})
    paired = max(seated, default=0)
    rounds = paired if tournament.is_played_out else max(paired, tournament.swiss_rounds)
    if not tournament.is_finalized:
        note(_("From here on a win is 3 points and a draw 1, and Brawlboard's tiebreaks apply."))
    settings = {
        "rounds": rounds if tournament.swiss_rounds or tournament.is_played_out else None,
        "first_round": "seeded",
        "allow_rematches": len({frozenset(match.players) for match in matches}) < len(matches),
        "tiebreaks": _tiebreaks(tournament, SWISS_TIEBREAKS),
    }
    return ChallongeStage("swiss", settings, _seeded(people), matches, byes=_byes(seated, people))


def _byes(
    seated: Mapping[int, Counter[int]], people: Sequence[ChallongeParticipant]
) -> dict[int, int]:
    """A bye has no match, so it went to whoever had none and was in the event at the time."""
    rounds_of = {each.id: [n for n in seated if each.id in seated[n]] for each in people}
    byes = {}
    for number in seated:
        idle = [each for each in people if each.id not in seated[number]]
        idle = [each for each in idle if each.active or any(n > number for n in rounds_of[each.id])]
        arrived = [each for each in idle if any(n < number for n in rounds_of[each.id])]
        if len(idle := arrived or idle) == 1:
            byes[number] = idle[0].id
        elif idle:
            line = _("In round %(round)d these had no match, and none is given a bye: %(names)s.")
            note(line % {"round": number, "names": listed([each.called for each in idle])})
    return byes


def _by_round(matches: Sequence[ChallongeMatch]) -> list[ChallongeMatch]:
    """Without those that wait for their players, as a Swiss's later rounds do."""
    for match in matches:
        if not 1 <= match.round <= MOST_ROUNDS * MOST_MEETINGS:
            problem = _("Match %(match)d is in round %(round)d, which this format cannot have.")
            raise Refused(problem % {"match": match.id, "round": match.round})
    paired = (match for match in matches if len(match.players) == 2)
    return sorted(paired, key=lambda match: (match.round, match.id))


def _tiebreaks(tournament: ChallongeTournament, ours: Mapping[str, str]) -> str:
    """Blank, which is the default, if we have none of them."""
    theirs = [each for each in tournament.tie_breaks if each and each != tournament.ranked_by]
    if (
        lacking := [each[:40] for each in theirs if each not in ours]
    ) and not tournament.is_finalized:
        note(_("These tiebreaks are left out, since this format lacks them: %s.") % listed(lacking))
    return ",".join(dict.fromkeys(ours[each] for each in theirs if each in ours))


PLANNERS = {
    "single elimination": _single,
    "double elimination": _double,
    "round robin": _round_robin,
    "swiss": _swiss,
}
