"""What importing results and importing card lines have in common."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from django.db.models import Max
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.names import name_key, near_names
from tournaments.checks.submission import Submission
from tournaments.files.columns import Hints
from tournaments.files.reading import RESULTS
from tournaments.files.rows import Row
from tournaments.formats.history import Status
from tournaments.formats.outcome import read_outcome
from tournaments.imports.importer import Importer, cannot_undo
from tournaments.models import Event, Stage
from tournaments.names import player_key, split_reference
from tournaments.results.services.checking import NotPaired
from tournaments.results.services.follow_on import NeedsCascade
from tournaments.results.services.record import Ledger
from tournaments.shared.journal import Actor
from tournaments.shared.queries.players import Admission, Roster
from tournaments.shared.queries.stages import load_history


def submission_from(row: Row) -> Submission:
    row.check()
    return Submission(
        result=row["result"],
        scores=row["scores"],
        player_fighter=row["player_fighter"],
        opponent_fighter=row["opponent_fighter"],
        time=row["time"],
    )


class MatchImporter(Importer):
    may_repeat = True
    layout = RESULTS

    def __init__(self, event: Event, by: Actor = None) -> None:
        super().__init__(event, by)
        self.event = event

    def hints(self) -> Hints:
        return {} if self.event.stage.rules.multiplayer else {"result": _is_a_result}

    def suggest(self, column: str, text: str) -> list[str]:
        if column in ("player", "opponent"):
            namesakes = self._roster.by_key.get(player_key(text), [])
            if namesakes or split_reference(text)[1] is not None:
                return list(map(str, namesakes)) if len(namesakes) > 1 else []
            if text.isdecimal() and (entry := self._roster.by_badge.get(int(text[:10]))):
                return [str(entry)]
            return near_names(text, (entry.name for entry in self._roster.by_badge.values()))
        if column.endswith("_fighter") and name_key(text) not in map(name_key, self._fighters):
            return near_names(text, self._fighters)
        return []

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.event)

    @cached_property
    def _fighters(self) -> list[str]:
        return list(Admission(self.event).fighters().values_list("name", flat=True))


def _is_a_result(text: str) -> bool:
    with suppress(Refused):
        return bool(read_outcome(text))
    return False


@contextmanager
def offering_to_pair(stage: Stage) -> Iterator[None]:
    try:
        yield
    except NotPaired as refusal:
        if not stage.takes_given_pairings:
            raise
        way_out = _(
            "If it was paired on paper, give each round under Rounds, or with pair --from, and "
            "then import that round's rows."
        )
        raise NotPaired(f"{refusal} {way_out}") from None


def stage_and_round(event: Event) -> dict[str, int]:
    live = event.stage.matches.exclude(status=Status.VOID)
    return {"stage": event.stage.number, "round": live.aggregate(last=Max("round"))["last"] or 0}


def check_not_moved_on(event: Event, then: dict[str, int]) -> None:
    """A pairing that was made from the results rests on them."""
    now, stage = stage_and_round(event), event.stage
    if now["stage"] != then["stage"]:
        raise cannot_undo(_("The event is now in stage %d.") % now["stage"])
    if now["round"] > then["round"] and stage.paired_rules.planned_rounds(load_history(stage)):
        raise cannot_undo(_("Round %d has been paired since. Undo that first.") % now["round"])


def finish_undoing(ledger: Ledger) -> None:
    ledger.save()
    try:
        ledger.follow_on()
    except NeedsCascade:
        raise cannot_undo(_("Later matches have been played since.")) from None
