"""How fighters' names are compared, so that every database and command agrees."""

import difflib
import unicodedata
from collections.abc import Iterable

from brawlboard.core.errors import NotFound
from brawlboard.core.i18n import gettext as _
from brawlboard.core.search import plain_words

MAX_NAME_LENGTH = 80
MAX_SUGGESTIONS = 3

_CURLY_APOSTROPHES = str.maketrans("‘’", "''")
_SMALL_WORDS = frozenset({"the", "of", "and"})


def tidy_name(name: str) -> str:
    """The name as it is kept: composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """What is left of a name once case, spacing and Unicode form are set aside."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_CURLY_APOSTROPHES)
    return "".join(char for char in folded if char.isprintable() and not char.isspace())


def name_meant(typed: str, known: Iterable[str]) -> str | None:
    """The only known name with the same words, apart from accents, order and "the"."""
    wanted = _main_words(typed[:MAX_NAME_LENGTH])
    alike = [name for name in known if wanted and _main_words(name) == wanted]
    return alike[0] if len(alike) == 1 else None


def _main_words(name: str) -> list[str]:
    return sorted(word for word in plain_words(name) if word not in _SMALL_WORDS)


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """The known names that `name` most resembles, best first."""
    wanted = name_key(name[:MAX_NAME_LENGTH])
    by_key = {name_key(each): each for each in known}
    misspelt = difflib.get_close_matches(wanted, by_key, n=MAX_SUGGESTIONS, cutoff=0.7)
    longer = [key for key in by_key if len(wanted) >= 3 and wanted in key]
    return [by_key[key] for key in dict.fromkeys(misspelt + longer)][:MAX_SUGGESTIONS]


def unknown_fighter(name: str, known: Iterable[str]) -> NotFound:
    """The refusal for a name that nobody has, with suggestions."""
    details = {
        "name": tidy_name(name)[:MAX_NAME_LENGTH],
        "near": ", ".join(near_names(name, known)),
    }
    if details["near"]:
        return NotFound(
            _('There is no fighter called "%(name)s". Did you mean %(near)s?') % details
        )
    return NotFound(_('There is no fighter called "%(name)s".') % details)
