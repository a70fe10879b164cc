"""Settings, declared once for both `--set KEY=VALUE` and the desk's forms."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _


class BadSetting(Refused):
    """Says which setting is wrong, so that a form can put the message beside it.

    An `Option` among the `details` reads as its key in a command, and as its label on a page.
    """

    def __init__(self, key: str, message: str, **details: object) -> None:
        self.key, self._message, self._details = key, message, details
        super().__init__(self._naming(lambda option: option.key))

    @property
    def on_screen(self) -> str:
        return self._naming(lambda option: f"“{_(option.label)}”")

    def _naming(self, name: "Callable[[Option], str]") -> str:
        words = {k: name(v) if isinstance(v, Option) else v for k, v in self._details.items()}
        return self._message % words if words else self._message


@dataclass(frozen=True, kw_only=True)
class Option:
    """`label` and `help` are marked for translation. A default of None makes it optional."""

    key: str
    label: str
    help: str = ""
    default: Any = None
    offered: Any = None  # What a blank form starts with, where that is not the default.
    folded: bool = False  # Whether a form keeps it out of sight until it is wanted.

    def read(self, value: object) -> Any:
        """The value to keep, from text or from a form. A blank means the default."""
        text = "" if value is None else str(value).strip()
        return self.parse(text) if text else self.default

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def refuse(self, text: str, wanted: str) -> BadSetting:
        problem = _('%(setting)s must be %(wanted)s, not "%(value)s".')
        return BadSetting(self.key, problem, setting=self, wanted=wanted, value=text[:40])

    def in_words(self, value: Any) -> str:
        """A value that is set, as a person would say it."""
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    lowest: int = 1
    highest: int = 1000

    def parse(self, text: str) -> int:
        if text.isdecimal() and len(text) < 20 and self.lowest <= int(text) <= self.highest:
            return int(text)
        bounds = {"lowest": self.lowest, "highest": self.highest}
        raise self.refuse(text, _("a whole number from %(lowest)d to %(highest)d") % bounds)


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    def parse(self, text: str) -> bool:
        if text.lower() not in ("true", "false"):
            raise self.refuse(text, _("true or false"))
        return text.lower() == "true"

    def in_words(self, value: bool) -> str:
        return _("yes") if value else _("no")


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: Mapping[str, str]

    def parse(self, text: str) -> str:
        if text.lower() not in self.choices:
            raise self.refuse(text, _("one of %s") % ", ".join(self.choices))
        return text.lower()

    def in_words(self, value: str) -> str:
        return _(self.choices[value])


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    longest: int = 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest or "\0" in text:
            raise self.refuse(text, _("text of at most %d characters") % self.longest)
        return text


@dataclass(frozen=True, kw_only=True)
class Share(Option):
    """From 0 to 1. It is kept as text, since 0.33 and 1/3 must stay exact."""

    def parse(self, text: str) -> str:
        share = text.replace(" ", "").replace(",", ".")
        is_number = re.fullmatch(r"[01]|[01]?\.[0-9]{1,9}|[0-9]{1,3}/[1-9][0-9]{0,2}", share)
        if not is_number or Fraction(share) > 1:
            raise self.refuse(text, _("a share from 0 to 1, such as 0.33 or 1/3"))
        return share


def option_named(options: Iterable[Option], key: str) -> Option:
    return next(option for option in options if option.key == key)


def describe_settings(options: Iterable[Option], values: Mapping[str, Any]) -> str:
    """Those among `values`, by their labels."""
    return "; ".join(
        _("“%(label)s” to %(value)s") % {"label": _(each.label), "value": each.in_words(value)}
        if (value := values[each.key]) not in (None, "", [], ())
        else _("“%s” to blank") % _(each.label)
        for each in options
        if each.key in values
    )


def read_settings(options: Iterable[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """The given settings, checked. Those that were not given are left out."""
    by_key = {option.key: option for option in options}
    for key in given:
        if key not in by_key:
            known = difflib.get_close_matches(key, by_key, n=1) or sorted(by_key)
            details = {"key": key[:40], "known": ", ".join(known)}
            raise BadSetting(key, _('There is no setting "%(key)s". Try %(known)s.') % details)
    return {key: by_key[key].read(value) for key, value in given.items()}
