"""Where the data is kept: the database, the disk and backups."""
