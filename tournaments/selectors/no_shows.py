"""Who seems to have gone home without saying so."""

from tournaments.formats.history import UNFINISHED, Badge, Meeting, Status
from tournaments.models import Entry, Event
from tournaments.selectors.progress import Progress, Step


def no_shows(event: Event, progress: Progress) -> list[Entry]:
    """Those who forfeited their latest match, and whom somebody will yet have to wait for."""
    history = progress.history
    played = {each.number: each for each in history.meetings if each.was_played}
    if not any(each.status == Status.FORFEIT for each in played.values()):
        return []
    # By the clock, since a round robin's matches may be played in any order.
    in_order = event.stage.matches.order_by("played_at", "number").values_list("number", flat=True)
    latest = {badge: played[n] for n in in_order if n in played for badge in played[n].seated}
    missing = {badge for badge, meeting in latest.items() if _forfeited(badge, meeting)}
    if progress.step != Step.ROUND:
        to_come = (each for each in history.meetings if each.status in UNFINISHED)
        missing &= {badge for each in to_come for badge in each.seated}
    return list(event.entries.filter(badge__in=missing - history.gone))


def _forfeited(badge: Badge, meeting: Meeting) -> bool:
    outcome = meeting.outcome if meeting.status == Status.FORFEIT else None
    return outcome is not None and outcome.winner != meeting.players.index(badge)
