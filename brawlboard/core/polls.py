"""Tells a phone that its private page is unchanged, without drawing it or keeping a copy.

Such a page has parts that must follow at once, which its version covers, and parts that may lag,
such as a rank. So its tag holds the version, and the time at which it was drawn.
"""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified

View = Callable[..., HttpResponseBase]

TAG = re.compile(r'W/"(?P<version>\w+)-(?P<drawn_at>[0-9]{1,12})"')


class PolledRequest(HttpRequest):
    page_tag: str  # For the page to carry, so that even its first poll can be answered cheaply.


@dataclass(frozen=True)
class Polled:
    """Decorates a view. `version_of` takes the URL's keyword arguments, and must be cheap."""

    version_of: Callable[..., str | None]
    refresh_seconds: int

    def __call__(self, view: View) -> View:
        @wraps(view)
        def polled_view(request: PolledRequest, **kwargs: Any) -> HttpResponseBase:
            version, held = self.version_of(**kwargs), request.headers.get("If-None-Match", "")
            if version is None:
                return view(request, **kwargs)
            if self.will_do(held, version):
                return HttpResponseNotModified(headers={"ETag": held})
            request.page_tag = f'W/"{version}-{int(time.time())}"'
            response = view(request, **kwargs)
            response["ETag"] = request.page_tag
            return response

        vars(polled_view)["polled"] = self
        return polled_view

    def will_do(self, tag: str, version: str, *, is_busy: bool = False) -> bool:
        """Whether the phone may keep the page with this tag. On a busy server, it lags longer."""
        held = TAG.fullmatch(tag)
        if held is None or held["version"] != version:
            return False
        patience = self.refresh_seconds * (10 if is_busy else 1)
        return abs(time.time() - int(held["drawn_at"])) < patience
