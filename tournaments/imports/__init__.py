"""The one way in for a spreadsheet. Each feature has an `Importer` for its own kind."""
