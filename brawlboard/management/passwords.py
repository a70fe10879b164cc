"""Asks for a new password. It is never an argument, which others could see in a process list."""

import sys
from getpass import getpass

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused


def ask_for_password() -> str:
    """From the terminal, twice, or from a pipe's first line."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass(_("New password: "))
    if getpass(_("The same again: ")) != password:
        raise Refused(_("The two passwords differ, so nothing was changed."))
    return password
