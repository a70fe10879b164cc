"""Swiss-6 picks. One stays secret, and may be changed, until the opponent's is in."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, replace

from django.db.models import Max
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from fighters.names import name_key
from fighters.selectors import fighter_named
from tournaments.checks.scores import Contender, check_against_dice, read_scores
from tournaments.checks.submission import Submission
from tournaments.formats.history import Badge, Status
from tournaments.formats.outcome import read_outcome
from tournaments.formats.swiss_6 import may_repeat, repeats_too_often
from tournaments.models import Entry, FighterCopy, Match, Seat, Stage
from tournaments.shared.consequences import note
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

    @property
    def unnamed(self) -> list[Seat]:
        """In matches whose result came in without this player's fighter."""
        return [seat for seat in self.seats if seat.match.result and not seat.pick]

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
    distinct = stage.settings["distinct_fighters"]
    return sorted(
        badge
        for badge, fighters in _played(stage).items()
        if "" in fighters and len(set(fighters) - {""}) < min(distinct, len(fighters))
    )


def repeaters(stage: Stage) -> list[Badge]:
    """Those who have used a fighter again, and have too few different ones because of it."""
    distinct = stage.settings["distinct_fighters"]
    played = _played(stage).items()
    return sorted(badge for badge, picks in played if repeats_too_often(picks, distinct=distinct))


def _played(stage: Stage) -> dict[Badge, list[str]]:
    seats = Seat.objects.filter(match__stage=stage, match__status=Status.CONFIRMED)
    played: dict[Badge, list[str]] = defaultdict(list)
    for badge, fighter in seats.values_list("entry__badge", "fighter_name"):
        played[badge].append(fighter)
    return played


def note_repeats(match: Match) -> None:
    """For a match that was corrected or reopened. Its picks may have been used again since."""
    if not takes_picks(match.stage) or match.status in UNPLAYED:
        return
    line = _(
        "%(player)s has %(fighter)s in more than one match (%(numbers)s), and so falls short of "
        "%(distinct)d different fighters. If a fighter is wrong, correct it on its match’s page."
    )
    for seat in match.seats.all():
        if not (seat.entry and seat.pick):
            continue
        picked = picked_fighters(match.stage, seat.entry)
        picks = [each.pick for each in picked.seats] + [""] * picked.rounds_to_come
        numbers = [str(each.match.number) for each in picked.seats if each.pick == seat.pick]
        if len(numbers) > 1 and repeats_too_often(picks, distinct=picked.distinct):
            details = {"player": match.event.label(seat.entry), "fighter": seat.pick}
            note(line % (details | {"numbers": ", ".join(numbers), "distinct": picked.distinct}))


def _rounds_to_come(stage: Stage) -> int:
    """Swiss rounds that are not paired yet, each of which should bring one more match."""
    planned = stage.paired_rules.planned_rounds(outline_of(stage))
    if planned is None:
        return 0
    latest = stage.matches.exclude(status=Status.VOID).aggregate(round=Max("round"))["round"]
    return max(0, planned - (latest or 0))


def takes_picks(stage: Stage) -> bool:
    return stage.rules.picks_fighters


def may_name_late(seat: Seat) -> bool:
    """A player fills in what a report left out. What the desk has ruled on is the desk's."""
    return not (seat.pick or seat.match.ruled)


def take_pick(match: Match, seat: Seat, player: Entry, named: str, *, by_desk: bool) -> bool:
    """Returns whether that brought a fighter into view."""
    before = shown_picks(match)
    _pick(match, seat, player, named, by_desk=by_desk)
    if _all_picked(match) or match.decided:
        _reveal(match)
        _check_earlier_scores(match)
    return shown_picks(match) != before


def amend_picks(match: Match, submission: Submission) -> bool:
    """The desk's word on the fighters replaces what was picked. Returns whether that is news.

    What has been played is not refused for a repeat: `note_repeats` tells of that.
    """
    if not takes_picks(match.stage) or _is_forfeit(submission):
        return False
    before, admission = shown_picks(match) or [], Admission(match.event)
    typed = (submission.player_fighter, submission.opponent_fighter)
    # These two were admitted when they were picked, and keep the dice that they had then.
    known = {name_key(seat.fighter_name): copy(seat) for seat in match.seats.all()}
    for seat, named in zip(match.seats.all(), typed, strict=True):
        if named.strip():
            seat.copy_fighter(known.get(name_key(named)) or admission.admit(named))
            _note_if_replaced(match, seat, seat.fighter_name)
            seat.secret_pick = ""
            seat.save()
    return (shown_picks(match) or []) != before


def shown_picks(match: Match) -> list[str] | None:
    """In seat order, for a version to keep. None if there are none to show."""
    picks = [seat.fighter_name for seat in match.seats.all()] if takes_picks(match.stage) else []
    return picks if any(picks) else None


def take_picks(match: Match, mine: Seat, theirs: Seat | None, submission: Submission) -> None:
    """Keep the fighters that a result names. A player, who gives no `theirs`, speaks for one."""
    if not takes_picks(match.stage) or _is_forfeit(submission):
        return
    for seat, named in ((mine, submission.player_fighter), (theirs, submission.opponent_fighter)):
        if seat and seat.entry and named.strip():
            _pick(match, seat, seat.entry, named, by_desk=theirs is not None)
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


def require_both_picks(match: Match, *, by_desk: bool) -> None:
    missing = [seat for seat in match.seats.all() if not seat.pick]
    if not missing:
        return
    if by_desk:
        remedy = _("Name the fighter of %s with the result.")
    else:
        remedy = _("Still to pick, on their card or at the desk: %s.")
    names = _(" and ").join(match.event.label(seat.entry) for seat in missing if seat.entry)
    raise Conflict(
        _("This event takes no result until both fighters are named. %s") % (remedy % names)
    )


def reveal_if_played(match: Match, status: Status) -> None:
    """Once a result counts, a pick that was never answered has no reason to stay secret."""
    if status == Status.CONFIRMED and takes_picks(match.stage):
        _reveal(match)


def without_picks(stage: Stage, submission: Submission) -> Submission:
    """In Swiss-6 the fighters that a result names are picks, not the players' own fighters."""
    if not takes_picks(stage):
        return submission
    return replace(submission, player_fighter="", opponent_fighter="")


def contender(fighter: FighterCopy) -> Contender | None:
    return (fighter.fighter_name, fighter.recipe) if fighter.has_recipe else None


def _is_forfeit(submission: Submission) -> bool:
    return submission.record is None and read_outcome(submission.result).is_forfeit


def _note_if_replaced(match: Match, seat: Seat, name: str) -> None:
    """It does not say what the pick was, or the desk could ask and then back out."""
    if seat.entry and seat.secret_pick not in ("", name):
        line = _("%(fighter)s replaces another fighter that %(player)s picked in secret.")
        note(line % {"fighter": name, "player": match.event.label(seat.entry)})


def _pick(match: Match, seat: Seat, player: Entry, named: str, *, by_desk: bool) -> None:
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
    if by_desk:
        _note_if_replaced(match, seat, name)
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
