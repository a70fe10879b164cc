"""Swiss-6 picks. One stays secret, and may be changed, until the opponent's is in."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from fighters.selectors import fighter_named
from tournaments.checks.scores import Contender, check_against_dice, read_scores
from tournaments.checks.submission import Submission
from tournaments.formats.history import Badge, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.swiss_6 import may_repeat
from tournaments.models import Entry, FighterCopy, Match, Seat, Stage
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.matches import find_match
from tournaments.shared.queries.players import Admission
from tournaments.shared.queries.stages import outline_of

UNPLAYED = (Status.VOID, Status.FORFEIT, Status.BYE)


@dataclass(frozen=True)
class PickedFighters:
    """One player's fighters. It holds their secret picks, so only they may see it."""

    seats: list[Seat]
    rounds_to_come: int
    distinct: int

    @property
    def used(self) -> list[str]:
        return self.used_outside(None)

    @property
    def still_needed(self) -> int:
        return max(0, self.distinct - len(self.used))

    @property
    def repeats_left(self) -> int:
        return max(0, self.matches_after(None) - self.still_needed)

    def used_outside(self, seat: Seat | None) -> list[str]:
        return list(dict.fromkeys(each.pick for each in self.seats if each.pick and each != seat))

    def matches_after(self, seat: Seat | None) -> int:
        unpicked = [s for s in self.seats if s.match.status == Status.OPEN and not s.pick]
        return self.rounds_to_come + sum(each != seat for each in unpicked)

    def barred_at(self, seat: Seat) -> list[str]:
        """The fighters that the player may not repeat in this seat's match."""
        used = self.used_outside(seat)
        free = may_repeat(used, matches_after=self.matches_after(seat), distinct=self.distinct)
        return [] if free else used


def picked_fighters(stage: Stage, entry: Entry) -> PickedFighters:
    seats = Seat.objects.filter(entry=entry, match__stage=stage).exclude(match__status__in=UNPLAYED)
    return PickedFighters(
        list(seats.select_related("match").order_by("match__round", "match__number")),
        _rounds_to_come(stage),
        stage.settings["distinct_fighters"],
    )


def short_of_fighters(stage: Stage) -> list[Badge]:
    """Those who have not shown enough different fighters, because results came in without one."""
    seats = Seat.objects.filter(match__stage=stage, match__status=Status.CONFIRMED)
    played: dict[Badge, list[str]] = defaultdict(list)
    for badge, fighter in seats.values_list("entry__badge", "fighter_name"):
        played[badge].append(fighter)
    distinct = stage.settings["distinct_fighters"]
    return sorted(
        badge
        for badge, fighters in played.items()
        if "" in fighters and len(set(fighters) - {""}) < min(distinct, len(fighters))
    )


def _rounds_to_come(stage: Stage) -> int:
    """Swiss rounds that are not paired yet, each of which should bring one more match."""
    planned = stage.paired_rules.planned_rounds(outline_of(stage))
    if planned is None:
        return 0
    latest = stage.matches.exclude(status=Status.VOID).aggregate(round=Max("round"))["round"]
    return max(0, planned - (latest or 0))


def takes_picks(stage: Stage) -> bool:
    return stage.rules.picks_fighters


def pick_fighter(*, match: Match, player: Entry, fighter: str, by: Actor = None) -> Match:
    """The desk may also name the fighter of a match whose result came in without one."""
    with changing(match.event) as event:
        match = find_match(event, match.number)
        seat = match.seat_of(player)
        if seat is None:
            raise NotAllowed(_("Match %d is not one of yours.") % match.number)
        if not takes_picks(match.stage):
            raise Conflict(_("Fighters are picked for each match only in Swiss-6."))
        may_name_late = match.status not in UNPLAYED and not isinstance(by, Entry)
        if match.status != Status.OPEN and not may_name_late:
            raise Conflict(_("Match %d is no longer open, so it takes no pick.") % match.number)
        _pick(match, seat, player, fighter)
        if _all_picked(match) or match.decided:
            _reveal(match)
            _check_earlier_scores(match)
        write_log(event, gettext_noop("Picked a fighter"), by=by, entry=player, match=match)
    return match


def take_picks(match: Match, mine: Seat, theirs: Seat | None, submission: Submission) -> None:
    """Keep the fighters that a result names. A player, who gives no `theirs`, speaks for one."""
    if not takes_picks(match.stage):
        return
    if submission.record is None and read_outcome(submission.result).is_forfeit:
        return
    for seat, named in ((mine, submission.player_fighter), (theirs, submission.opponent_fighter)):
        if seat and seat.entry and named.strip():
            _pick(match, seat, seat.entry, named)
    # A player who has not picked must not get to see the other's pick by sending a report.
    if theirs or _all_picked(match):
        _reveal(match)


def require_picks_for_scores(match: Match, submission: Submission) -> None:
    """Checking a player's scores against a secret pick would let them probe for it."""
    hidden = takes_picks(match.stage) and not all(s.fighter_name for s in match.seats.all())
    if hidden and any(read_scores(submission.scores)):
        raise Conflict(
            _(
                "Scores are checked against both fighters, and both picks are not in yet. "
                "Pick first, or send the result without its scores."
            )
        )


def reveal_if_played(match: Match) -> None:
    """Once a result counts, a pick that was never answered has no reason to stay secret."""
    if match.status == Status.CONFIRMED:
        _reveal(match)


def without_picks(stage: Stage, submission: Submission) -> Submission:
    """In Swiss-6 the fighters that a result names are picks, not the players' own fighters."""
    if not takes_picks(stage):
        return submission
    return replace(submission, player_fighter="", opponent_fighter="")


def contender(fighter: FighterCopy) -> Contender | None:
    return (fighter.fighter_name, fighter.recipe) if fighter.has_recipe else None


def _pick(match: Match, seat: Seat, player: Entry, named: str) -> None:
    name = Admission(match.event).admit(named).name
    details: dict[str, object] = {"player": player.name, "fighter": name, "picked": seat.pick}
    if name == seat.pick:
        return
    if seat.fighter_name:
        raise Conflict(_("%(player)s picked %(picked)s for this match, not %(fighter)s.") % details)
    picked = picked_fighters(match.stage, player)
    if name in picked.barred_at(seat):
        problem = _(
            "%(player)s has already used %(fighter)s, and cannot repeat a fighter: with "
            "%(used)d used and %(left)d more to play, that would not reach %(distinct)d different."
        )
        counts = {"used": len(picked.used_outside(seat)), "left": picked.matches_after(seat)}
        raise Conflict(problem % (details | counts | {"distinct": picked.distinct}))
    seat.secret_pick = name
    seat.save(update_fields=["secret_pick"])


def _check_earlier_scores(match: Match) -> None:
    first, second = map(contender, match.seats.all())
    if first and second:
        check_against_dice(read_scores(match.scores), first, second)


def _all_picked(match: Match) -> bool:
    return all(seat.pick for seat in match.seats.all())


def _reveal(match: Match) -> None:
    for seat in match.seats.all():
        if seat.secret_pick:
            seat.copy_fighter(fighter_named(seat.secret_pick))
            seat.secret_pick = ""
            seat.save()
