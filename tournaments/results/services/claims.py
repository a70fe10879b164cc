"""A claim is one player's word on a match between two. Callers hold the event's lock."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext_noop

from tournaments.checks.submission import Checked
from tournaments.formats.history import Status
from tournaments.models import Entry, Event, Match, Result, Seat
from tournaments.results.picks import reveal_if_played
from tournaments.results.services.versions import counted_status, save_result, standing_result
from tournaments.shared.journal import write_log

PHONE = Result.Source.PHONE


@dataclass(frozen=True)
class Report:
    match: Match
    is_new: bool  # False when it answered the opponent's report, or repeated the player's own.
    players: tuple[Entry, ...] = ()  # Of a match that was made just now, and not read back.


def first_status(event: Event, checked: Checked) -> Status:
    return counted_status(checked) if event.confirmation == "trust" else Status.PENDING


def awaits_answer(match: Match, seat: Seat) -> bool:
    """Whether the opponent's report stands, and this seat's player has yet to speak."""
    if seat.claim or match.reported_by_id in (None, seat.entry_id):
        return False
    # A trusted report counts at once, and is open to challenge while it is the only version.
    return match.status == Status.PENDING or (match.decided and _only_reported(match))


def agrees(match: Match, seat: Seat, checked: Checked) -> bool:
    return match.outcome.agrees_with(checked.outcome.seen_from(seat.position))


def record_answer(match: Match, seat: Seat, player: Entry, checked: Checked) -> None:
    """Record the second player's account, which confirms the first or disputes it."""
    save_claim(seat, str(checked.outcome))
    reported = standing_result(match)
    if agrees(match, seat, checked):
        agreed = _fuller_account(reported, checked.seen_from(seat.position))
        save_result(match, counted_status(agreed), agreed, source=PHONE, by=player)
        reveal_if_played(match)
        message = gettext_noop("Confirmed %(result)s")
    else:
        save_result(match, Status.DISPUTED, reported, source=PHONE, by=player)
        message = gettext_noop("Disputed the report, and claimed %(result)s")
    write_log(match.event, message, by=player, match=match, result=seat.claim)


def save_claim(seat: Seat, claim: str) -> None:
    seat.claim = claim
    seat.save(update_fields=["claim"])


def log_report(match: Match, player: Entry, checked: Checked) -> None:
    message = gettext_noop("Reported %(result)s")
    write_log(player.event, message, by=player, match=match, result=str(checked.outcome))


def _only_reported(match: Match) -> bool:
    return match.version == 1 or match.results.filter(version=match.version, source=PHONE).exists()


def _fuller_account(first: Checked, second: Checked) -> Checked:
    fuller = max(first, second, key=lambda each: (each.depth.level, bool(each.scores)))
    if fuller.scores:
        return fuller  # Its scores go round by round with its own marks.
    return replace(fuller, outcome=first.outcome.merged_with(second.outcome))
