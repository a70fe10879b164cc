"""The settings that every event has, whatever its format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from tournaments.formats.options import Choice, Option, Switch, Text
from tournaments.times import YEARS


@dataclass(frozen=True, kw_only=True)
class Moment(Option):
    """Without an offset it is a clock time, which the event's zone will place."""

    def parse(self, text: str) -> datetime:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = datetime.min
        if moment.year not in YEARS:
            raise self.refuse(text, _("a time such as 2027-01-31 14:30"))
        return moment

    def in_words(self, value: datetime) -> str:
        return f"{value:%Y-%m-%d %H:%M}"


@dataclass(frozen=True, kw_only=True)
class Zone(Option):
    def parse(self, text: str) -> str:
        try:
            return ZoneInfo(text).key
        except (KeyError, ValueError, OSError):
            raise self.refuse(text, _("a time zone such as America/Chicago")) from None


@dataclass(frozen=True, kw_only=True)
class Names(Option):
    """One a line, or with commas between them."""

    def parse(self, text: str) -> tuple[str, ...]:
        names = text.splitlines() if "\n" in text else re.split(r"[,;]", text)
        return tuple(name.strip() for name in names if name.strip())

    def in_words(self, value: Sequence[str]) -> str:
        return ", ".join(value)


TIME_OPTIONS = (
    Moment(key="starts_at", label=gettext_noop("Play starts")),
    Moment(
        key="ends_at",
        label=gettext_noop("Play ends"),
        help=gettext_noop("With no times, the event is open until you finish it."),
    ),
    Moment(
        key="hand_in_by",
        label=gettext_noop("Hand in by"),
        help=gettext_noop("Phones can report until then. If blank, an hour after play ends."),
    ),
)

LIST_OPTIONS = (
    Names(
        key="allow",
        label=gettext_noop("Allow list"),
        help=gettext_noop("Fighters to admit as well, home-made ones too. One a line."),
        default=(),
    ),
    Names(
        key="ban",
        label=gettext_noop("Ban list"),
        help=gettext_noop("Fighters to keep out. One a line."),
        default=(),
    ),
)

# Each of these is a field of the event.
FIELD_OPTIONS = (
    *TIME_OPTIONS,
    Zone(key="timezone", label=gettext_noop("Time zone"), default="UTC"),
    Text(key="prize", label=gettext_noop("Prize"), default=""),
    Switch(
        key="self_join",
        label=gettext_noop("Let players join from the public page"),
        default=False,
    ),
    Switch(
        key="legal_only",
        label=gettext_noop("Admit only tournament-legal fighters and the Badge Brawlers"),
        default=True,
    ),
    Choice(
        key="confirmation",
        label=gettext_noop("A player's report counts"),
        default="opponent",
        choices={
            "opponent": gettext_noop("When the opponent confirms it"),
            "trust": gettext_noop("At once"),
        },
    ),
    Choice(
        key="required_check",
        label=gettext_noop("A result must come with"),
        default="sequence",
        choices={
            "sequence": gettext_noop("W and L marks"),
            "scores": gettext_noop("Each round's scores"),
            "replay": gettext_noop("A game record"),
        },
    ),
)

EVENT_OPTIONS = FIELD_OPTIONS + LIST_OPTIONS
