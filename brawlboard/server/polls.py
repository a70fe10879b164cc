"""Tells a phone that its private page will do, without drawing it or keeping a copy.

The owner's own news must show at once. The rest, such as a rank, may lag while the server is busy.
So the page's tag holds a version of each, and the time at which it was drawn.
"""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified

View = Callable[..., HttpResponseBase]

LONGEST_LAG_SECONDS = 180
TAG = re.compile(r'W/"(?P<own>\w+)\.(?P<rest>\w+)\.(?P<drawn_at>[0-9]{1,12})"')


@dataclass(frozen=True)
class PageVersion:
    own: str
    rest: str

    def new_tag(self) -> str:
        return f'W/"{self.own}.{self.rest}.{int(time.time())}"'

    def lets_keep(self, tag: str, *, is_busy: bool = False) -> bool:
        held = TAG.fullmatch(tag)
        if held is None or abs(time.time() - int(held["drawn_at"])) >= LONGEST_LAG_SECONDS:
            return False
        return held["own"] == self.own and (is_busy or held["rest"] == self.rest)


class PolledRequest(HttpRequest):
    page_tag: str  # For the page to carry, so that even its first poll can be answered cheaply.


def polled(version_of: Callable[..., PageVersion | None]) -> Callable[[View], View]:
    """`version_of` takes the URL's keyword arguments, and must be cheap."""

    def decorate(view: View) -> View:
        @wraps(view)
        def polled_view(request: PolledRequest, **kwargs: Any) -> HttpResponseBase:
            version, held = version_of(**kwargs), request.headers.get("If-None-Match", "")
            if version is None:
                return view(request, **kwargs)
            if version.lets_keep(held):
                return HttpResponseNotModified(headers={"ETag": held})
            request.page_tag = version.new_tag()
            response = view(request, **kwargs)
            response["ETag"] = request.page_tag
            return response

        vars(polled_view)["private_version"] = version_of  # For the gateway, ahead of Django.
        return polled_view

    return decorate
