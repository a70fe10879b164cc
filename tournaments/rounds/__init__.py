"""Pairing, cuts, the room and its clock."""
