"""What the desk can print. A kind of sheet is a `Sheet`, its template, and a line in this list."""

from tournaments.paper.sheets import badges, cards, posters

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
        cards.TABLE_SHEETS,
        posters.PAIRINGS,
        posters.STANDINGS,
        posters.BRACKETS,
        posters.POSTER,
        posters.CERTIFICATE,
        posters.AWARDS,
    )
}
