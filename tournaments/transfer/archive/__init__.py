"""One whole event as a JSON file. docs/backups.md describes the format."""
