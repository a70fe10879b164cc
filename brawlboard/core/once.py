"""Makes a staff form safe to send twice, in the apps that lie below the one with the receipts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.module_loading import import_string


def once(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Its form starts with `{% once %}`."""

    @wraps(view)
    def answered_once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        answer: HttpResponseBase = import_string(settings.ONCE)(view)(request, *args, **kwargs)
        return answer

    return answered_once
