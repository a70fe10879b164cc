"""The JSON API, which stands in for the hundreds of phones that get no browser."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from uuid import uuid4

from rehearsal.props.server import PATIENCE_SECONDS

Row = dict[str, Any]


@dataclass(frozen=True)
class Api:
    port: int
    slug: str
    kind: str = "events"

    def standings(self) -> Row:
        return self._ask("GET", "standings", 200)

    def matches(self, **wanted: object) -> list[Row]:
        matches = self._ask("GET", "matches", 200)["matches"]
        return [row for row in matches if all(row[key] == wanted[key] for key in wanted)]

    def post(self, token: str, path: str, *, status: int = 200, key: str = "", **body: Any) -> Row:
        headers = {
            "Authorization": f"Bearer {token}",
            "Idempotency-Key": key or uuid4().hex,
            "Content-Type": "application/json",
        }
        return self._ask("POST", path, status, body=json.dumps(body), headers=headers)

    def _ask(self, method: str, path: str, status: int, **request: Any) -> Row:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, f"/api/v1/{self.kind}/{self.slug}/{path}", **request)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        assert response.status == status, f"{method} {path} gave {response.status}: {text}"
        answer: Row = json.loads(text)
        return answer
