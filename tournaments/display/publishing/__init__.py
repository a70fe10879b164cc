"""The public pages as a static site, which needs no server."""
