"""Turns a match into what the dice table shows, and taps on it into decisions."""
