from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from brawlboard.models import ServerValue
from brawlboard.storage.trouble import GRAVE, troubles


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A real table, since SQLite answers SELECT 1 without reading its file.
        ServerValue.objects.exists()
    except DatabaseFailure:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    found = troubles()
    status = 200 if GRAVE.isdisjoint(found) else 503
    return HttpResponse("\n".join(found or ["ok"]) + "\n", content_type="text/plain", status=status)
