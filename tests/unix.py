"""What some tests need and Windows lacks. There, a test that asks for it is skipped."""

import os
from contextlib import contextmanager

import pytest


def resource_limits():
    return pytest.importorskip("resource", reason="Windows cannot limit the size of a file.")


def room_for(size):
    """A `preexec_fn`, after which a process finds the disk full at `size` bytes of any file."""
    resource = resource_limits()
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@contextmanager
def keyboard(typed):
    pty = pytest.importorskip("pty", reason="Windows has no pty.", exc_type=ImportError)
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    yield theirs
    os.close(ours)
    os.close(theirs)
