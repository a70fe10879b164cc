"""The whole stack behind granian, called without a socket."""

import asyncio
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from brawlboard.server.gateway import Gateway

GONE = {"type": "http.disconnect"}


def part(body, *, more=False):
    return {"type": "http.request", "body": body, "more_body": more}


@contextmanager
def running_gateway(django):
    """Yields a function that any thread may call. After its `messages`, a sender stalls."""
    gateway, loop = Gateway(django), asyncio.new_event_loop()

    def ask(method, url, *, headers=(), messages=()):
        exchange = _exchange(gateway, _scope(method, url, headers), list(messages))
        return asyncio.run_coroutine_threadsafe(exchange, loop).result(30)

    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield ask
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def _scope(method, url, headers):
    path, _, query = url.encode().partition(b"?")
    return {
        "method": method,
        "scheme": "http",
        "raw_path": path,
        "query_string": query,
        "headers": [(name.encode(), value.encode()) for name, value in headers],
        "server": ("testserver", 80),
        "client": ("127.0.0.1", 50000),
    }


async def _exchange(gateway, scope, messages):
    sent = []

    async def receive():
        return messages.pop(0) if messages else await asyncio.Future()

    async def send(message):
        sent.append(message)

    await gateway(scope, receive, send)
    start, *parts = sent
    assert not parts[-1]["more_body"]
    return SimpleNamespace(
        status=start["status"],
        headers={name.decode(): value.decode() for name, value in start["headers"]},
        body=b"".join(each["body"] for each in parts),
    )
