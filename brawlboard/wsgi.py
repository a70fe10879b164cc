"""The WSGI application, for `serve` or any other WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brawlboard.settings")
django_application = get_wsgi_application()

from brawlboard.server.front import CachedPagesFirst  # noqa: E402 (it needs Django set up)

application = CachedPagesFirst(django_application)
