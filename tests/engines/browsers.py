"""Starts Debian's WebKit and Firefox, and hands each to Selenium."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from selenium.webdriver import Proxy, Remote
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

START_SECONDS = 120
# Marionette turns off most of Firefox's own traffic. Whatever is left finds no host.
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
# There is no graphics card, desktop or printer.
WEBKIT_ENVIRONMENT = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "NO_AT_BRIDGE": "1",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "GTK_PRINT_BACKENDS": "file",
}


@contextmanager
def running(command, home, environment=(), **options):
    """Ends the program and all that it started. What it keeps or prints stays in `home`."""
    settings = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with (home / "output.log").open("a") as log:
        process = subprocess.Popen(
            command,
            env=settings | dict(environment),
            stderr=log,
            start_new_session=True,
            **{"stdout": log} | options,
        )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def once_started(connect):
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            return connect()
        time.sleep(0.2)
    return connect()


@contextmanager
def display(home):
    """WebKitGTK has no headless mode. Gives the environment in which it runs."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with running(command, home, stdout=subprocess.PIPE) as xvfb:
        yield WEBKIT_ENVIRONMENT | {"DISPLAY": f":{int(xvfb.stdout.readline())}"}
        xvfb.terminate()  # So that it takes its socket away.
        xvfb.wait()


@contextmanager
def webkit(home, environment):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with running(["WebKitWebDriver", f"--port={port}"], home, environment):
        once_started(lambda: socket.create_connection(("127.0.0.1", port))).close()
        address, direct = f"http://127.0.0.1:{port}", Proxy({"proxyType": "direct"})
        config = ClientConfig(address, proxy=direct, timeout=START_SECONDS)
        yield Remote(RemoteConnection(client_config=config), options=ArgOptions())


@contextmanager
def firefox(home):
    lines = [f'user_pref("{k}", {json.dumps(v)});' for k, v in FIREFOX_PREFERENCES.items()]
    (home / "user.js").write_text("\n".join(lines))
    with running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
        port = once_started(lambda: int((home / "MarionetteActivePort").read_text()))
        with socket.create_connection(("127.0.0.1", port), timeout=START_SECONDS) as connection:
            yield Remote(Marionette(connection.makefile("rwb")), options=ArgOptions())


class Marionette:
    """Debian has no geckodriver, but Firefox takes the same commands itself, under other names."""

    NAMES = {
        "clickElement": "ElementClick",
        "deleteAllCookies": "DeleteAllCookies",
        "findElements": "FindElements",
        "get": "Navigate",
        "isElementEnabled": "IsElementEnabled",
        "newSession": "NewSession",
        "printPage": "Print",
        "screenshot": "TakeScreenshot",
        "sendKeysToElement": "ElementSendKeys",
        "setWindowRect": "SetWindowRect",
        "w3cExecuteScript": "ExecuteScript",
    }

    def __init__(self, stream):
        self.stream = stream
        self._receive()  # Its greeting.

    def execute(self, command, parameters):
        given = {} if command == "newSession" else parameters
        message = json.dumps([0, 1, f"WebDriver:{self.NAMES[command]}", given]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _kind, _number, error, result = self._receive()
        if error:
            return {"status": 500, "value": json.dumps({"value": error})}
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))
