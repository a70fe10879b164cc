"""Django's handler, which `serve` runs behind `brawlboard.server.gateway`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brawlboard.settings")
application = get_wsgi_application()
