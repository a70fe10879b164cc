"""Has the kernel notice phones that have gone.

A phone that leaves the wifi halfway through a request would hold one of the server's few threads
for good, since granian waits for a body without end and has no setting for TCP keepalive.
"""

import socket
import sys
import time
from pathlib import Path

OPEN_FILES = Path("/dev/fd")
SECONDS_TO_START = 30
# Ask after 10 quiet seconds, and give up after three more tries 5 seconds apart.
# macOS calls the first option TCP_KEEPALIVE.
TIMINGS = {"TCP_KEEPIDLE": 10, "TCP_KEEPALIVE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3}


def enable_keepalive(port: int) -> None:
    """Wait for granian to open its listening socket, whose options each connection inherits."""
    deadline = time.monotonic() + SECONDS_TO_START
    while OPEN_FILES.is_dir() and time.monotonic() < deadline:
        if any(_enable_if_listening(int(file.name), port) for file in OPEN_FILES.iterdir()):
            return
        time.sleep(0.05)


def _enable_if_listening(descriptor: int, port: int) -> bool:
    try:
        candidate = socket.socket(fileno=descriptor)
    except OSError:
        return False  # Some other kind of file.
    try:
        if candidate.family not in {socket.AF_INET, socket.AF_INET6}:
            return False
        if candidate.getsockname()[1] != port or not _is_listening(candidate):
            return False
        candidate.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option, value in TIMINGS.items():
            if hasattr(socket, option):
                candidate.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
        return True
    except OSError:
        return False  # It was closed while we looked.
    finally:
        candidate.detach()  # It is granian's to close.


def _is_listening(candidate: socket.socket) -> bool:
    # On Linux a worker also inherits a socket that only reserves the port. macOS cannot be asked.
    return sys.platform != "linux" or bool(
        candidate.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)
    )
