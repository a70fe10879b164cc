"""An organizer's Windows laptop, as near as Wine comes: the zip, a double-click and a console."""

import fcntl
import os
import pty
import re
import socket
import termios
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

from desktop.windows import LAUNCHER, ZIP
from desktop.windows.wine import Wine
from rehearsal.props.server import free_port, wait_until

ESCAPES = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07]*\x07)")


class Window:
    """A launcher's console."""

    def __init__(self, wine: Wine, command: list[object], variables: dict[str, str]) -> None:
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (50, 200))
        self._shown = b""
        self.process = wine.start(
            *command,
            env=variables,
            cwd=wine.drive,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def text(self) -> str:
        """Wine draws some spaces by moving the cursor."""
        return ESCAPES.sub("", re.sub(r"\x1b\[\d*C", " ", self._shown.decode(errors="replace")))

    def see(self, words: str) -> None:
        wait_until(lambda: words in self.text, f"the window says “{words}”")

    def type(self, keys: str) -> None:
        os.write(self._ours, keys.encode())

    def wait_to_close(self) -> int:
        wait_until(lambda: self.process.poll() is not None, "the window closes")
        return self.process.returncode

    def _watch(self) -> None:
        with suppress(OSError):
            while shown := os.read(self._ours, 4096):
                self._shown += shown


class Laptop:
    def __init__(self, wine: Wine) -> None:
        self.wine, self.port = wine, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.windows: list[Window] = []
        # Wine hands what Windows' own browser would open to xdg-open, so this one makes a note.
        self._notes = wine.prefix / "browser"
        self._notes.mkdir()
        (self._notes / "xdg-open").write_text('#!/bin/sh\necho "$1" >>"$0.log"\n')
        (self._notes / "xdg-open").chmod(0o755)

    @property
    def data(self) -> Path:
        [folder] = self.wine.drive.glob("users/*/AppData/Local/brawlboard")
        return folder

    def unpack(self, name: str, only: list[str] | None = None) -> Path:
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.wine.drive / name, only)
        return self.wine.drive / name

    def double_click(self, folder: Path) -> Window:
        launcher = self.wine.windows_path(folder / LAUNCHER)
        variables = {
            "PATH": f"{self._notes}:{os.environ['PATH']}",
            "PYTHONHOME": r"C:\Another Python",
        }
        command: list[object] = ["cmd", "/c", "call", launcher, "--port", self.port]
        self.windows.append(Window(self.wine, command, variables))
        return self.windows[-1]

    def page_opened(self) -> str:
        log = self._notes / "xdg-open.log"
        wait_until(lambda: log.exists() and log.read_text().endswith("\n"), "the browser opens")
        [url] = log.read_text().split()
        log.unlink()
        return url

    def is_serving(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
