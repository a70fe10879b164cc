"""What the launcher's window does: it opens the browser, and lets a locked-out owner back in."""

import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.urls import reverse
from django.utils.translation import gettext as _

from brawlboard import accounts
from brawlboard.core.commands import explain
from brawlboard.server.running import Run, own_run

Say = Callable[[str], None]


def is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def open_first_page(run: Run, say: Say) -> None:
    path = reverse(settings.LOGIN_REDIRECT_URL)
    with suppress(DatabaseFailure):  # Then the desk says what is wrong.
        if run.setup_token and accounts.is_setup_token(run.setup_token):
            path = reverse("setup", args=[run.setup_token])
    _open(run.url + path, say)


def open_when_ready(run: Run, say: Say) -> None:
    def wait_and_open() -> None:
        while not run.answers():
            time.sleep(0.1)
        open_first_page(run, say)

    threading.Thread(target=wait_and_open, name="browser", daemon=True).start()


def offer_new_password(say: Say) -> None:
    """Whoever is at this window could read the data folder anyway."""
    if is_attended():
        say(_("Forgotten your password? Type P in this window, and press Enter."))
        threading.Thread(target=_listen, args=[say], name="keyboard", daemon=True).start()


def _listen(say: Say) -> None:
    # Not sys.stdin, whose lock Python would wait for on its way out.
    with suppress(OSError), open(0, errors="replace", closefd=False) as keyboard:
        for line in keyboard:
            if line.strip().lower() == "p" and (run := own_run()):
                _open_password_page(run, say)
            else:
                say(_("Brawlboard is running. For a new password, type P and press Enter."))


def _open_password_page(run: Run, say: Say) -> None:
    try:
        token = accounts.issue_password_token()
    except DatabaseFailure as error:
        say(explain(error) or str(error))
        return
    if token is None:
        say(_("There is no account yet. Create one in the browser."))
        open_first_page(run, say)
        return
    url = run.url + reverse("new_password", args=[token])
    say(_("Choose a new password in the browser. This link works once:") + f"\n  {url}")
    _open(url, say)


def _open(url: str, say: Say) -> None:
    connection.close()  # A restore may need to move the file, which Windows refuses if it is open.
    if not webbrowser.open(url):
        say(_("No browser could be opened. Open one yourself, and go to %(url)s") % {"url": url})
