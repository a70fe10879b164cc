"""Standings worked out from a ledger alone, slowly and plainly, by the published rules."""
