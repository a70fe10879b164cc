"""Picking a Swiss-6 fighter, before the match or after a result that named none."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, NotAllowed
from tournaments.formats.history import Status
from tournaments.models import Entry, Match, Result
from tournaments.results.picks import UNPLAYED, may_name_late, take_pick, takes_picks
from tournaments.results.services.record import record
from tournaments.shared.journal import Actor


def pick_fighter(*, match: Match, player: Entry, fighter: str, by: Actor = None) -> Match:
    with record(match.event, by=by) as ledger:
        evidence = ledger.match(match.number)
        match, by_desk = evidence.match, not isinstance(by, Entry)
        seat = match.seat_of(player)
        if seat is None:
            raise NotAllowed(_("Match %d is not one of yours.") % match.number)
        if not takes_picks(match.stage):
            raise Conflict(_("Fighters are picked for each match only in Swiss-6."))
        may_pick = match.status == Status.OPEN or by_desk or may_name_late(seat)
        if match.status in UNPLAYED or not may_pick:
            raise Conflict(_("Match %d is no longer open, so it takes no pick.") % match.number)
        if take_pick(match, seat, player, fighter, by_desk=by_desk) and match.result:
            source = Result.Source.DESK if by_desk else Result.Source.PHONE
            ledger.rule(evidence, evidence.ruling, source, note=_("A missing fighter was named."))
        ledger.log(gettext_noop("Picked a fighter"), match, player)
    return match
