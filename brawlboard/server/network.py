"""Finds out whether the server can listen, and where phones will find it."""

import errno
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network

import ifaddr
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused

EVERY_INTERFACE = {"0.0.0.0", "::"}
UNROUTED_ADDRESS = "192.0.2.1"  # Reserved for documentation by RFC 5737.
PORTS_TO_TRY = 200  # Windows reserves them by the hundred.
TUNNEL_NETWORK = ip_network("100.64.0.0/10")  # Tailscale's, among others.
# Linux and macOS give a short name, and Windows a description. Its own hotspot is "Wi-Fi Direct".
MADE_UP_ADAPTER = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|anyconnect|pangp|fortinet|hamachi"
    r"|hyper-v|vmware|virtualbox",
    re.IGNORECASE,
)


class PortInUse(Refused):
    pass


def listening_address(host: str, port: int) -> str:
    """The IP address for `host`, once sure that its port is free.

    Granian shares ports, so by itself it would split the traffic with a server already running.
    """
    if not 1 <= port <= 65535:
        raise Refused(_("The port must be from 1 to 65535, not %(port)d.") % {"port": port})
    try:
        address = _try_binding(host, port)
        for other in _overlapping(address):
            try:
                _try_binding(other, port)
            except OSError as error:
                if _means_in_use(error):
                    raise
    except OSError as error:
        if _means_in_use(error):
            message = _("Port %(port)d is in use. Stop what is using it, or pass another --port.")
            raise PortInUse(message % {"port": port}) from None
        message = _("Cannot listen on %(host)s, port %(port)d: %(cause)s.")
        raise Refused(message % {"host": host, "port": port, "cause": error.strerror}) from None
    return address


def free_port_from(first: int, host: str) -> int:
    for port in range(first, min(first + PORTS_TO_TRY, 65536)):
        with suppress(PortInUse):
            listening_address(host, port)
            return port
    return first


def _try_binding(host: str, port: int) -> str:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
        # Connections left by the last run do not count as use. On Windows they never do, and
        # the same option would let us take a port from under another program.
        if sys.platform != "win32":
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))
        return str(trial.getsockname()[0])


def _overlapping(address: str) -> list[str]:
    """Windows and macOS let one program have a port on every address, and another on just one."""
    if sys.platform == "linux":
        return []
    if address in EVERY_INTERFACE:
        return ["0.0.0.0", "127.0.0.1", *own_addresses()]
    return ["::" if ":" in address else "0.0.0.0"]


def _means_in_use(error: OSError) -> bool:
    # Windows denies access to a port that it has reserved, or that a program holds exclusively.
    return error.errno == errno.EADDRINUSE or getattr(error, "winerror", None) in {10013, 10048}


def own_addresses() -> dict[str, str]:
    """This computer's IPv4 addresses on networks, each with the name of its adapter."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Some sandboxes will not list them.
        return {routed: ""} if (routed := _routed_address()) else {}
    return {
        each.ip: adapter.nice_name
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith("127.")
    }


def lan_address() -> str | None:
    """The address that phones are likeliest to reach, or None when this computer has none."""
    return next(iter(ranked_addresses()), None)


def ranked_addresses() -> dict[str, str]:
    """The way out to the internet only breaks a tie, since a VPN takes it over."""
    routed = _routed_address()
    ranked = sorted(
        own_addresses().items(), key=lambda each: (not is_likely(*each), each[0] != routed)
    )
    return dict(ranked)


def is_likely(address: str, adapter: str) -> bool:
    """Whether it looks like a wifi or a cable, and not a tunnel or a virtual machine's."""
    number = ip_address(address)
    return not (number.is_link_local or number in TUNNEL_NETWORK or MADE_UP_ADAPTER.search(adapter))


def is_own_address(address: str) -> bool:
    address = address.removeprefix("::ffff:")
    return address.startswith("127.") or address == "::1" or address in own_addresses()


def _routed_address() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((UNROUTED_ADDRESS, 9))  # Only chooses a route. Nothing is sent.
            return str(probe.getsockname()[0])
    except OSError:
        return None  # A hotspot with no way out has no such route.


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
