"""Ranks as the pages show them."""

from dataclasses import replace

from tournaments.formats.history import History
from tournaments.selectors.standings import StandingRow


def as_shown(rows: list[StandingRow], stage: History) -> list[StandingRow]:
    """Until a stage has a result its players are all level, and none of them is called first."""
    playing = {entrant.badge for entrant in stage.entrants}
    tallies = (row.tally for row in rows if row.entry.badge in playing)
    if any(each.matches_won or each.matches_lost or each.matches_drawn for each in tallies):
        return rows
    return [
        replace(row, standing=replace(row.standing, rank=None))
        if row.entry.badge in playing
        else row
        for row in rows
    ]
