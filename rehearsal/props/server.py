"""Brawlboard as an organizer has it: a data folder, commands, and a server on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from rehearsal.props.database import PostgreSQL

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 300


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.1)


@dataclass
class Server:
    data: Path
    zones: Path
    postgresql: PostgreSQL | None = None
    database_url: str = ""
    port: int = field(default_factory=free_port)
    process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> Path:
        return self.data.with_suffix(".log")

    def take_a_laptop(self, data: Path) -> None:
        """One with nothing on it."""
        self.data = data
        self.database_url = self.postgresql.new_database() if self.postgresql else ""

    def run(self, *arguments: object) -> str:
        done = subprocess.run(
            self._command(*arguments),
            env=self._environment(),
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        assert done.returncode == 0, f"{arguments}: {done.stderr}"
        return done.stdout

    def start(self) -> None:
        with self.log.open("w") as log:
            command = self._command("serve", "--port", self.port)
            process = subprocess.Popen(command, env=self._environment(), stdout=log, stderr=log)
        self.process = process
        wait_until(lambda: self._is_listening() or process.poll() is not None, "the server is up")
        assert process.poll() is None, self.log.read_text()

    def kill(self) -> None:
        """With SIGKILL, so that it has no chance to tidy up. Its workers must go by themselves."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None
            wait_until(lambda: not self._is_listening(), "the port is free")

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _command(self, *arguments: object) -> list[str]:
        return [sys.executable, str(CHECKOUT / "manage.py"), *map(str, arguments)]

    def _environment(self) -> dict[str, str]:
        """Without the shell's own settings, which could point at a real event's database."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name != "DATABASE_URL" and not name.startswith("BRAWLBOARD_")
        }
        if self.database_url:
            inherited["DATABASE_URL"] = self.database_url
        return inherited | {
            "BRAWLBOARD_DATA_DIR": str(self.data),
            "BRAWLBOARD_URL": self.url,
            "PYTHONTZPATH": str(self.zones),
            "PYTHONUTF8": "1",
        }
