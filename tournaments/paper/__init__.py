"""Printing, and typing cards in."""
