"""Reads a tournament as version 1 of Challonge's API writes it. Unknown fields are passed over."""

import json
from collections import Counter
from datetime import datetime
from typing import IO, Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    model_validator,
)

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.limits import MAX_FILE_ROWS, MAX_PLAYERS
from brawlboard.core.storable import load_storable
from tournaments.files.reading import contents_of
from tournaments.files.text import decode
from tournaments.times import YEARS
from tournaments.transfer.archive.layout import FORMAT


def _in_our_time(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(_("%d is not a likely year") % moment.year)
    return moment


Moment = Annotated[datetime, AfterValidator(_in_our_time)]
Word = Annotated[str, BeforeValidator(lambda text: str(text).strip().lower().replace("_", " "))]


class ChallongePart(BaseModel, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, given: Any) -> Any:
        """Challonge puts each part in an object of its name, which some libraries take off."""
        if isinstance(given, dict):
            given = given.get(cls.__name__.removeprefix("Challonge").lower(), given)
        if isinstance(given, dict):
            return {key: value for key, value in given.items() if value not in (None, "")}
        return given


class ChallongeParticipant(ChallongePart):
    id: int
    name: str = ""
    display_name: str = ""
    username: str = ""
    seed: int | None = None
    active: bool = True
    on_waiting_list: bool = False
    final_rank: int | None = Field(default=None, ge=0, le=MAX_PLAYERS)
    group_player_ids: list[int] = []

    @property
    def called(self) -> str:
        return self.name.strip() or self.display_name.strip() or self.username


class ChallongeMatch(ChallongePart):
    id: int
    round: int
    state: Word = ""
    group_id: int | None = None
    player1_id: int | None = None
    player2_id: int | None = None
    winner_id: int | None = None
    loser_id: int | None = None
    scores_csv: str = ""
    forfeited: bool = False
    completed_at: Moment | None = None
    player1_prereq_match_id: int | None = None
    player2_prereq_match_id: int | None = None
    player1_is_prereq_match_loser: bool = False
    player2_is_prereq_match_loser: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        """Those who are known."""
        return tuple(each for each in (self.player1_id, self.player2_id) if each is not None)

    @property
    def is_complete(self) -> bool:
        return self.state == "complete" if self.state else self.winner_id is not None


class ChallongeTournament(ChallongePart):
    id: int | None = None
    name: str = ""
    url: str = ""
    tournament_type: Word
    state: Word = ""
    hold_third_place_match: bool = False
    grand_finals_modifier: Word = ""
    swiss_rounds: int = 0
    rr_iterations: int = 1
    ranked_by: Word = "match wins"
    tie_breaks: list[Word | None] = []
    group_stages_enabled: bool = False
    started_at: Moment | None = None
    completed_at: Moment | None = None
    participants: list[ChallongeParticipant]
    matches: list[ChallongeMatch] = []

    @property
    def has_times(self) -> bool:
        return any([self.started_at, self.completed_at, *(m.completed_at for m in self.matches)])

    @property
    def is_finalized(self) -> bool:
        return self.state == "complete"

    @property
    def is_played_out(self) -> bool:
        return self.state in ("complete", "awaiting review")


def read_tournament(file: IO[bytes]) -> ChallongeTournament:
    """In what comes back, each match names its players by their own ids, even in a group."""
    document = _load(file)
    _check_kind(document)
    try:
        tournament = ChallongeTournament.model_validate(document)
    except ValidationError as error:
        raise Refused(_in_words(error)) from None
    if not tournament.matches and (tournament.is_played_out or "underway" in tournament.state):
        raise _lacking("matches")
    _resolve_ids(tournament)
    return tournament


def _load(file: IO[bytes]) -> Any:
    data = contents_of(file)
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise Refused(_("That is a workbook or a compressed file. Give Challonge's JSON itself."))
    try:
        document = load_storable(decode(data).encode())
    except json.JSONDecodeError as error:
        problem = _("That is not JSON, or is cut short: at line %(line)d, %(cause)s.")
        raise Refused(problem % {"line": error.lineno, "cause": error.msg}) from None
    except Refused:
        raise
    except RecursionError:
        raise Refused(_("A value in the file is far too deep.")) from None
    except ValueError as error:
        raise Refused(_("A number in the file cannot be read: %s.") % str(error)[:80]) from None
    return document[0] if isinstance(document, list) and len(document) == 1 else document


def _check_kind(document: Any) -> None:
    if isinstance(document, list) and document:
        problem = _(
            "The file is a list of %d things. Give one tournament from Challonge at a time."
        )
        raise Refused(problem % len(document))
    top = document if isinstance(document, dict) else {}
    if top.get("format") == FORMAT:
        raise Refused(_("That is Brawlboard's own file. Restore it, at the desk or by command."))
    inner = top.get("tournament", top)
    if not (isinstance(inner, dict) and ("tournament" in top or "tournament_type" in top)):
        problem = _(
            "That JSON is not a tournament from version 1 of Challonge's API, which starts with "
            '"tournament". It has: %s.'
        )
        raise Refused(problem % (", ".join(top)[:100] or _("no named parts")))
    if "participants" not in inner:
        raise _lacking("participants")
    for part, most in {"participants": MAX_PLAYERS, "matches": MAX_FILE_ROWS}.items():
        if isinstance(inner.get(part), list) and len(inner[part]) > most:
            problem = _("The file has too many %(part)s: the limit is %(most)d.")
            raise Refused(problem % {"part": part, "most": most})


def _lacking(part: str) -> Refused:
    problem = _(
        'The file has no "%s". Download it from Challonge again, with '
        "?include_participants=1&include_matches=1 at the end of the address."
    )
    return Refused(problem % part)


def _in_words(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ", ".join(
        _("number %d") % (step + 1) if isinstance(step, int) else f'"{step}"'
        for step in first["loc"]
    )
    problem = _("In the file's %(place)s: %(cause)s.")
    return problem % {"place": place, "cause": first["msg"]}


def _resolve_ids(tournament: ChallongeTournament) -> None:
    for part in ("participants", "matches"):
        for key, times in Counter(each.id for each in getattr(tournament, part)).most_common(1):
            if times > 1:
                problem = _('The file has the id %(id)d twice in "%(part)s".')
                raise Refused(problem % {"id": key, "part": part})
    own = {each.id: each.id for each in tournament.participants}
    in_groups = {key: each.id for each in tournament.participants for key in each.group_player_ids}
    of_groups = own | in_groups
    for match in tournament.matches:
        if match.group_id is None and any(key not in own for key in match.players):
            match.group_id = 0
        known = own if match.group_id is None else of_groups
        named = (match.player1_id, match.player2_id, match.winner_id, match.loser_id)
        for key in named:
            if key is not None and key not in known:
                problem = _(
                    'Match %(match)d names the player %(id)d, who is not in "participants".'
                )
                raise Refused(problem % {"match": match.id, "id": key})
        match.player1_id, match.player2_id, match.winner_id, match.loser_id = (
            None if key is None else known[key] for key in named
        )
        is_scored = match.is_complete and (match.loser_id or match.scores_csv.strip("0-, "))
        if len(set(match.players)) < (2 if is_scored else len(match.players)):
            raise Refused(_("Match %d needs two different players.") % match.id)
        if match.state not in ("", "complete", "open", "pending"):
            problem = _(
                'Match %(match)d has the state "%(state)s", which Brawlboard does not know.'
            )
            raise Refused(problem % {"match": match.id, "state": match.state[:40]})
