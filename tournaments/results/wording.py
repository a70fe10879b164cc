"""Claims and matches in words, for the log and for the question "Is this the same match?"."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.checks.agreement import Account
from tournaments.checks.multiplayer import CheckedTable
from tournaments.checks.which_match import Known
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.multiplayer.notation import write_result
from tournaments.formats.outcome import Outcome
from tournaments.models import Claim
from tournaments.models.matches import STATUS_LABELS
from tournaments.results.evidence import Evidence


def as_typed(account: Account | None, evidence: Evidence, seat: int = 0) -> str:
    """As the player in `seat` would type it."""
    if isinstance(account, CheckedTable):
        badges = [entry.badge for entry in evidence.players if entry]
        return write_result(account.report.rounds, account.report.winners, badges)
    return str(account.outcome.seen_from(seat)) if account else "-"


def written(claim: Claim, evidence: Evidence) -> str:
    return as_typed(claim.account, evidence, claim.seat)


@dataclass(frozen=True)
class Candidate:
    """One of the matches that a result may be of."""

    match: int
    version: int
    text: str
    button: str


def as_reported(opponent: str, result: object) -> str:
    sentence = _("%(name)s has reported a match that would be %(result)s on your card.")
    return sentence % {"name": opponent, "result": result}


def choice_for_player(
    known: Known, opponent: str, outcome: Outcome, *, may_contest: bool
) -> Candidate:
    details = {"name": opponent, "result": known.result}
    if known.ruled:
        text = _("The desk has recorded %(result)s for you against %(name)s.") % details
    elif known.status == Status.DISPUTED:
        text = _("You and %(name)s disagree on a match, first given as %(result)s.") % details
    elif known.at_dice_table:
        text = _("Your game against %(name)s at the dice table is on your card as %(result)s.")
        text %= details
    elif known.reported and known.status == Status.PENDING:
        text = _("You have already reported %(result)s against %(name)s.") % details
    elif known.reported:
        text = _("Your card already has %(result)s against %(name)s.") % details
    elif known.written:
        text = _("Your paper card already has %(result)s against %(name)s.") % details
    else:
        text = as_reported(opponent, known.result)
    differs = not all(map(outcome.agrees_with, known.theirs))
    disputes = differs and not (known.ruled or known.reported or known.status == Status.DISPUTED)
    if disputes and not may_contest:
        text, disputes = f"{text} {_('It counts, and only the desk can change it now.')}", False
    button = _("Yes, dispute theirs") if disputes else _("Yes, the same one")
    return Candidate(known.number, known.version, text, button)


def choice_for_desk(known: Known, player: str, opponent: str, outcome: Outcome) -> Candidate:
    sentence = _("Match %(number)d: %(player)s %(result)s %(opponent)s (%(status)s).")
    names = {"player": player, "opponent": opponent, "status": STATUS_LABELS[known.status]}
    text = sentence % (names | {"number": known.number, "result": known.result})
    if known.status in UNSETTLED:
        button = _("Yes, settle it as %s") % outcome
    else:
        button = (
            _("Yes, the same one") if known.result == outcome else _("Yes, make it %s") % outcome
        )
    return Candidate(known.number, known.version, text, button)
