"""Standings, pairings, brackets, charts and the big screen."""
