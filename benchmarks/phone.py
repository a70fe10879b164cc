"""A small HTTP client for loopback. A thousand of them must leave the cores to the server."""

import asyncio
import gzip
import json
from dataclasses import dataclass
from typing import Any

from benchmarks.events import API_PATH, Player

PATIENCE_SECONDS = 10  # As in live.js.
OPENING_SECONDS = 60  # A browser waits longer than that for a page to open.
CONNECTION_FAILURES = (OSError, asyncio.IncompleteReadError)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Phone:
    """Keeps one connection open, and opens another after a failure."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._etags: dict[str, str] = {}

    async def poll(self, path: str, *, pushed: bool = False) -> Answer:
        known = {"If-None-Match": self._etags[path]} if path in self._etags else {}
        patience = PATIENCE_SECONDS if known else OPENING_SECONDS
        known |= {"X-Ranks-Pushed": "1"} if pushed else {}
        answer = await self._ask("GET", path, {"Accept-Encoding": "gzip"} | known, "", patience)
        if "etag" in answer.headers:
            self._etags[path] = answer.headers["etag"]
        return answer

    async def report(self, player: Player, opponent: Player) -> Answer:
        """A win. Sending it again is safe, since its key is made of the two names."""
        body = {"opponent": opponent.name, "result": "WLW", "new_meeting": True}
        return await self._post("results", player, body, key=f"{player.name} v {opponent.name}")

    async def confirm(self, player: Player, match_id: int) -> Answer:
        return await self._post(f"matches/{match_id}/confirm", player, {}, key=str(match_id))

    def hang_up(self) -> None:
        if self._connection:
            self._connection[1].close()
        self._connection = None

    async def _post(self, route: str, player: Player, data: dict, *, key: str) -> Answer:
        body = json.dumps(data)
        headers = {
            "Authorization": f"Bearer {player.token}",
            "Idempotency-Key": key,
            "Content-Type": "application/json",
            "Content-Length": str(len(body)),
        }
        return await self._ask("POST", f"{API_PATH}/{route}", headers, body, PATIENCE_SECONDS)

    async def _ask(
        self, method: str, path: str, headers: dict[str, str], body: str, patience: int
    ) -> Answer:
        lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        try:
            async with asyncio.timeout(patience):
                if self._connection is None or self._connection[0].at_eof():
                    self.hang_up()
                    self._connection = await asyncio.open_connection("127.0.0.1", self.port)
                reader, writer = self._connection
                writer.write("\r\n".join([*lines, "", body]).encode())
                return await _read_answer(reader)
        except CONNECTION_FAILURES:
            self.hang_up()
            raise


async def _read_answer(reader: asyncio.StreamReader) -> Answer:
    status_line, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    status = int(status_line.split()[1])
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    length = 0 if status == 304 else int(headers["content-length"])
    return Answer(status, headers, await reader.readexactly(length))
