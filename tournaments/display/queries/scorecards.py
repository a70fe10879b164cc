"""A player's scorecard, made from the results."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils import timezone
from django.utils.functional import cached_property

from tournaments.checks.agreement import Action, ClaimKind
from tournaments.checks.scores import mirror_scores, read_scores, write_scores
from tournaments.display.queries.live import LiveStandings, live_standings, recent_standings
from tournaments.display.queries.standings import StandingRow
from tournaments.formats.history import UNFINISHED, UNSETTLED, Entrant, History, Meeting, Status
from tournaments.formats.outcome import read_outcome
from tournaments.models import Claim, Entry, FighterCopy, Match, Seat
from tournaments.results.evidence import evidence_of
from tournaments.shared.queries.events import hours_of
from tournaments.standings.tally import tally


@dataclass(frozen=True)
class Say:
    """What a player has said of a match, and may still do about it."""

    may: frozenset[Action] = frozenset()
    own: Claim | None = None
    theirs: str = ""  # In a duel, the opponent's account, as it would be on this card.
    scores_differ: bool = False

    @property
    def has_objected(self) -> bool:
        return self.own is not None and self.own.kind == ClaimKind.OBJECTION


@dataclass(frozen=True)
class OwnMatch:
    """A match between two, from one player's side."""

    match: Match
    mine: Seat
    theirs: Seat
    card: "PhoneCard | None" = field(default=None, compare=False)

    @property
    def opponent(self) -> Entry | None:
        return self.theirs.entry

    @property
    def result(self) -> str:
        return str(self.match.outcome.seen_from(self.mine.position)) if self.match.result else ""

    @property
    def scores(self) -> str:
        scores = read_scores(self.match.scores)
        return write_scores(mirror_scores(scores) if self.mine.position else scores)

    @property
    def won(self) -> bool:
        return bool(self.result) and self.match.outcome.winner == self.mine.position

    @property
    def reported_by_them(self) -> bool:
        return (
            self.theirs.entry_id is not None and self.match.reported_by_id == self.theirs.entry_id
        )

    @property
    def say(self) -> Say:
        return self.card.say_in(self.match) if self.card else Say()

    @property
    def needs_my_answer(self) -> bool:
        return self.match.status == Status.PENDING and Action.DISPUTE in self.say.may

    @property
    def open_to_challenge(self) -> bool:
        """A report that counted on trust, and that this player has not spoken to."""
        return self.match.decided and Action.DISPUTE in self.say.may

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to show of it but its marks, as for most."""
        both_here = all(seat.entry and seat.entry.active for seat in (self.mine, self.theirs))
        return self.match.status == Status.CONFIRMED and both_here and self.say == Say()

    @property
    def is_overruled(self) -> bool:
        """Whether this player reported something else than what counts."""
        if not (self.mine.claim and self.match.decided):
            return False
        return not read_outcome(self.mine.claim).agrees_with(read_outcome(self.result))


@dataclass
class Rivalry:
    """A row of the card: one opponent, and every meeting with them."""

    opponent: Entry
    lines: list[OwnMatch] = field(default_factory=list)
    meetings_left: int | None = None  # None where the format does the pairing.

    @property
    def shown(self) -> tuple:
        """All that a card says of the opponent."""
        other, fighter = self.opponent, self.lines[0].theirs.fighter.fighter_name
        return other.badge, other.name, other.status, fighter, self.meetings_left


class PhoneCard:
    def __init__(self, entry: Entry, *, rank_is_pushed: bool = False) -> None:
        self.entry = entry
        self.event = entry.event
        self.stage = entry.event.stage
        # Elsewhere a player's figures depend on other people's results.
        self._may_lag = rank_is_pushed and self.stage.number == 1 and not self.stage.rules.paired

    @cached_property
    def standings(self) -> LiveStandings:
        return (recent_standings if self._may_lag else live_standings)(self.event)

    @cached_property
    def matches(self) -> list[Match]:
        """The players and stages are those that are in memory already, which halves the cost."""
        own = Match.objects.filter(pk__in=self.entry.seats.values("match_id"))
        matches = list(own.prefetch_related("seats"))
        entries, stages = self.standings.roster.by_pk, {self.stage.pk: self.stage}
        for match in matches:
            match.event = self.event
            match.stage = stages.get(match.stage_id) or stages.setdefault(
                match.stage_id, match.stage
            )
            for seat in match.seats.all():
                if seat.entry_id in entries:
                    seat.entry = entries[seat.entry_id]
        return matches

    @cached_property
    def lines(self) -> list[OwnMatch]:
        lines = []
        for match in self.matches:
            seats = sorted(match.seats.all(), key=lambda seat: seat.entry_id != self.entry.pk)
            is_a_duel = len(seats) == 2 and not match.stage.rules.multiplayer
            if is_a_duel and match.status != Status.VOID:
                lines.append(OwnMatch(match, seats[0], seats[1], self))
        return lines

    @property
    def voided(self) -> list[tuple[Match, list[Entry]]]:
        """By the desk, each with its opponents. A report that was withdrawn leaves no trace."""
        return [
            (match, [other for other in match.players if other and other != self.entry])
            for match in self.matches
            if match.status == Status.VOID and match.ruled
        ]

    def receipt(self, number: int | None) -> OwnMatch | None:
        """The match that a player has just sent, for as long as it has a result."""
        return next((x for x in self.lines if x.match.number == number and x.result), None)

    @property
    def is_playing(self) -> bool:
        """Whether the player may send in a new result."""
        return self.entry.active and not (self.event.finished or self.missed_deadline)

    @cached_property
    def missed_deadline(self) -> datetime | None:
        deadline = hours_of(self.stage).hand_in_by
        return deadline if deadline and deadline < timezone.now() else None

    @property
    def may_report(self) -> bool:
        """Whether the card has a form. A table is reported on a page of its own."""
        return self.is_playing and not self.stage.rules.multiplayer

    @cached_property
    def may_challenge(self) -> bool:
        return self.is_playing and not self.stage.rules.paired

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        rows: dict[int, Rivalry] = {}
        for line in self.lines:
            if line.opponent and line.result:
                rows.setdefault(line.opponent.pk, Rivalry(line.opponent)).lines.append(line)
        for row in rows.values():
            row.meetings_left = self.meetings_left(row.opponent)
        return list(rows.values())

    @property
    def byes(self) -> list[Match]:
        return [match for match in self.matches if match.status == Status.BYE]

    @property
    def to_answer(self) -> list[OwnMatch]:
        return [line for line in self.lines if line.needs_my_answer]

    @property
    def disputed(self) -> list[OwnMatch]:
        return [line for line in self.lines if line.match.status == Status.DISPUTED]

    @property
    def in_play(self) -> list[OwnMatch]:
        """The matches that the format has made for this player, and that have no result yet."""
        made = (line for line in self.lines if line.match.stage.rules.paired)
        return [line for line in made if line.match.status in UNSETTLED | {Status.OPEN}]

    @property
    def next_match(self) -> Match | None:
        """The one that the player is at or waiting for in this stage, or else their last."""
        own = [match for match in self.matches if match.stage_id == self.stage.pk]
        return next((each for each in own if each.status in UNFINISHED), own[-1] if own else None)

    def say_in(self, match: Match) -> Say:
        return self._says.get(match.pk, Say())

    @cached_property
    def _says(self) -> dict[int, Say]:
        played = [match for match in self.matches if match.result and not match.is_walkover]
        says = {}
        for evidence in evidence_of(filter(_may_have_news, played)):
            match, seat = evidence.match, evidence.players.index(self.entry)
            match.event = match.stage.event = self.event
            later = any(m.stage_id == match.stage_id and m.number > match.number for m in played)
            others = [c for c in evidence.standing if c.seat != seat and c.result and not c.details]
            says[match.pk] = Say(
                evidence.may(self.entry, has_played_on=later),
                next(iter(evidence.own(self.entry)), None),
                str(others[0].outcome.seen_from(seat)) if others else "",
                evidence.decision.scores_differ,
            )
        return says

    @cached_property
    def standing(self) -> StandingRow | None:
        row = self.standings.rows_by_entry.get(self.entry.pk)
        if not (row and self._may_lag):
            return row
        meetings = [
            Meeting(m.number, tuple(e.badge for e in m.players if e), Status(m.status), m.result)
            for m in self.matches
        ]
        own = tally(History([Entrant(self.entry.badge)], meetings))[self.entry.badge]
        return replace(row, standing=replace(row.standing, tally=own))

    @property
    def ranked_players(self) -> int:
        return self.standings.ranked_count

    @cached_property
    def opponents(self) -> list[Entry]:
        """Whom this player could report a match against now."""
        in_play = [
            line.opponent
            for line in self.lines
            if line.opponent
            and line.match.stage_id == self.stage.pk
            and line.match.status in (UNFINISHED if self.stage.rules.paired else UNSETTLED)
        ]
        if self.stage.rules.paired:
            return list(dict.fromkeys(in_play))
        board = self.standings
        in_stage = {entrant.badge for entrant in board.outline.entrants} - {self.entry.badge}
        others = (other for other in board.entries_by_name if other.badge in in_stage)
        return [other for other in others if other.active or other in in_play]

    @property
    def fighter(self) -> FighterCopy:
        return self.fighter_of(self.entry)

    def fighter_of(self, entry: Entry) -> FighterCopy:
        """The one picked for the match in play, once both picks are in. Otherwise their own."""
        return self._picks.get(entry.pk, entry)

    @cached_property
    def _picks(self) -> dict[int | None, Seat]:
        return {
            seat.entry_id: seat
            for line in reversed(self.lines)
            if line.match.status in UNFINISHED
            and line.mine.fighter_name
            and line.theirs.fighter_name
            for seat in (line.mine, line.theirs)
        }

    def meetings_left(self, opponent: Entry) -> int | None:
        if self._most_meetings is None:
            return None
        return max(0, self._most_meetings - self._meetings.get(opponent.pk, 0))

    @cached_property
    def _most_meetings(self) -> int | None:
        return None if self.stage.rules.paired else int(self.stage.settings["max_meetings"])

    @cached_property
    def _meetings(self) -> Counter[int | None]:
        in_stage = (line for line in self.lines if line.match.stage_id == self.stage.pk)
        return Counter(line.theirs.entry_id for line in in_stage)


def _may_have_news(match: Match) -> bool:
    """Most matches are ruled on, or agreed by both with no scores, and need no claims read."""
    is_agreed = match.decided and all(seat.claim for seat in match.seats.all())
    return not match.ruled and (bool(match.scores) or not is_agreed)
