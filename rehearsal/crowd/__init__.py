"""Hundreds of careless people, who tell of each match in whatever ways their dice choose.

They make slips and take them back, and they never lie when a page asks them something.
"""
