"""What must hold for each restored row, and for the event, before it is committed.

These ask only what the pages rely on. They never judge a result again: the rules may have changed.
"""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.recipes import parse_recipe
from games.models import GameSeat, PlayedGame
from games.services.kinds import KINDS
from games.services.storage import Unplayable, open_game
from tournaments import models
from tournaments.checks.agreement import ClaimKind
from tournaments.checks.scores import read_scores
from tournaments.checks.submission import Depth
from tournaments.event_options import FIELD_OPTIONS, TIME_OPTIONS
from tournaments.formats import format_named
from tournaments.formats.history import History, Meeting, Status
from tournaments.formats.multiplayer.report import TableReport
from tournaments.formats.options import Option, read_settings
from tournaments.formats.outcome import read_outcome
from tournaments.formats.paired import PairedFormat
from tournaments.models import Event, Player, Result, Stage
from tournaments.rounds.drafts import Draft
from tournaments.shared.queries.stages import load_history
from tournaments.transfer.archive.reading import DamagedFile, blaming

JPEG_SIGNATURE = b"\xff\xd8\xff"

_FIT_FOR_A_LINK = re.compile(r"[-a-zA-Z0-9_]+")


def _check_event(event: models.Event) -> None:
    for option in FIELD_OPTIONS:
        if option not in TIME_OPTIONS:
            _check_setting(option, getattr(event, option.key))


def _check_stage(stage: models.Stage) -> None:
    options = format_named(stage.format).options
    _check_objects(stage, "chosen_settings", "state", "draft")
    read_settings(options, dict.fromkeys(stage.chosen_settings))  # Refuses an unknown key.
    for option in options:
        _check_setting(option, stage.settings[option.key])


def _check_setting(option: Option, stored: Any) -> None:
    """A stored setting is what reading it as typed would give."""
    typed = ",".join(map(str, stored)) if isinstance(stored, list | tuple) else stored
    if json.dumps(option.read(typed)) != json.dumps(stored) and stored not in ([], ()):
        details = {"key": option.key, "value": json.dumps(stored)[:40]}
        raise Refused(_("%(key)s cannot be %(value)s.") % details)


def _check_entry(entry: models.Entry) -> None:
    if not entry.name.strip():
        raise Refused(_("The name is missing."))
    _check_fighter(entry)
    check_links(entry, "token", "private_code", "challenge_code")


def _check_seat(seat: models.Seat) -> None:
    _check_fighter(seat)
    if seat.claim:
        read_outcome(seat.claim)


def _check_fighter(copy: models.FighterCopy) -> None:
    if copy.recipe:
        parse_recipe(copy.recipe)


def _check_result(result: models.Match | models.Result | models.Claim) -> None:
    if result.depth and result.depth not in list(Depth):
        raise Refused(_('"depth" must be one of %s.') % ", ".join(Depth))
    if result.details is None:  # With details, the rest may be the format's own wording.
        read_scores(result.scores)
        if result.result:
            read_outcome(result.result)


def _check_version(version: models.Result) -> None:
    _check_result(version)
    picks = [] if version.picks is None else version.picks
    if not (isinstance(picks, list) and all(isinstance(name, str) for name in picks)):
        raise Refused(_('"picks" must be a list of names.'))


def _check_claim(claim: models.Claim) -> None:
    _check_result(claim)
    if bool(claim.result) != (claim.kind in (ClaimKind.REPORT, ClaimKind.CONFIRMATION)):
        raise Refused(_('"kind" does not go with "result".'))


def _check_card_line(line: models.CardLine) -> None:
    read_outcome(line.result)
    read_scores(line.scores)


def _check_game(game: PlayedGame) -> None:
    _check_objects(game, "setup", "draft", "record")
    if game.kind not in KINDS:
        raise Refused(_('"kind" must be one of %s.') % ", ".join(KINDS))


def _check_game_seat(seat: GameSeat) -> None:
    check_links(seat, *(name for name in ("token", "invitation") if getattr(seat, name)))


def _check_log_entry(line: models.LogEntry) -> None:
    try:
        if not re.search(r"%(\(\w*\))?[-#0 +]*[.\d*]", line.message):  # A width can fill memory.
            line.message % dict(line.details)
            return
    except (KeyError, TypeError, ValueError):
        pass
    raise Refused(_('"details" does not fill the gaps in "message".'))


