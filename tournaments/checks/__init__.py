"""The three depths of check on a submitted result, in plain Python."""
