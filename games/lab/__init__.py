"""Measures fighters and variants by simulation. Plain Python. docs/lab.md is the guide."""
