"""The player's phone, and the kiosk."""
