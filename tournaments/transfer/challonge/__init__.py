"""Moving in from Challonge: its JSON is read, planned as stages, and played again here."""
