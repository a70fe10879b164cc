"""Stores games of any kind, and makes each change to one under its lock."""
