"""Averages, tiebreaks and places, in exact fractions and plain Python."""

# The formats import these modules, and these import the formats' history. Loading the formats
# first makes either a safe place to start.
import tournaments.formats  # noqa: F401
