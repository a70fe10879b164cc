"""Real commands and real servers, each with a data folder and an empty database of its own."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import requests

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def new_visitor():
    visitor = requests.Session()
    visitor.request = partial(visitor.request, timeout=60)
    visitor.trust_env = False  # No proxy stands between a test and loopback.
    return visitor


@dataclass
class RunningServer:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def setup_path(self):
        return re.search(r"/setup/[\w-]+/", self.log.read_text("utf-8"))[0]


@dataclass
class Installation:
    folder: Path
    variables: dict = field(default_factory=dict)

    @property
    def database_file(self):
        return self.folder / "brawlboard.sqlite3"

    def start(self, *arguments, **options):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [sys.executable, MANAGE, *map(str, arguments)],
            env=os.environ | {"BRAWLBOARD_DATA_DIR": str(self.folder)} | self.variables,
            encoding="utf-8",
            **streams | options,
        )

    def run(self, *arguments, typed="", **options):
        process = self.start(*arguments, **options)
        output, errors = process.communicate(typed, timeout=120)
        assert process.returncode == 0, errors
        return output

    def refusal(self, *arguments, typed="", **options):
        process = self.start(*arguments, **options)
        _, errors = process.communicate(typed, timeout=120)
        assert process.returncode != 0
        assert "Traceback" not in errors, errors
        return errors

    @contextmanager
    def serving(self, *arguments, port=None, **options):
        port = port or free_port()
        log = self.folder.with_suffix(".log")
        with log.open("w") as output:
            options |= {"stdout": output, "stderr": output}
            process = self.start("serve", "--port", port, *arguments, **options)
        with process:
            try:
                wait_until(lambda: "Ctrl+C" in log.read_text("utf-8") or process.poll() is not None)
                wait_until(lambda: is_listening(port) or process.poll() is not None)
                assert process.poll() is None, log.read_text("utf-8")
                yield RunningServer(process, port, log)
            finally:
                process.terminate()
