"""Bots that weigh their choices: `novice`, `steady` and `strong`."""
