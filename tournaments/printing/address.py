"""Whether the address in a printed QR code will still work tomorrow."""

from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

from brawlboard.core.addresses import is_loopback


class Reach(StrEnum):
    THIS_COMPUTER = "this-computer"
    FOR_NOW = "for-now"
    LASTING = "lasting"


def reach_of(site: str) -> Reach:
    """Only an address that was chosen for the server, and that no router lent it, will last."""
    if is_loopback(site):
        return Reach.THIS_COMPUTER
    return Reach.LASTING if settings.PUBLIC_URL and not _is_lent(site) else Reach.FOR_NOW


def _is_lent(site: str) -> bool:
    try:
        return not ip_address(urlsplit(site).hostname or "").is_global
    except ValueError:
        return False
