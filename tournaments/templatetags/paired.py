"""What the pages of any event show of its paired stages."""

from django import template

from tournaments.models import Entry, Event
from tournaments.selectors.card_pairing import Agenda
from tournaments.selectors.stage_pages import Page, has_page, stages_so_far

register = template.Library()


@register.simple_tag
def paired_pages(event: Event) -> dict[str, bool]:
    """Which of the pairings, bracket and cross_table pages the event has."""
    stages = stages_so_far(event)
    return {page.value: any(has_page(stage, page) for stage in stages) for page in Page}


@register.simple_tag
def agenda_of(entry: Entry) -> Agenda | None:
    return Agenda(entry) if entry.event.stage.rules.paired and not entry.event.finished else None
