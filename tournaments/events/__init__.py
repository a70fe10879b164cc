"""Settings, staff, finishing and the log."""
