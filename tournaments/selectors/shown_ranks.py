"""Ranks as the pages show them."""

from dataclasses import replace

from tournaments.formats.history import History
from tournaments.selectors.standings import StandingRow


def as_shown(rows: list[StandingRow], stage: History) -> list[StandingRow]:
    """Nobody has a rank in a stage that is waiting for its first result."""
    playing = {entrant.badge for entrant in stage.entrants}
    tallies = (row.tally for row in rows if row.entry.badge in playing)
    # Wins are no sign of play, since a bye is one.
    has_result = any(each.matches_lost or each.matches_drawn for each in tallies)
    if has_result or not rows or rows[0].entry.event.finished:
        return rows
    return [
        replace(row, standing=replace(row.standing, rank=None))
        if row.entry.badge in playing
        else row
        for row in rows
    ]
