"""Marks the few views that may be sent a large body."""

from collections.abc import Callable
from typing import TypeVar

from brawlboard.core import limits

ViewT = TypeVar("ViewT", bound=Callable[..., object])

_MARK = "body_limit"

BODY_ERROR = "brawlboard.body_error"  # In a request's META: why the gateway has no body for it.


def accepts_uploads(view: ViewT) -> ViewT:
    """Let `view` take a body as big as the biggest file. It still checks each file's own size."""
    setattr(view, _MARK, limits.MAX_UPLOAD_BYTES)
    return view


def accepts_photos(view: ViewT) -> ViewT:
    setattr(view, _MARK, limits.MAX_PHOTO_BYTES + limits.MAX_BODY_BYTES)
    return view


def accepts_whole_events(view: ViewT) -> ViewT:
    setattr(view, _MARK, limits.MAX_ARCHIVE_UPLOAD_BYTES)
    return view


def body_limit(view: Callable[..., object]) -> int:
    return getattr(view, _MARK, limits.MAX_BODY_BYTES)
