"""Runs the site: granian, the layer ahead of Django, and the middleware."""
