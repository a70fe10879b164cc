"""Runs functions in a separate process of low priority, so that pages are served first.

It is a plain subprocess, since a server's worker may not be allowed children by `multiprocessing`.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from brawlboard.core.errors import Refused

Answer = TypeVar("Answer")

NICENESS = 15
IMPORT_ROOT = Path(__file__).resolve().parents[2]


class WorkerStopped(Exception):
    """The process ended before it answered."""


class Worker:
    """One process, for one caller at a time. It ends when its parent does."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=IMPORT_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A group of its own keeps Ctrl-C for the parent. A session of its own would also
            # undo the low priority, since Linux may share the CPU equally between sessions.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def call(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        """The function must be importable. What it raises is raised here."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        try:
            requests.write(pickle.dumps((function, arguments)))
            requests.flush()
            answer, error = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as cause:
            raise WorkerStopped from cause
        if error:
            raise error
        return cast(Answer, answer)

    def stop(self) -> None:
        """Safe from any thread, and in the middle of a call."""
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                if pipe:
                    pipe.close()


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    questions, answers = _take_pipes()
    requests = queue.SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(questions, requests), daemon=True).start()
    while True:
        function, arguments = requests.get()
        reply: tuple[object, Exception | None]
        try:
            reply = function(*arguments), None
        except Refused as refusal:
            reply = None, Refused(str(refusal))
        except Exception:
            reply = None, RuntimeError(traceback.format_exc())
        answers.write(pickle.dumps(reply))
        answers.flush()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the parent's pipes off the standard streams, where libraries would touch them.

    On Windows, a library that looks at its input as it loads, as numba's do, would wait for ever
    behind the thread that is reading it.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes


def _listen(questions: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    """In a thread, so that the parent's end is noticed in the middle of long work."""
    try:
        while True:
            requests.put(pickle.load(questions))
    except EOFError:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    _serve()
