"""Where a request came from, and the address at which phones reach this server."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

DEFAULT_URL = "http://127.0.0.1:8000"
LOOPBACK_HOSTS = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


def client_address(request: HttpRequest) -> str:
    """The sender's address. A whole venue may share one, so never limit by this alone."""
    forwarded: str = request.META.get("HTTP_X_FORWARDED_FOR", "")
    if forwarded and settings.BEHIND_HTTPS_PROXY:
        # Our proxy wrote the last entry. The client could have written any before it.
        return forwarded.rsplit(",", 1)[-1].strip()
    return str(request.META.get("REMOTE_ADDR", ""))


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    """A link for a QR code or a printout, which works on a phone even if made on localhost."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request is None:
        return f"{settings.LAN_URL or DEFAULT_URL}{path}"
    as_visited = request.build_absolute_uri(path)
    if settings.LAN_URL and is_loopback(as_visited):
        return f"{settings.LAN_URL}{path}"
    return as_visited


def is_loopback(url: str) -> bool:
    """Whether `url` works only on the computer that serves it."""
    return urlsplit(url).hostname in LOOPBACK_HOSTS
