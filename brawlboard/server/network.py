"""Finds out whether the server can listen, and where phones will find it."""

import errno
import os
import socket

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused

EVERY_INTERFACE = {"0.0.0.0", "::"}
UNROUTED_ADDRESS = "192.0.2.1"  # Reserved for documentation by RFC 5737.


def listening_address(host: str, port: int) -> str:
    """The IP address for `host`, once sure that its port is free.

    Granian shares ports, so by itself it would split the traffic with a server already running.
    """
    if not 1 <= port <= 65535:
        raise Refused(_("The port must be from 1 to 65535, not %(port)d.") % {"port": port})
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as trial:
            if os.name == "posix":  # Connections left by the last run do not count as use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
            return str(trial.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)d is in use. Stop what is using it, or pass another --port.")
        else:
            message = _("Cannot listen on %(host)s, port %(port)d: %(cause)s.")
        raise Refused(message % {"host": host, "port": port, "cause": error.strerror}) from None


def lan_address() -> str | None:
    """This computer's address on its network, or None when it is on none."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((UNROUTED_ADDRESS, 9))  # Only chooses a route. Nothing is sent.
            return str(probe.getsockname()[0])
    except OSError:
        return _address_by_name()  # A hotspot with no way out has no such route.


def _address_by_name() -> str | None:
    try:
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return None
    return next((address for address in addresses if not address.startswith("127.")), None)


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