def _check_receipt(receipt: models.Receipt) -> None:
    _check_objects(receipt, "answer")
    if not HTTPStatus.OK <= receipt.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        raise Refused(_('"status" must be from 200 to 499.'))


def _check_art(art: models.Art) -> None:
    if not bytes(art.jpeg).startswith(JPEG_SIGNATURE):
        raise Refused(_('"jpeg" does not hold a JPEG.'))


def _check_objects(row: object, *names: str) -> None:
    for name in names:
        if isinstance(getattr(row, name), list):
            raise Refused(_('"%s" must be an object with named values.') % name)


def check_links(row: object, *names: str) -> None:
    for name in names:
        if not _FIT_FOR_A_LINK.fullmatch(getattr(row, name)):
            raise Refused(_('"%s" goes in a link, so it must be letters and digits.') % name)


ROW_CHECKS: dict[type, Callable[[Any], None]] = {
    models.Event: _check_event,
    models.Stage: _check_stage,
    models.Entry: _check_entry,
    models.Match: _check_result,
    models.Seat: _check_seat,
    models.Result: _check_version,
    models.CardLine: _check_card_line,
    models.Claim: _check_claim,
    PlayedGame: _check_game,
    GameSeat: _check_game_seat,
    models.LogEntry: _check_log_entry,
    models.Receipt: _check_receipt,
    models.Art: _check_art,
}


WITH_A_RESULT = {Status.PENDING, Status.DISPUTED, Status.CONFIRMED, Status.FORFEIT}


def prove_event(event: Event) -> None:
    stages = list(event.stages.all())
    if not stages or [stage.number for stage in stages] != list(range(1, len(stages) + 1)):
        raise DamagedFile('"stages"', _("An event has stages that are numbered from 1."))
    if (event.log.aggregate(last=Max("version"))["last"] or 0) > event.version:
        raise DamagedFile('"event"', _('"version" is lower than the latest in "log".'))
    _prove_histories(event)
    _prove_seats(event)
    _prove_claims(event)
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
    # A match that was waiting for its players opens without a new version.
    same = versions.filter(
        Q(status=OuterRef("status")) | Q(status=Status.WAITING),
        **{name: OuterRef(name) for name in ("version", "result", "scores")},
    )
    if match := event.matches.filter(Exists(later) | Q(~Exists(same), version__gt=0)).first():
        cause = _('It does not agree with its latest row in "results".')
        raise DamagedFile(_("match %d") % match.number, cause)


def _prove_seats(event: Event) -> None:
    counted = event.matches.annotate(count=Count("seats"), last=Max("seats__position"))
    if number := counted.filter(last__gte=F("count")).values_list("number", flat=True).first():
        raise DamagedFile(_("match %d") % number, _("Its seats must be numbered from 0."))


def _prove_claims(event: Event) -> None:
    claims = models.Claim.objects.filter(match__event=event)
    seat = models.Seat.objects.filter(match=OuterRef("match"), position=OuterRef("seat"))
    if number := claims.exclude(Exists(seat)).values_list("match__number", flat=True).first():
        raise DamagedFile(_("match %d") % number, _("It has a claim from a seat that it lacks."))
    for number, details in claims.exclude(details=None).values_list("match__number", "details"):
        with blaming(_("match %d") % number):
            TableReport.kept_in(details)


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
        if not stage.started and not draft.can_start:
            raise Refused(_('"draft" does not say who starts the stage.'))
    if stage.started or stage.number == 1:
        _run(stage, history)


def _flaw_in(meeting: Meeting, stage: Stage) -> str | None:
    seats, seated = len(meeting.players), meeting.seated
    if len(set(seated)) < len(seated) or (seats > 2 and not stage.rules.multiplayer):
        return _("It has the wrong seats.")
    if meeting.status in WITH_A_RESULT and not (meeting.result and seats > 1):
        return _("It is %s, which needs players and a result.") % meeting.status
    if meeting.status in (Status.OPEN, Status.WAITING) and meeting.result:
        return _("It is %s, yet it has a result.") % meeting.status
    if meeting.status in (Status.OPEN, Status.PENDING, Status.CONFIRMED) and len(seated) < 2:
        return _("It is %s, which needs two players.") % meeting.status
    return None


def _run(stage: Stage, history: History) -> None:
    stage.rules.standings(history)
    if stage.started and isinstance(stage.rules, PairedFormat):
        stage.rules.repairs(history)
