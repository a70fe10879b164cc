"""What a correction or a departure does to the standings that others were counting on."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from random import Random

from django.utils.translation import gettext as _

from tournaments.formats.history import Badge, Entrant, History
from tournaments.formats.paired import PairedFormat
from tournaments.formats.seeding import Cut, make_cut
from tournaments.models import Entry, Event, Match, Stage
from tournaments.shared.consequences import note
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import load_history


def struck_by_leaving(
    stage: Stage, history: History, badge: Badge, label: Callable[[Badge], str]
) -> list[str]:
    """The results that stop counting when this player leaves. Ask while they are still in."""
    own = [meeting for meeting in history.meetings if badge in meeting.players]
    left = replace(history, entrants=[Entrant(badge, dropped=True)], meetings=own)
    played = _struck_results(history, badge, label)
    if not (played and stage.paired_rules.pairing(stage.settings).struck_off(left)):
        return []
    why = _("Leaving before half way strikes off all of %s’s matches. They count for nobody.")
    return [why % label(badge), *played]


def _struck_results(history: History, badge: Badge, label: Callable[[Badge], str]) -> list[str]:
    lines = []
    for each in history.meetings:
        if badge in each.players and each.was_played:
            details = {"number": each.number, "result": each.result}
            details["players"] = _(" v ").join(map(label, each.seated))
            lines.append(_("Match %(number)d, %(players)s: %(result)s is struck off.") % details)
    return lines


def _labels(event: Event) -> Callable[[Badge], str]:
    roster = Roster(event)
    return lambda badge: roster.label(roster.by_badge[badge])


def note_leaving(entry: Entry) -> None:
    stage = entry.event.stage
    if stage.rules.paired and entry.active:
        note(*struck_by_leaving(stage, load_history(stage), entry.badge, _labels(entry.event)))


@contextmanager
def watching_leavers(stages: Iterable[Stage]) -> Iterator[None]:
    """Notes it if results saved in the block take somebody who has left across half way."""
    before = {
        stage: stage.paired_rules.pairing(stage.settings).struck_off(load_history(stage))
        for stage in set(stages)
        if stage.rules.paired
    }
    yield
    for stage, struck in before.items():
        history = load_history(stage)
        for badge in sorted(
            struck ^ stage.paired_rules.pairing(stage.settings).struck_off(history)
        ):
            label = _labels(stage.event)
            if badge in struck:
                line = _("%s has left, and this takes them to half way. Their matches count again.")
                note(line % label(badge))
            else:
                line = _(
                    "%s has left, and this puts them under half way. No match of theirs counts."
                )
                note(line % label(badge), *_struck_results(history, badge, label))


def is_struck(match: Match) -> bool:
    """Whether its result counts for nobody, because one of its players left early."""
    gone = {each.badge for each in match.players if each and not each.active}
    if not (gone and match.result and isinstance(match.stage.rules, PairedFormat)):
        return False
    return not gone.isdisjoint(_struck_in(match.stage, match.stage.event.stamp))


@lru_cache(maxsize=8)
def _struck_in(stage: Stage, stamp: str) -> set[Badge]:
    return stage.paired_rules.pairing(stage.settings).struck_off(load_history(stage))


@contextmanager
def watching_cuts(event: Event, stages: Iterable[Stage]) -> Iterator[None]:
    """Notes it if results saved in the block change who should have come out of these stages."""
    over = {stage.number: stage for stage in stages if stage.number < event.stage.number}
    watched = []
    for stage in over.values():
        following = event.stages.get(number=stage.number + 1)
        through = list(following.participants.values_list("entry__badge", flat=True))
        watched.append((stage, following, through, _cut_due(stage, following, through)))
    yield
    for stage, following, through, before in watched:
        note(*_cut_changes(following, set(through), before, _cut_due(stage, following, through)))


def _cut_due(stage: Stage, following: Stage, through: list[Badge]) -> Cut:
    """Those who did go through win any tie, and keep their place if they have left since."""
    history = load_history(stage)
    standings, gone = stage.rules.standings(history), history.gone - set(through)
    return make_cut(standings, following.cut, Random(0), gone=gone, prefer=through)


def _cut_changes(following: Stage, through: set[Badge], before: Cut, after: Cut) -> list[str]:
    def names(badges: Iterable[Badge]) -> str:
        return ", ".join(
            map(following.event.label, following.event.entries.filter(badge__in=badges))
        )

    due, lines = set(after.through), []
    if due not in (set(before.through), through):
        line = _("This changes the cut: %(due)s should have gone through, in place of %(out)s.")
        lines.append(line % {"due": names(due - through), "out": names(through - due) or "-"})
    if after.tied and set(after.tied) != set(before.tied):
        lines.append(_("These players are now level across the cut: %s.") % names(after.tied))
    if lines:
        how = _(
            "Stage %d keeps its players. To make the cut again, an organizer undoes that stage "
            "back to its start, which voids its results, and then makes the cut under Stages."
        )
        lines.append(how % following.number)
    return lines
