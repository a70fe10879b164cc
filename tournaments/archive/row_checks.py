"""What must hold for one row, beyond the types of its fields.

These ask only what the pages rely on. They never judge a result again: the rules may have changed.
"""

import json
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.recipes import parse_recipe
from games.models import GameSeat, PlayedGame
from games.services.kinds import KINDS
from tournaments import models
from tournaments.checks.scores import read_scores
from tournaments.checks.submission import Depth
from tournaments.event_options import FIELD_OPTIONS, TIME_OPTIONS
from tournaments.formats import format_named
from tournaments.formats.options import Option, read_settings
from tournaments.formats.outcome import read_outcome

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
    _check_fighter(entry)
    _check_links(entry, "token", "private_code", "challenge_code")


def _check_seat(seat: models.Seat) -> None:
    _check_fighter(seat)
    if seat.claim:
        read_outcome(seat.claim)


def _check_fighter(copy: models.FighterCopy) -> None:
    if copy.recipe:
        parse_recipe(copy.recipe)


def _check_result(result: models.Match | models.Result) -> None:
    if result.depth and result.depth not in list(Depth):
        raise Refused(_('"depth" must be one of %s.') % ", ".join(Depth))
    if result.details is None:  # With details, the rest may be the format's own wording.
        read_scores(result.scores)
        if result.result:
            read_outcome(result.result)


def _check_card_line(line: models.CardLine) -> None:
    read_outcome(line.result)
    read_scores(line.scores)


def _check_game(game: PlayedGame) -> None:
    _check_objects(game, "setup", "draft", "record")
    if game.kind not in KINDS:
        raise Refused(_('"kind" must be one of %s.') % ", ".join(KINDS))


def _check_game_seat(seat: GameSeat) -> None:
    _check_links(seat, *(name for name in ("token", "invitation") if getattr(seat, name)))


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


def _check_links(row: object, *names: str) -> None:
    for name in names:
        if not _FIT_FOR_A_LINK.fullmatch(getattr(row, name)):
            raise Refused(_('"%s" goes in a link, so it must be letters and digits.') % name)


ROW_CHECKS: dict[type, Callable[[Any], None]] = {
    models.Event: _check_event,
    models.Stage: _check_stage,
    models.Entry: _check_entry,
    models.Match: _check_result,
    models.Seat: _check_seat,
    models.Result: _check_result,
    models.CardLine: _check_card_line,
    PlayedGame: _check_game,
    GameSeat: _check_game_seat,
    models.LogEntry: _check_log_entry,
    models.Receipt: _check_receipt,
    models.Art: _check_art,
}
