"""Elimination brackets: their shape, who stands where, and the places that follow."""
