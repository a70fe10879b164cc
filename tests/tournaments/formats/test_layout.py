import itertools

import pytest

from tests.simulated import SimulatedEvent
from tournaments.formats.brackets.layout import A_PAGE, A_SCROLLING_SCREEN, Fit, lay_out


@pytest.mark.parametrize("kind", ["single-elimination", "double-elimination"])
@pytest.mark.parametrize("players", [2, 3, 5, 8, 16, 23, 33, 64, 130, 256])
@pytest.mark.parametrize("fit", [A_PAGE, A_SCROLLING_SCREEN, Fit(rows=4, columns=3)])
def test_every_real_match_is_drawn_once_on_a_sheet_that_fits_a_page(kind, players, fit):
    event = SimulatedEvent(kind, players, third_place=kind == "single-elimination")
    bracket = event.rules.bracket(event.history)
    sheets = lay_out(bracket, fit)
    drawn = [spot for sheet in sheets for column in sheet.columns for spot in column]
    assert sorted(drawn) == sorted(s for s, node in bracket.nodes.items() if node.is_contested)
    for sheet in sheets:
        assert sheet.height <= fit.rows
        assert len(sheet.columns) <= fit.columns
        for column in sheet.columns:
            rows = [sheet.rows[spot] for spot in column]
            assert all(below - above >= 1 for above, below in itertools.pairwise(rows))
