"""The settings that every event has, whatever its format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from textwrap import shorten
from zoneinfo import ZoneInfo

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from brawlboard.core.limits import MAX_PLAYERS
from tournaments.formats.options import Choice, Number, Option, Switch, Text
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


@dataclass(frozen=True, kw_only=True)
class Paragraphs(Text):
    def parse(self, text: str) -> str:
        return super().parse("\n".join(text.splitlines()))  # A browser sends two marks a break.

    def in_words(self, value: str) -> str:
        return shorten(value, 60, placeholder="…")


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

LISTING_OPTIONS = (
    Paragraphs(key="description", label=gettext_noop("Description"), default="", longest=2000),
    Text(key="room", label=gettext_noop("Room"), default="", longest=80),
    Switch(
        key="unlisted",
        label=gettext_noop("Unlisted"),
        help=gettext_noop("Kept off the home page and timetables. Its address works for anybody."),
        default=False,
    ),
)

SIGN_UP_OPTIONS = (
    Number(
        key="max_players",
        label=gettext_noop("Limit on places"),
        help=gettext_noop("Whoever joins after that goes on a waiting list. If blank, no limit."),
        highest=MAX_PLAYERS,
    ),
    Switch(
        key="approve_sign_ups",
        label=gettext_noop("The desk approves each player who joins"),
        default=False,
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
    *LISTING_OPTIONS,
    *SIGN_UP_OPTIONS,
)

EVENT_OPTIONS = FIELD_OPTIONS + LIST_OPTIONS
