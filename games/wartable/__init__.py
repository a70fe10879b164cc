"""Turns a wargame into what its page shows, and forms on that page into decisions."""
