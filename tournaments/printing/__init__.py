"""What the desk can print. A kind of sheet is a `Sheet`, its template, and a line in this list."""

from tournaments.printing import badges, cards, lists, posters, table_sheets

SHEETS = {
    sheet.id: sheet
    for sheet in (
        badges.BADGES,
        badges.BUTTONS,
        badges.PRIVATE_SLIPS,
        cards.NAMED_SCORECARDS,
        cards.BLANK_SCORECARDS,
        cards.MATCH_SLIPS,
        cards.BLANK_MATCH_SLIPS,
        table_sheets.TABLE_SHEETS,
        lists.PAIRINGS,
        lists.STANDINGS,
        lists.BRACKETS,
        posters.POSTER,
        posters.CERTIFICATE,
    )
}
