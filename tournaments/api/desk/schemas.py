"""The shapes of the desk's requests and replies."""

from typing import Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from tournaments.api.schemas import MatchOut
from tournaments.checks.agreement import ClaimKind
from tournaments.checks.submission import Submission
from tournaments.formats import FORMATS
from tournaments.names import MAX_BADGE, MAX_NAME_LENGTH
from tournaments.shared.members import MAX_CONTACT_LENGTH
from tournaments.shared.queries.stages import Step

NAME_OR_BADGE = "A name, or a badge number as #12."


class StrictBody(BaseModel):
    """A misspelt key is refused, since a script's author would never see that it was ignored."""

    model_config = ConfigDict(extra="forbid")


class Done(Schema):
    consequences: list[str] = Field(description="What else the change did, in words.")


class WithFormat(StrictBody):
    format: str = Field(description=", ".join(FORMATS), examples=["swiss"])
    settings: dict[str, bool | int | str | list[str] | None] = Field(
        default={}, description="The keys of `--set`.", examples=[{"wins_needed": 2}]
    )

    def as_typed(self) -> dict[str, object]:
        return {k: ",".join(v) if isinstance(v, list) else v for k, v in self.settings.items()}


class EventIn(WithFormat):
    slug: str = Field(description="The end of its web address.", examples=["friday"])
    name: str = ""
    seed: int | None = Field(default=None, description="The same seed gives the same pairings.")
    series: str | None = Field(default=None, description="The slug of a series that you organize.")


class StageIn(WithFormat):
    cut: int | None = Field(default=None, description="How many come through. Null is everyone.")


class EventLine(Schema):
    event: str
    name: str
    format: str
    finished: bool


class EventsOut(Schema):
    events: list[EventLine]


class EventOut(EventLine):
    role: Literal["owner", "organizer", "scorekeeper"]
    version: int = Field(description="It rises with every change.")
    stage: int
    next_step: Step = Field(description="What pairing would do.")
    obstacle: str | None = Field(description="Why it cannot be done yet.")
    settings: dict[str, Any]


class EventDone(EventOut, Done):
    pass


class FinishDone(Done):
    champions: list[str]
    prize: str
    cautions: list[str] = Field(description="What was left undone.")


class PairIn(StrictBody):
    through: list[str] = Field(
        default=[], max_length=1000, description="Who wins a tie at the cut."
    )
    by_lot: bool = Field(default=False, description="Draw lots for a tie at the cut.")
    seen_version: int | None = Field(
        default=None, description="Refuse if the event has another version."
    )


class UnpairIn(StrictBody):
    with_results: bool = Field(default=False, description="Void the round's results too.")
    seen_version: int | None = Field(
        default=None, description="Refuse if the event has another version."
    )


class PairDone(Done):
    stage: int
    round: int | None = Field(description="Null where matches open by themselves.")
    cautions: list[str]
    matches: list[MatchOut] = Field(description="Those that were made.")


class PlayerIn(StrictBody):
    name: str = Field(examples=["Ada"])
    fighter: str = ""
    badge: int | None = Field(
        default=None, ge=0, le=MAX_BADGE, description="Null takes the next one."
    )
    seed: int | None = Field(default=None, ge=0, le=MAX_BADGE)
    full_name: str = Field(default="", max_length=MAX_NAME_LENGTH)
    contact: str = Field(default="", max_length=MAX_CONTACT_LENGTH)


class PlayerOut(Schema):
    name: str
    badge: int
    fighter: str | None
    seed: int | None
    status: Literal["active", "dropped", "disqualified"]
    checked_in: bool
    full_name: str | None = Field(default=None, description="For organizers only.")
    contact: str | None = Field(default=None, description="For organizers only.")
    token: str | None = Field(
        default=None, description="For organizers only. It reports as this player."
    )
    url: str | None = Field(default=None, description="For organizers only. Their private link.")


class PlayersOut(Schema):
    players: list[PlayerOut]


class PlayerDone(PlayerOut, Done):
    pass


class CheckInDone(Done):
    checked_in: int = Field(description="How many of those still playing are now here.")


class Seen(StrictBody):
    seen_version: int | None = Field(
        default=None, description="Refuse if the match has another version."
    )


class ChangeIn(Seen):
    cascade: bool = Field(
        default=False, description="Go ahead even if later matches must be replayed."
    )


class WithdrawIn(ChangeIn):
    play_again: bool = Field(default=False, description="Set the players' own reports aside too.")


class Told(StrictBody):
    result: str = Field(
        default="",
        description="As the first player saw it, or a table's rounds as its players report them. "
        "It may be left out beside a record.",
        examples=["WLW"],
    )
    scores: str = Field(default="", examples=["42:31.5 20:38 40:29"])
    record: dict[str, Any] | None = Field(
        default=None, description="A game record, to be replayed."
    )
    record_seat: Literal[0, 1] | None = Field(
        default=None,
        description="The first player's place in it, when both played the same fighter.",
    )
    player_fighter: str = ""
    opponent_fighter: str = ""

    def as_submission(self, time: str = "") -> Submission:
        return Submission(**{name: getattr(self, name) for name in Told.model_fields}, time=time)


class RulingIn(Told, ChangeIn):
    pass


class ResultIn(Told):
    player: str = Field(description=NAME_OR_BADGE, examples=["Ada"])
    opponent: str = Field(description=NAME_OR_BADGE, examples=["Bo"])
    time: str = Field(default="", description="When it was played, in the event's zone.")
    new_meeting: bool = Field(
        default=False,
        description="In a free-for-all: this is not the match of theirs that is waiting.",
    )


class ClaimOut(Schema):
    badge: int
    kind: ClaimKind
    route: str
    result: str | None = Field(description="As players[0] saw it.")
    scores: str | None


class DeskMatchOut(MatchOut):
    version: int
    claims: list[ClaimOut] = Field(description="What its players say of it now.")


class MatchDone(DeskMatchOut, Done):
    pass
