"""Exports, and restoring an event from one."""
