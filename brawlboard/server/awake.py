"""Keeps the laptop from sleeping while an event runs, since nobody touches it between rounds."""

import threading
import time
from contextlib import ExitStack, suppress
from enum import StrEnum

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.utils.module_loading import import_string

SECONDS_BETWEEN_LOOKS = 20


class Wakefulness(StrEnum):
    NOT_NEEDED = "not-needed"
    KEPT = "kept"
    REFUSED = "refused"


class Keeper:
    def __init__(self) -> None:
        self.state = Wakefulness.NOT_NEEDED
        self._held = ExitStack()

    def start(self) -> None:
        """The system takes the hold back from a process that ends, however it ends."""
        threading.Thread(target=self._look_for_ever, name="awake", daemon=True).start()

    def look(self) -> None:
        if not import_string(settings.IS_AN_EVENT_RUNNING)():
            self._held.close()
            self.state = Wakefulness.NOT_NEEDED
        elif self.state == Wakefulness.NOT_NEEDED:
            from wakepy import keep

            # The screen too: it may be the projector's, and many laptops sleep once it is off.
            mode = self._held.enter_context(keep.presenting(on_fail="pass"))
            self.state = Wakefulness.KEPT if mode.active else Wakefulness.REFUSED

    def _look_for_ever(self) -> None:
        while True:
            with suppress(DatabaseFailure):
                self.look()
            connection.close()
            time.sleep(SECONDS_BETWEEN_LOOKS)


keeper = Keeper()
