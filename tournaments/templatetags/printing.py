"""Pieces of printed sheets and of the big screen."""

import re
import unicodedata

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from fighters.recipes import SKILL_NAMES, RecipeError, split_die
from tournaments.display.queries.pairings import PairedPlayer
from tournaments.display.queries.standings import StandingRow
from tournaments.models import Entry, Match
from tournaments.paper.sheets.base import fit_step
from tournaments.standings.tally import Tally
from tournaments.standings.workings import format_figure

register = template.Library()

DICE_IN_A_ROW = 6
SHORT_NAME, NAME_END = 16, 6  # In letters.


@register.simple_tag
def fitted(text: object) -> SafeString:
    """A name in any script, in type small enough for all of it to show."""
    return format_html('<bdi class="fit fit--{}">{}</bdi>', fit_step(str(text)), text)


@register.filter
def keeping_end(name: str) -> SafeString:
    """A name on one line. If there is no room its middle goes, as the end often tells two apart."""
    if len(name) <= SHORT_NAME:
        return format_html("<bdi>{}</bdi>", name)
    cut = len(name) - NAME_END
    while cut and unicodedata.category(name[cut]).startswith("M"):  # Stays with its letter.
        cut -= 1
    parts = '<bdi class="keeps-end"><span>{}</span><span>{}</span></bdi>'
    return format_html(parts, name[:cut], name[cut:])


@register.simple_tag
def dice_in_circles(recipe: str) -> SafeString:
    """As on a Button Men button: each size in a circle, with its skill codes above."""
    dice = [_circle(die) for die in recipe.split()]
    crowding = (len(dice) > DICE_IN_A_ROW) + (len(dice) > 2 * DICE_IN_A_ROW)
    circles = format_html_join(
        "", '<span class="circle circle--{}"><i>{}</i><b>{}</b></span>', dice
    )
    return format_html('<span class="circles circles--{}">{}</span>', crowding, circles)


@register.filter
def breakable(address: str) -> SafeString:
    """Lets an address wrap after a slash, and not in the middle of a word."""
    parts = re.findall(r"[^/]+/*", address)
    return format_html_join(SafeString("<wbr>"), "{}", ((part,) for part in parts))


@register.filter
def figure(row: StandingRow, key: str) -> str:
    """One of the format's own columns, which a player from an earlier stage may lack."""
    figures = row.standing.figures
    return format_figure(figures[key]) if key in figures else ""


@register.filter
def labels(corners: list[PairedPlayer]) -> str:
    return ", ".join(corner.label for corner in corners)


@register.filter
def record(tally: Tally) -> str:
    drawn = f"–{tally.matches_drawn}" if tally.matches_drawn else ""
    return f"{tally.matches_won}–{tally.matches_lost}{drawn}"


@register.filter
def winner_first(match: Match) -> tuple[Entry | None, str, Entry | None]:
    """The two players of a decided match, with the rounds that each won between them."""
    seat = match.outcome.winner or 0
    seen = match.outcome.seen_from(seat)
    return match.players[seat], f"{seen.won}–{seen.lost}", match.players[1 - seat]


def _circle(die: str) -> tuple[str, str, str]:
    try:
        sides, skills = split_die(die)
    except RecipeError:
        sides, skills = die, frozenset()
    codes = "".join(code for code in SKILL_NAMES if code in skills)
    return "long" if len(sides) > 2 else "short", codes, sides
