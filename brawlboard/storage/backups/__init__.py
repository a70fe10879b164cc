"""Backups. Each is one SQLite file, whichever database it came from or goes back into."""
