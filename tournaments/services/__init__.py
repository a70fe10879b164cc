"""Every write. Each takes the event's lock, checks, writes and logs in one transaction."""
