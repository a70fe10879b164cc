"""The wargame's pages. Seats, spectators and bots use the dice table's routes."""
