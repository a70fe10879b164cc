import brawlboard  # noqa: F401  It keeps old import paths working.
