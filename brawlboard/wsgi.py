"""The WSGI application, for `serve` or any other WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brawlboard.settings")
django_application = get_wsgi_application()

# These need Django set up first.
from brawlboard.server.bodies import GuardedBodies  # noqa: E402
from brawlboard.server.front import CachedPagesFirst  # noqa: E402

application = CachedPagesFirst(GuardedBodies(django_application))
