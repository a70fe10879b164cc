"""What gets taped to the wall."""

from django.utils.translation import gettext_noop

from tournaments.printing.badges import NO_PLAYERS
from tournaments.printing.base import Sheet
from tournaments.selectors.bracket_drawing import draw_bracket
from tournaments.selectors.history import outline_of
from tournaments.selectors.shown_ranks import as_shown
from tournaments.selectors.stage_pages import Page, has_page
from tournaments.selectors.standings import event_standings
from tournaments.selectors.statistics import standings_columns

ROWS_A_PAGE = 30

PAIRINGS = Sheet(
    id="pairings",
    name=gettext_noop("Pairings by name"),
    summary=gettext_noop("Everyone in alphabetical order, with their table and opponent."),
    when_empty=gettext_noop("No matches are waiting to be played."),
    items=lambda job: job.pairings.by_name(job.chosen_round),
    per_page=ROWS_A_PAGE,
    suits=lambda stage: has_page(stage, Page.PAIRINGS),
    asks=("stage", "round"),
)

STANDINGS = Sheet(
    id="standings",
    name=gettext_noop("Standings"),
    summary=gettext_noop("As they are now, with the time on each page."),
    when_empty=NO_PLAYERS,
    items=lambda job: as_shown(event_standings(job.event), outline_of(job.event.stage)),
    context=lambda job: {"figures": standings_columns(job.event)},
    per_page=ROWS_A_PAGE,
)

BRACKETS = Sheet(
    id="brackets",
    name=gettext_noop("Bracket"),
    summary=gettext_noop("A large bracket is split into parts that each fill a page."),
    when_empty=gettext_noop("The bracket is drawn when the stage starts."),
    items=lambda job: draw_bracket(job.pairings),
    suits=lambda stage: has_page(stage, Page.BRACKET),
    asks=("stage",),
    landscape=True,
)
