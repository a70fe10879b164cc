"""Which of an event's stages have pairings, a bracket or a cross-table to show."""

from enum import StrEnum

from tournaments.formats.elimination import Elimination
from tournaments.formats.paired import PairedFormat
from tournaments.formats.round_robin import RoundRobin
from tournaments.models import Event, Stage


class Page(StrEnum):
    PAIRINGS = "pairings"
    BRACKET = "bracket"
    CROSS_TABLE = "cross_table"


_SHOWN_BY = {Page.PAIRINGS: PairedFormat, Page.BRACKET: Elimination, Page.CROSS_TABLE: RoundRobin}


def has_page(stage: Stage, page: Page) -> bool:
    rules = stage.rules
    return isinstance(rules, PairedFormat) and isinstance(
        rules.pairing(stage.settings), _SHOWN_BY[page]
    )


def stages_so_far(event: Event) -> list[Stage]:
    if event.stage.number == 1:
        return [event.stage]
    return list(event.stages.filter(number__lte=event.stage.number))


def stages_with(event: Event, page: Page) -> list[Stage]:
    return [stage for stage in stages_so_far(event) if has_page(stage, page)]
