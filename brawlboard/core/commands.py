"""The base of every Brawlboard command."""

import io
import json
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError

from brawlboard.core.errors import Refused
from brawlboard.storage.storage_errors import explain_storage_error, note_damage


class BrawlboardCommand(BaseCommand):
    """Gives whatever a person can put right as a message and exit status 1, with no traceback.

    A command that needs the database calls `prepare_database()` itself.
    """

    # The checks import every view, which takes longer than a small command does.
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            super().run_from_argv(argv)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader left, as `head` does. Python's last flush needs somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(130)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except BrokenPipeError:
            raise
        except Exception as error:
            note_damage(error)
            message = explain(error)
            if message is None:
                raise
            raise CommandError(message) from error

    def print_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data, ensure_ascii=False, cls=DjangoJSONEncoder))


def explain(error: Exception) -> str | None:
    advice = explain_storage_error(error)
    if advice and isinstance(error, OperationalError):
        return f"{advice} ({str(error).strip()})"
    if not advice and isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return advice
