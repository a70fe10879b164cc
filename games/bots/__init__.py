"""Players that are programs, and games played by them."""
