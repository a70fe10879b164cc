"""The shapes of requests and replies, which are also the API's documentation."""

from typing import Any, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from tournaments.checks.submission import Depth, Submission
from tournaments.formats.history import Status


class Problem(Schema):
    detail: str = Field(description="Why the request was refused. Nothing was changed.")


class ReportIn(Schema):
    opponent: str = Field(description="A name, or a badge number as #12.", examples=["Bo"])
    result: str = Field(
        "", description="As you saw it. It may be left out beside a record.", examples=["WLW"]
    )
    new_meeting: bool = Field(
        False, description="In a free-for-all: this is not the match that the opponent reported."
    )
    match: int | None = Field(
        None, description="The match's id. The report then goes to that match, or is refused."
    )
    scores: str | None = Field(
        None, description="Yours:theirs for each round, or -.", examples=["42:31.5 20:38 40:29"]
    )
    record: dict[str, Any] | None = Field(None, description="A game record, to be replayed.")
    record_seat: Literal[0, 1] | None = Field(
        None, description="Your place in the record, when both played the same fighter. Default 0."
    )
    player_fighter: str | None = None
    opponent_fighter: str | None = None
    time: str | None = Field(None, description="When it was played, in the event's zone.")

    def as_submission(self) -> Submission:
        return Submission(
            result=self.result,
            scores=self.scores or "",
            record=self.record,
            record_seat=self.record_seat,
            player_fighter=self.player_fighter or "",
            opponent_fighter=self.opponent_fighter or "",
            time=self.time or "",
        )


class TableReportIn(Schema):
    result: str = Field(
        "",
        description='Rounds between semicolons, each a winner, "tie" or the points in seat order. '
        '"winner NAME" names who won the table. It may be left out beside a record.',
        examples=["Ada; tie; 42 31.5 20; #12"],
    )
    record: dict[str, Any] | None = Field(None, description="A game record, in seat order.")

    def as_submission(self) -> Submission:
        return Submission(result=self.result, record=self.record)


class MatchOut(Schema):
    """A table that has been reported adds `winners`, and `rounds` with `winner` and `points`."""

    model_config = ConfigDict(extra="allow")

    id: int
    stage: int
    round: int | None
    bracket: Literal["winners", "losers", "final"] | None
    table: int | None
    players: list[str | None]
    badges: list[int | None]
    status: Status
    result: str | None = Field(description="As players[0] saw it.")
    winner: str | None = Field(description="Null until the result counts.")
    scores: str | None
    check: Depth | None = Field(description="The deepest check that the result passed.")
    time: str | None


class MatchesOut(Schema):
    matches: list[MatchOut]


class StandingOut(Schema):
    """A format may add figures of its own, such as a Swiss's points and tiebreaks."""

    model_config = ConfigDict(extra="allow")

    rank: int | None
    name: str
    badge: int
    fighter: str | None
    matches_won: int
    matches_lost: int
    matches_drawn: int
    rounds_won: int
    rounds_lost: int
    average: str | None = Field(examples=[".667"])
    waiting: int = Field(description="Reports that are pending or disputed.")
    status: Literal["active", "dropped", "disqualified"]


class StandingsOut(Schema):
    event: str
    format: str
    finished: bool
    champions: list[str]
    prize: str
    standings: list[StandingOut]
