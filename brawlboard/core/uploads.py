"""Marks the few views that may be sent a large body."""

from collections.abc import Callable
from typing import TypeVar

from brawlboard.core import limits

ViewT = TypeVar("ViewT", bound=Callable[..., object])

_MARK = "accepts_uploads"


def accepts_uploads(view: ViewT) -> ViewT:
    """Let `view` take a body as big as the biggest file. It still checks each file's own size."""
    setattr(view, _MARK, True)
    return view


def body_limit(view: Callable[..., object]) -> int:
    return limits.MAX_UPLOAD_BYTES if getattr(view, _MARK, False) else limits.MAX_BODY_BYTES
