"""Files in and out: spreadsheets, exports and printing."""
