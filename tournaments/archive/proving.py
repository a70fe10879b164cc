"""Tries a restored event before it is committed: its rows must fit together, and it must run."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Count, Exists, F, Max, OuterRef, Q
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from games.models import PlayedGame
from games.services.storage import Unplayable, open_game
from tournaments.archive.problems import DamagedFile, blaming
from tournaments.formats.history import History, Meeting, Status
from tournaments.formats.paired import PairedFormat
from tournaments.models import Event, Player, Result, Stage
from tournaments.selectors.drafts import Draft
from tournaments.selectors.history import load_history

WITH_A_RESULT = {Status.PENDING, Status.DISPUTED, Status.CONFIRMED, Status.FORFEIT}


def prove_event(event: Event) -> None:
    stages = list(event.stages.all())
    if not stages or [stage.number for stage in stages] != list(range(1, len(stages) + 1)):
        raise DamagedFile('"stages"', _("An event has stages that are numbered from 1."))
    if (event.log.aggregate(last=Max("version"))["last"] or 0) > event.version:
        raise DamagedFile('"event"', _('"version" is lower than the latest in "log".'))
    _prove_histories(event)
    _prove_seats(event)
    for stage in stages:
        with blaming(_("stage %d") % stage.number):
            _prove_stage(stage)
    unfinished = PlayedGame.objects.filter(table_game__stage__event=event, record__isnull=True)
    for code in unfinished.values_list("code", flat=True):
        # Its own page explains a game that today's rules cannot follow.
        with blaming(_("game %s") % code), suppress(Unplayable):
            open_game(code).roll_needed  # noqa: B018


def prove_all_belong(players: Iterable[int], games: Iterable[int]) -> None:
    """Nothing would ever delete a player with no entry, or a game with no table."""
    if not set(players).isdisjoint(
        Player.objects.filter(entries=None).values_list("pk", flat=True)
    ):
        raise DamagedFile('"players"', _('One of them has no row in "entries".'))
    strays = PlayedGame.objects.filter(table_game=None).values_list("pk", flat=True)
    if not set(games).isdisjoint(strays):
        raise DamagedFile('"games"', _('One of them has no row in "table_games".'))


def _prove_histories(event: Event) -> None:
    versions = Result.objects.filter(match=OuterRef("pk"))
    later = versions.filter(version__gt=OuterRef("version"))
    same = versions.filter(version=OuterRef("version"), result=OuterRef("result"))
    if match := event.matches.filter(Exists(later) | Q(~Exists(same), version__gt=0)).first():
        cause = _('It does not agree with its latest row in "results".')
        raise DamagedFile(_("match %d") % match.number, cause)


def _prove_seats(event: Event) -> None:
    counted = event.matches.annotate(count=Count("seats"), last=Max("seats__position"))
    if number := counted.filter(last__gte=F("count")).values_list("number", flat=True).first():
        raise DamagedFile(_("match %d") % number, _("Its seats must be numbered from 0."))


def _prove_stage(stage: Stage) -> None:
    history = load_history(stage)
    badges = set(stage.event.entries.values_list("badge", flat=True))
    for meeting in history.meetings:
        if cause := _flaw_in(meeting, stage):
            raise DamagedFile(_("match %d") % meeting.number, cause)
    if draft := Draft.of(stage):
        drafted = {badge for fixture in draft.fixtures for badge in fixture.players}
        if draft.is_current(history) and not drafted <= {None, *badges}:
            raise Refused(_('"draft" seats somebody who is not in the event.'))
    if stage.started or stage.number == 1:
        _run(stage, history)


def _flaw_in(meeting: Meeting, stage: Stage) -> str | None:
    seats, seated = len(meeting.players), meeting.seated
    if len(set(seated)) < len(seated) or (seats > 2 and not stage.rules.multiplayer):
        return _("It has the wrong seats.")
    if meeting.status in WITH_A_RESULT and not (meeting.result and seats > 1):
        return _("It is %s, which needs players and a result.") % meeting.status
    if meeting.status in (Status.OPEN, Status.PENDING, Status.CONFIRMED) and len(seated) < 2:
        return _("It is %s, which needs two players.") % meeting.status
    return None


def _run(stage: Stage, history: History) -> None:
    stage.rules.standings(history)
    if stage.started and isinstance(stage.rules, PairedFormat):
        stage.rules.repairs(history)
