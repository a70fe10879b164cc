"""A tournament as version 1 of Challonge's API gives it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rehearsal.ledger import Bout
from rehearsal.reckoning.common import Standings

FIRST_PARTICIPANT, FIRST_MATCH = 88_000_000, 140_000_000


@dataclass
class Tournament:
    name: str
    kind: str
    day: str
    names: dict[int, str]  # By badge, best seed first.
    matches: list[dict[str, Any]] = field(default_factory=list)

    def add(self, number: int, bout: Bout, *, is_played: bool = True) -> None:
        """A losers round has a negative number."""
        match: dict[str, Any] = {"id": FIRST_MATCH + len(self.matches), "round": number}
        for seat, badge in (("player1", bout.player), ("player2", bout.opponent)):
            match[f"{seat}_id"] = own = FIRST_PARTICIPANT + badge
            earlier = [m for m in self.matches if own in (m["player1_id"], m["player2_id"])]
            if earlier and "elimination" in self.kind:
                match[f"{seat}_prereq_match_id"] = earlier[-1]["id"]
                match[f"{seat}_is_prereq_match_loser"] = earlier[-1]["loser_id"] == own
        winner, loser = ("player1_id", "player2_id")[:: 1 if bout.won else -1]
        played = {
            "state": "complete",
            "winner_id": match[winner],
            "loser_id": match[loser],
            "scores_csv": f"{bout.rounds_won}-{bout.rounds_lost}",
            "completed_at": f"{self.day}T20:{len(self.matches):02}:00.000-05:00",
        }
        unplayed = dict.fromkeys(played) | {"state": "open", "scores_csv": ""}
        self.matches.append(match | (played if is_played else unplayed))

    def write(self, file: Path, final: Standings | None) -> None:
        """Without final standings, it is still under way."""
        participants = [
            {"id": FIRST_PARTICIPANT + badge, "name": name, "seed": seed, "active": True}
            | {"final_rank": final[badge]["rank"] if final else None}
            for seed, (badge, name) in enumerate(self.names.items(), start=1)
        ]
        tournament = {
            "name": self.name,
            "tournament_type": self.kind,
            "state": "complete" if final else "underway",
            "started_at": f"{self.day}T19:00:00.000-05:00",
            "ranked_by": "match wins",
            "tie_breaks": ["match wins vs tied", "game win percentage"],
            "participants": [{"participant": each} for each in participants],
            "matches": [{"match": each} for each in self.matches],
        }
        file.write_text(json.dumps({"tournament": tournament}))
