"""A stream of reports that remembers what was acknowledged, to hold a server to it afterwards."""

import json
import os
import signal
from collections import Counter, deque
from http import HTTPStatus

from benchmarks.events import SLUG, Player, new_pairs
from benchmarks.phone import CONNECTION_FAILURES, Phone
from benchmarks.verdicts import Verdicts
from tests.brawlboard.installations import Installation, RunningServer

Pair = tuple[Player, Player]


class Ledger:
    """Each pair reports once, so a second match between them is a doubled result."""

    def __init__(self, players: list[Player]) -> None:
        self._new_pairs = new_pairs(players)
        self.unanswered: deque[Pair] = deque()
        self.acknowledged: dict[tuple[str, str], int] = {}  # The id that each pair was given.
        self.cut_off = 0
        self.refused: Counter[int] = Counter()

    async def send_one(self, phone: Phone) -> bool:
        """Sends again a report that got no answer, or else a new one. False if it gets none."""
        player, opponent = self.unanswered.popleft() if self.unanswered else next(self._new_pairs)
        try:
            answer = await phone.report(player, opponent)
        except CONNECTION_FAILURES:
            self.unanswered.append((player, opponent))
            self.cut_off += 1
            return False
        if answer.status == HTTPStatus.CREATED:
            self.acknowledged[player.name, opponent.name] = answer.json["id"]
        else:
            self.refused[answer.status] += 1
        return True

    def audit(self, installation: Installation, verdicts: Verdicts) -> None:
        """Reads the database through a command, and so through none of a server's caches."""
        matches = json.loads(installation.run("event", "matches", SLUG, "--json"))["matches"]
        stored = {(tuple(match["players"]), match["id"], match["result"]) for match in matches}
        lost = sum((pair, id, "WLW") not in stored for pair, id in self.acknowledged.items())
        doubled = len(matches) - len({pair for pair, _id, _result in stored})
        verdicts.judge(
            bool(self.acknowledged) and not lost and not doubled,
            f"{len(self.acknowledged):,} acknowledged, {lost} lost, {doubled} doubled",
            target="none lost or doubled",
        )
        verdicts.judge(
            not self.unanswered and not self.refused,
            f"{self.cut_off} cut off and sent again, {len(self.unanswered)} never answered, "
            f"{self.refused.total()} refused",
            target="every report accepted in the end",
        )


def kill(server: RunningServer) -> None:
    """SIGKILL for the server and its workers at once. Start it with `start_new_session`."""
    os.killpg(server.process.pid, signal.SIGKILL)
