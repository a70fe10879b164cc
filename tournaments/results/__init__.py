"""Claims and rulings: the one way in for a result."""
